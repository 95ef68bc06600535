package host

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/jsonread"
)

var codex = Host{
	Agent:    &agents.Codex,
	Grants:   true,
	tools:    codexTools,
	read:     readCodex,
	fallback: preToolUseReply,
	sample: func(session, dir, command string) map[string]any {
		return toolSample(PermissionRequest, "Bash", session, dir, command)
	},
}

var codexTools = toolList{
	{name: "Bash", job: runs, subject: "command", harmless: "description"},
	{name: "apply_patch", job: patches, subject: "command"},
	{name: "message_user", job: plans},
	{name: "update_plan", job: plans},
}

func readCodex(p *jsonread.Object, env environ.Env) Event {
	name := p.Need("hook_event_name")
	switch name {
	case UserPromptSubmit:
		return promptEvent(p.Text("session_id"), p.Text("prompt"))
	case PreToolUse, PermissionRequest:
	default:
		return skipEvent(name)
	}
	// The model chooses the payload's cwd, so only the hook's own folder tells the root.
	root, err := os.Getwd()
	if err != nil {
		p.Fail("the project folder is unknown: %w", err)
	}
	event := toolEvent(p, codexTools, env, root)
	call := &event.Call
	if p.Enabled("tool_target_is_remote") {
		call.DeferReason = "the call runs on another machine"
	}
	if call.Kind == gate.Shell {
		call.Shell = codexShell(loginShell(env), env)
		call.DeferReason = cmp.Or(call.DeferReason, unseenShell(p.Text("transcript_path"), call.Command, call.Shell))
	}
	if name == PreToolUse {
		call.Unforceable = true
		event.withhold(preToolUseReply)
	} else {
		event.dialect, call.Repeat = permissionRequestReply, true
	}
	return event
}

// transcriptTail is how far back a call that is about to run is looked for.
const transcriptTail = 1 << 20

// unseenShell says why a command must be held if the model chose a shell other
// than the one that it is judged for. The payload leaves that out, but the transcript has it.
func unseenShell(transcript, command, judged string) string {
	file, err := files.Open(transcript)
	if err != nil {
		return "" // a session need not keep one
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return "the transcript cannot be read: " + err.Error()
	}
	lines := bufio.NewScanner(io.NewSectionReader(file, max(0, size-transcriptTail), transcriptTail))
	lines.Buffer(nil, transcriptTail+1)
	for lines.Scan() {
		var line struct{ Payload struct{ Arguments string } }
		if json.Unmarshal(lines.Bytes(), &line) != nil || line.Payload.Arguments == "" {
			continue
		}
		args := jsonread.Parse("arguments", []byte(line.Payload.Arguments))
		if shell := args.Text("shell"); args.Text("cmd") == command && !isJudgedShell(shell, judged) {
			return fmt.Sprintf("the model chose %q to run the command", shell)
		}
	}
	return ""
}

func isJudgedShell(shell, judged string) bool {
	if shellName(judged) == PowerShell {
		return shell == "" || shellName(shell) == PowerShell && !strings.ContainsAny(shell, `/\:`)
	}
	dir, name := filepath.Split(shell)
	return slices.Contains([]string{"", "bash", "zsh"}, name) && slices.Contains([]string{"", "/bin/", "/usr/bin/"}, dir)
}
