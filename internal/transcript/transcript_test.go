package transcript

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/rocheck/rocheck/internal/jsonread"
)

func formats(tb testing.TB) *txtar.Archive {
	tb.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "formats.txtar"))
	if err != nil {
		tb.Fatal(err)
	}
	return archive
}

// readAll reads each text as a file at path.
func readAll(tb testing.TB, path string, texts ...string) (calls []Record, last Stats) {
	tb.Helper()
	reader := NewReader(func(call Record) { calls = append(calls, call) })
	for _, text := range texts {
		var err error
		if last, err = reader.Read(path, strings.NewReader(text)); err != nil {
			tb.Fatal(err)
		}
	}
	return calls, last
}

func describe(calls []Record) string {
	var b strings.Builder
	for _, c := range calls {
		prompt := [...]string{Unrecorded: "unrecorded", Unasked: "unasked", Asked: "asked"}[c.Prompt]
		fmt.Fprintln(&b, c.Host, c.Root, c.Dir, prompt, c.Refused, c.Command)
	}
	return b.String()
}

func claudeCall(id, command string) string {
	return `{"type":"assistant","cwd":"/p","timestamp":"t","message":{"content":[{"type":"tool_use","id":"` + id +
		`","name":"Bash","input":{"command":"` + command + `"}}]}}` + "\n"
}

func TestShellOfACall(t *testing.T) {
	codex := func(root, name, arguments string) string {
		return fmt.Sprintf(`{"type":"session_meta","payload":{"cwd":%q}}`+"\n"+`{"type":"response_item","payload":{"name":%q,"arguments":%q}}`, root, name, arguments)
	}
	logged := func(root, host string) string {
		return fmt.Sprintf(`{"rocheck_log":1,"host":%q,"tool":"Bash","root":%q,"command":"ls"}`, host, root)
	}
	project := t.TempDir()
	if err := os.WriteFile(filepath.Join(project, ".project_root"), []byte(`c:\shop`), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ text, shell string }{
		{codex(`C:\shop`, "exec_command", `{"cmd":"ls"}`), "pwsh"},
		{codex(`\\server\shop`, "shell_command", `{"command":"ls"}`), "pwsh"},
		{codex(`C:\shop`, "shell", `{"command":["powershell.exe","-NoProfile","-Command","ls"]}`), "pwsh"},
		{codex(`C:\shop`, "shell", `{"command":["bash","-lc","ls"]}`), ""},
		{codex(`C:\shop`, "exec_command", `{"cmd":"ls","shell":"bash"}`), ""},
		{codex("/shop", "exec_command", `{"cmd":"ls"}`), ""},
		{codex("/shop", "exec_command", `{"cmd":"ls","shell":"/usr/bin/pwsh"}`), "pwsh"},
		{`{"type":"gemini","toolCalls":[{"name":"run_shell_command","args":{"command":"ls"}}]}`, "pwsh"},
		{logged(`C:\shop`, "codex"), "pwsh"},
		{logged(`C:\shop`, "claude"), ""},
		{logged(`C:\shop`, "other"), ""},
		{logged("/shop", "codex"), ""},
	} {
		calls, _ := readAll(t, filepath.Join(project, "chats", "session.jsonl"), test.text)
		if len(calls) != 1 || calls[0].Command != "ls" || calls[0].Shell != test.shell {
			t.Errorf("%s\n got %+v\nwant ls in %q", test.text, calls, test.shell)
		}
	}
}

func TestFormats(t *testing.T) {
	archive, dir := formats(t), t.TempDir()
	tree, err := txtar.FS(archive)
	if err == nil {
		err = os.CopyFS(dir, tree)
	}
	if err != nil {
		t.Fatal(err)
	}
	for i, file := range archive.Files {
		if filepath.Ext(file.Name) != ".jsonl" {
			continue
		}
		clean, want := string(file.Data), string(archive.Files[i+1].Data)
		for variant, text := range map[string]string{
			"clean":      clean,
			"as Windows": "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\r\n\r\n"),
		} {
			calls, stats := readAll(t, filepath.Join(dir, file.Name), text)
			if got := describe(calls); got != want || stats.Unreadable > 0 || !stats.Recognised {
				t.Errorf("%s, %s: %+v, with\n%swant\n%s", file.Name, variant, stats, got, want)
			}
		}
	}
}

func TestUnreadableLinesAreCountedAndSkipped(t *testing.T) {
	good := claudeCall("1", "ls")
	bad := []string{
		"not JSON", good[:len(good)-3], "[1]",
		strings.Replace(good, `"ls"`, "5", 1),
		`{"rocheck_log":2,"command":"ls"}`,
		`{"deep":` + strings.Repeat("[", maxLine/2),
		`{"wide":[` + strings.Repeat("1,", maxLine) + "1]}",
	}
	calls, stats := readAll(t, "", good+"\n"+strings.Join(bad, "\n")+"\n"+good)
	if want := (Stats{Lines: len(bad) + 2, Unreadable: len(bad), FirstBad: 3, Recognised: true}); stats != want || len(calls) != 2 {
		t.Errorf("got %d calls and %+v, want 2 and %+v", len(calls), stats, want)
	}
}

func TestFieldsAfterAHugeStringAreRead(t *testing.T) {
	const escapes = `\u00e9\"\\é`
	for shift := range len(escapes) { // so that the cut falls on each byte
		output := strings.Repeat("x", shift) + strings.Repeat(escapes, bufferSize/len(escapes)+1)
		calls, stats := readAll(t, "", claudeCall("1", "ls")+`{"type":"user","message":{"content":[{"type":"tool_result","content":"`+output+
			`","tool_use_id":"1"}]},"permissionDecision":{"source":"user_temporary"}}`)
		if len(calls) != 1 || calls[0].Prompt != Asked || stats.Unreadable > 0 {
			t.Errorf("shifted by %d: got %+v, %+v", shift, calls, stats)
		}
	}
}

func TestHugeCommandIsCut(t *testing.T) {
	calls, _ := readAll(t, "", claudeCall("1", strings.Repeat("ls; ", maxLine/2)))
	if len(calls) != 1 || len(calls[0].Command) != maxField {
		t.Errorf("got %.80q, want one command of %d bytes", describe(calls), maxField)
	}
}

func TestForkedSessionIsCountedOnce(t *testing.T) {
	history := claudeCall("1", "ls")
	calls, _ := readAll(t, "", history, history+claudeCall("2", "ls"))
	if len(calls) != 2 {
		t.Errorf("got\n%swant two calls", describe(calls))
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range formats(f).Files {
		f.Add(string(file.Data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		calls, stats := readAll(t, "", text)
		if stats.Unreadable > stats.Lines || len(calls) > 0 && stats.Lines == 0 {
			t.Errorf("%d calls with %+v", len(calls), stats)
		}
		for _, call := range calls {
			if len(call.Command) > maxField {
				t.Errorf("a command has %d bytes", len(call.Command))
			}
		}
	})
}

func FuzzClippingKeepsJSONValid(f *testing.F) {
	f.Add(`\u00e9\\\"","b":"\n`, uint8(3))
	f.Fuzz(func(t *testing.T, tail string, room uint8) {
		line := []byte(`{"a":"` + strings.Repeat("x", maxString-int(room)) + tail + `"}`)
		if short := (&jsonread.Clipper{Limit: maxString}).Append(nil, line); json.Valid(line) && !json.Valid(short) {
			t.Errorf("it ends in %q", short[maxString-int(room):])
		}
	})
}
