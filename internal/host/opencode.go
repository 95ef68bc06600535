package host

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/jsonread"
)

// OpenCode has no command hooks. Our plugin runs the hook, with Claude Code's field names and replies.
var opencode = Host{
	Agent:    &agents.OpenCode,
	Grants:   true,
	tools:    opencodeTools,
	read:     readOpenCode,
	fallback: preToolUseReply,
	sample: func(session, dir, command string) map[string]any {
		return toolSample(PreToolUse, "bash", session, dir, command)
	},
}

var opencodeTools = toolList{
	{name: "bash", job: runs, subject: "command", path: "workdir", harmless: "description timeout"},
	{name: "read", job: views, path: "filePath", harmless: "offset limit"},
	{name: "grep", job: searches, subject: "pattern", path: "path", filter: "include"},
	{name: "glob", job: globs, subject: "pattern", path: "path"},
	{name: "edit", job: edits, path: "filePath"},
	{name: "write", job: overwrites, path: "filePath"},
	{name: "apply_patch", job: patches, subject: "patchText"},
	{name: "webfetch", job: fetches, subject: "url"},
	{name: "task", job: delegates, harmless: "description prompt subagent_type task_id"},
	{name: "question", job: plans},
	{name: "todowrite", job: plans},
}

func readOpenCode(p *jsonread.Object, env environ.Env) Event {
	switch name := p.Need("hook_event_name"); name {
	case UserPromptSubmit:
		return promptEvent(p.Text("session_id"), p.Text("prompt"))
	case PreToolUse:
		event := toolEvent(p, opencodeTools, env, p.Text("cwd"))
		if call := &event.Call; call.Kind == gate.Other && strings.Contains(call.Tool, "_") { // server_tool
			call.Kind = gate.Plugin
		} else if call.Kind == gate.Shell {
			readOpenCodeShell(call, p, env)
		}
		return event
	default:
		return skipEvent(name)
	}
}

func readOpenCodeShell(call *gate.ToolCall, p *jsonread.Object, env environ.Env) {
	setting := p.Text("shell")
	if !p.Has("shell") { // the first release's plugin
		var err error
		if setting, err = configuredShell(env, call.Root); err != nil {
			call.DeferReason = cmp.Or(call.DeferReason,
				fmt.Sprintf("OpenCode's shell is not known (%v): run 'rocheck install' for a plugin that reports it", err))
		}
	}
	call.Shell = opencodeShell(setting, env)
}
