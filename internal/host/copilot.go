package host

import (
	"cmp"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/jsonread"
)

var copilot = Host{
	Agent:    &agents.Copilot,
	Grants:   true,
	Guards:   true,
	tools:    copilotTools,
	read:     readCopilot,
	fallback: copilotReply,
	sample: func(session, dir, command string) map[string]any {
		name := "bash"
		if onWindows {
			name = "powershell"
		}
		return map[string]any{"sessionId": session, "cwd": dir, "toolName": name, "toolArgs": map[string]any{"command": command}}
	},
}

const copilotSearchOptions = "output_mode type head_limit multiline -A -B -C -i -n"

var copilotTools = toolList{
	{name: "bash", job: runs, shell: "bash", subject: "command", harmless: "description shellId mode detach initial_wait"},
	{name: "powershell", job: runs, shell: PowerShell, windowsOnly: true, subject: "command", harmless: "description shellId mode detach initial_wait"},
	{name: "view", job: views, path: "path", harmless: "view_range forceReadLargeFiles command"},
	{name: "grep", job: searches, subject: "pattern", path: "paths", filter: "glob", harmless: copilotSearchOptions},
	{name: "rg", job: searches, subject: "pattern", path: "paths", filter: "glob", harmless: copilotSearchOptions},
	{name: "glob", job: globs, subject: "pattern", path: "paths"},
	{name: "create", job: overwrites, path: "path"},
	{name: "edit", job: edits, path: "path"},
	{name: "str_replace_editor", job: edits, path: "path"},
	{name: "apply_patch", job: patches, subject: "input"},
	{name: "web_fetch", job: fetches, subject: "url"},
	{name: "task", job: delegates, harmless: "description prompt agent_type name model reasoning_effort context_tier mode"},
	{name: "list_agents", job: plans},
	{name: "read_agent", job: plans},
	{name: "update_todo", job: plans},
	{name: "write_agent", job: plans},
	{name: "ask_user", job: plans},
	{name: "list_bash", job: plans},
	{name: "list_powershell", job: plans},
	{name: "read_bash", job: plans},
	{name: "read_powershell", job: plans},
	{name: "report_intent", job: plans},
}

// readCopilot tells events apart by their fields, since the payload does not name them.
func readCopilot(p *jsonread.Object, env environ.Env) Event {
	root := env.Get(agents.Copilot.RootVariable)
	switch {
	case p.Text("hook_event_name") == PreToolUse: // registered under Claude's name, it sends Claude's payload
		event := toolEvent(p, claudeTools, env, root)
		event.dialect, event.Call.Shell = preToolUseReply, "bash"
		return event
	case p.Has("prompt"):
		return promptEvent(cmp.Or(p.Text("sessionId"), p.Text("session_id")), p.Text("prompt"))
	case p.Has("toolResult") || p.Has("error") || p.Has("hookName") || p.Has("sessionId") && !p.Has("toolName"):
		return skip("there is nothing to decide but at preToolUse")
	}
	call := gate.ToolCall{Session: p.Text("sessionId"), Tool: p.Need("toolName"), Dir: p.Need("cwd"), Root: root}
	if strings.Contains(call.Tool, "-") { // server-tool
		call.Kind = gate.Plugin
	}
	args := copilotArguments(p, call.Tool)
	if call.Tool == "str_replace_editor" { // three tools in one
		switch command := args.Need("command"); command {
		case "view", "create":
			call.Tool = command
		case "str_replace":
			call.Tool = "edit"
		}
	}
	return copilotTools.event(call, args, env.Home())
}

// copilotArguments returns a call's arguments as an object. A patch comes as bare text.
func copilotArguments(p *jsonread.Object, tool string) *jsonread.Object {
	if patch := p.Label("toolArgs"); tool == "apply_patch" && patch != "" && patch[0] != '{' {
		return jsonread.Parse("the patch", encodeObject(map[string]any{"input": patch}))
	}
	return p.Child("toolArgs")
}

func copilotReply(action gate.Action, reason, _ string) reply {
	if action == gate.Silent {
		return nil
	}
	return permissionFields(action, reason)
}
