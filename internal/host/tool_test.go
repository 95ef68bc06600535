package host

import (
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/jsonread"
)

func callOf(t *testing.T, tools toolList, tool, args string) gate.ToolCall {
	t.Helper()
	input := jsonread.Parse("arguments", []byte(args))
	event := tools.event(gate.ToolCall{Tool: tool, Dir: "/p"}, input, "/h")
	if err := input.Err(); err != nil {
		t.Fatalf("%s %s: %v", tool, args, err)
	}
	return event.Call
}

func TestEquivalentCommands(t *testing.T) {
	const rg = "rg --hidden '--glob=!.git' "
	for _, test := range []struct {
		tools            toolList
		tool, args, want string
	}{
		{claudeTools, "Read", `{"file_path":"/p/a.go","offset":3}`, "cat /p/a.go"},
		{claudeTools, "Read", `{"file_path":"-n"}`, "cat /p/-n"},
		{claudeTools, "Read", `{"file_path":"it's $(here)"}`, `cat '/p/it'\''s $(here)'`},
		{claudeTools, "Read", `{"file_path":"~/x"}`, "cat /h/x '/p/~/x'"},
		{claudeTools, "Read", `{"file_path":"link/../x"}`, "cat /p/x /p/link/../x"},
		{claudeTools, "Grep", `{"pattern":"--pre=x"}`, rg + "--regexp=--pre=x /p"},
		{claudeTools, "Grep", `{"pattern":"x","glob":"a,b"}`, rg + "--regexp=x '--glob=a,b' --glob=a --glob=b /p"},
		{claudeTools, "Grep", `{"pattern":"x","glob":"{a,b}"}`, rg + "--regexp=x '--glob={a,b}' /p"},
		{claudeTools, "Grep", `{"pattern":"x","glob":"{a,b}\tc,d"}`, rg + "--regexp=x '--glob={a,b}\tc,d' '--glob={a,b}' --glob=c --glob=d /p"},
		{claudeTools, "Glob", `{"pattern":"**/*.go"}`, "find /p"},
		{claudeTools, "Glob", `{"pattern":"/etc/*.conf","path":"src"}`, "find /etc"},
		{claudeTools, "Glob", `{"pattern":"../*"}`, "find / /p/./../"},
		{copilotTools, "grep", `{"pattern":"x","paths":["a","/b"]}`, rg + "--regexp=x /p/a /b"},
		{geminiTools, "grep_search", `{"pattern":"x","no_ignore":true}`, rg + "--regexp=x --no-ignore /p"},
		{geminiTools, "list_directory", `{"dir_path":"src"}`, "ls /p/src"},
	} {
		if call := callOf(t, test.tools, test.tool, test.args); call.Command != test.want || call.Kind != gate.Read || call.DeferReason != "" {
			t.Errorf("%s %s:\n got %s (held: %q)\nwant %s", test.tool, test.args, call.Command, call.DeferReason, test.want)
		}
	}
}

func TestUnclearCallsAreHeld(t *testing.T) {
	for _, test := range []struct {
		tools      toolList
		tool, args string
	}{
		{claudeTools, "Bash", `{"command":"ls","cwd":"/etc"}`},
		{claudeTools, "Bash", `{"command":"ls","Command":"rm x"}`},
		{claudeTools, "Bash", `{"command":"cat \ud800"}`},
		{claudeTools, "Bash", `{"command":"ls ` + clipMark + `"}`},
		{claudeTools, "Read", `{"file_path":".env "}`},
		{claudeTools, "Glob", `{"pattern":"*/../../*"}`},
		{claudeTools, "Glob", `{"pattern":"{/etc,src}/*"}`},
		{geminiTools, "read_file", `{"file_path":"@.env"}`},
		{geminiTools, "read_file", `{"file_path":"%2eenv"}`},
		{qwenTools, "read_file", `{"file_path":"\\.env"}`},
		{opencodeTools, "bash", `{"command":"ls","workdir":"link/.."}`},
		{opencodeTools, "bash", `{"command":"ls","workdir":"~"}`},
		{codexTools, "apply_patch", `{"command":"*** Add File: a\n` + clipMark + `"}`},
	} {
		if call := callOf(t, test.tools, test.tool, test.args); call.DeferReason == "" {
			t.Errorf("%s %s is not held", test.tool, test.args)
		}
	}
}

func TestPatchNamesItsFiles(t *testing.T) {
	call := callOf(t, codexTools, "apply_patch", `{"command":"*** Begin Patch\n*** Update File: a\r\n*** Move to: ../b\n+x\n*** Delete File: /c\n"}`)
	if want := []string{"/p/a", "/b", "/c"}; call.Kind != gate.Edit || !slices.Equal(call.Files, want) || !slices.Equal(call.Deletes, want[2:]) {
		t.Errorf("got %q, deleting %q; want %q", call.Files, call.Deletes, want)
	}
}

func TestOnlyTheUsersMessagesArePrompts(t *testing.T) {
	const event = `{"hook_event_name":"UserPromptSubmit",`
	for _, test := range []struct {
		host          *Host
		payload, want string
	}{
		{&claude, event + `"prompt":"fix it"}`, "fix it"},
		{&claude, event + `"prompt":"<task-notification>\nfix it"}`, ""},
		{&codex, event + `"prompt":"fix it"}`, "fix it"},
		{&copilot, `{"sessionId":"s","prompt":"fix it"}`, "fix it"},
		{&opencode, event + `"prompt":"fix it"}`, "fix it"},
		{&qwen, event + `"prompt":"fix it","submitted_prompt":"fix it"}`, "fix it"},
		{&qwen, event + `"prompt":"a tool's result"}`, ""},
	} {
		got, err := test.host.Read(strings.NewReader(test.payload), nil)
		if err != nil || got.Call.Message != test.want || (got.Call.Kind == gate.Prompt) != (got.Skipped == "") {
			t.Errorf("%s %s: got %+v, %v", test.host.Name, test.payload, got, err)
		}
	}
}
