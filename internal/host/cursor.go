package host

import (
	"cmp"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/jsonread"
)

var cursor = Host{
	Agent:    &agents.Cursor,
	Guards:   true,
	tools:    toolList{{name: "Shell", job: runs}},
	read:     readCursor,
	fallback: cursorReply,
	sample: func(session, dir, command string) map[string]any {
		return map[string]any{"conversation_id": session, "hook_event_name": BeforeShellExecution, "command": command, "cwd": dir}
	},
}

func readCursor(p *jsonread.Object, env environ.Env) Event {
	if name := p.Need("hook_event_name"); name != BeforeShellExecution {
		return skipEvent(name)
	}
	root := cmp.Or(env.Get(agents.Cursor.RootVariable), cmp.Or(p.Texts("workspace_roots")...))
	event := Event{Call: gate.ToolCall{
		Session: p.Text("conversation_id"), Tool: "Shell", Kind: gate.Shell, Command: p.Need("command"),
		Dir: cmp.Or(p.Text("cwd"), root), Root: root, // its command-line client leaves cwd empty
	}}
	event.withhold(cursorReply)
	return event
}

// cursorReply is never nothing at all, for which Cursor blocks the call as invalid JSON.
func cursorReply(action gate.Action, reason, _ string) reply {
	if action == gate.Silent {
		return reply{} // it has to be told something
	}
	return reply{{name: "permission", text: actionName(action)}, {name: "user_message", text: reason}, {name: "agent_message", text: reason}}
}
