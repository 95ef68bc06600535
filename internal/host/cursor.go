package host

import (
	"cmp"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gate"
)

const beforeShellExecution = "beforeShellExecution"

var cursor = Host{
	Name:     "cursor",
	Title:    "Cursor",
	Guards:   true,
	Caveat:   "Cursor ignores an allow, so it gets the guard alone.",
	read:     readCursor,
	fallback: cursorReply,
	sample: func(session, dir, command string) fields {
		return fields{{"conversation_id", session}, {"hook_event_name", beforeShellExecution}, {"command", command}, {"cwd", dir}}
	},
	setup: setup{
		program: "cursor-agent", file: "hooks.json", projectFiles: []string{".cursor/hooks.json"},
		dir: func(env environ.Env) string { return configDir(env, "", ".cursor") },
		format: hooksFile{flat: true, entry: func(r registration, _ string) fields {
			return fields{{"command", r.line()}, {"timeout", r.seconds}}
		}},
		events: func(Options) []trigger { return []trigger{{event: beforeShellExecution}} },
	},
}

func readCursor(p *object, env environ.Env) Event {
	if name := p.need("hook_event_name"); name != beforeShellExecution {
		return skipEvent(name)
	}
	root := cmp.Or(env.Get("CURSOR_PROJECT_DIR"), cmp.Or(p.texts("workspace_roots")...))
	event := Event{Call: gate.ToolCall{
		Session: p.text("conversation_id"), Tool: "Shell", Kind: gate.Shell, Command: p.need("command"),
		Dir: cmp.Or(p.text("cwd"), root), Root: root, // its command-line client leaves cwd empty
	}}
	event.withhold(cursorReply)
	return event
}

// cursorReply is never nothing at all, for which Cursor blocks the call as invalid JSON.
func cursorReply(action gate.Action, reason, _ string) reply {
	if action == gate.Silent {
		return reply{due: true}
	}
	return reply{Permission: actionName(action), UserMessage: reason, AgentMessage: reason}
}
