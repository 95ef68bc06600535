package host

import (
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gate"
)

var copilot = Host{
	Name:     "copilot",
	Title:    "GitHub Copilot CLI",
	Grants:   true,
	Guards:   true,
	Caveat:   "An allow overrides your deny rules, such as --deny-tool. To keep a read asking, add it to ask in rocheck's policy.",
	read:     readCopilot,
	fallback: copilotReply,
	sample: func(session, dir, command string) fields {
		return fields{{"sessionId", session}, {"cwd", dir}, {"toolName", "bash"}, {"toolArgs", fields{{"command", command}}}}
	},
	setup: setup{
		program: "copilot", file: "hooks/rocheck.json", projectFiles: []string{".github/hooks/rocheck.json"},
		dir:    func(env environ.Env) string { return configDir(env, "COPILOT_HOME", ".copilot") },
		format: hooksFile{flat: true, own: true, entry: copilotEntry},
		events: func(o Options) []trigger {
			return o.withPrompts("userPromptSubmitted", trigger{"preToolUse", o.matcher(copilotTools)})
		},
	},
}

func copilotEntry(r registration, _ string) fields {
	return fields{{"type", "command"}, {"bash", r.line()}, {"timeoutSec", r.seconds}}
}

var copilotTools = toolbox{
	{name: "bash", job: runs, subject: "command", harmless: "description shellId mode detach initial_wait"},
	{name: "view", job: views, path: "path", harmless: "view_range forceReadLargeFiles"},
	{
		name: "grep", job: searches, subject: "pattern", path: "paths", filter: "glob",
		harmless: "output_mode type head_limit multiline -A -B -C -i -n",
	},
	{name: "glob", job: globs, subject: "pattern", path: "paths"},
	{name: "create", job: edits, path: "path"},
	{name: "edit", job: edits, path: "path"},
	{name: "web_fetch", job: fetches, subject: "url"},
	{name: "ask_user", job: plans},
	{name: "list_bash", job: plans},
	{name: "read_bash", job: plans},
	{name: "report_intent", job: plans},
}

// readCopilot tells events apart by their fields, since the payload does not name them.
func readCopilot(p *object, env environ.Env) Event {
	root := env.Get("COPILOT_PROJECT_DIR")
	switch {
	case p.text("hook_event_name") == preToolUse: // registered under Claude's name, it sends Claude's payload
		event := toolEvent(p, claudeTools, env, root)
		event.dialect = preToolUseReply
		return event
	case p.has("prompt"):
		return promptEvent(p.text("sessionId"), p.text("prompt"))
	case p.has("toolResult") || p.has("error") || p.has("hookName") || p.has("sessionId") && !p.has("toolName"):
		return skip("there is nothing to decide but at preToolUse")
	}
	call := gate.ToolCall{Session: p.text("sessionId"), Tool: p.need("toolName"), Dir: p.need("cwd"), Root: root}
	if strings.Contains(call.Tool, "-") { // server-tool
		call.Kind = gate.Plugin
	}
	return copilotTools.event(call, p.child("toolArgs"), env.Home())
}

func copilotReply(action gate.Action, reason, _ string) reply {
	if action == gate.Silent {
		return reply{}
	}
	return reply{permission: permission{actionName(action), reason}}
}
