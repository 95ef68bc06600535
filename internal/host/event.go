package host

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/internal/world"
)

// An Event is one run of the hook.
type Event struct {
	Call    gate.ToolCall
	Skipped string // why there is nothing to decide, if so

	dialect dialect
}

// Unread returns the event to answer when no payload could be read.
func (h *Host) Unread() Event {
	return Event{Call: gate.ToolCall{Host: h.Name, Unforceable: !h.Guards}, dialect: h.fallback}
}

// Read parses a payload. The event can be answered even after an error.
func (h *Host) Read(r io.Reader, env environ.Env) (Event, error) {
	payload, err := readPayload(r)
	if err != nil {
		return h.Unread(), err
	}
	return h.parse(payload, env)
}

func (h *Host) parse(payload *jsonread.Object, env environ.Env) (Event, error) {
	if h.isFromVSCode(payload) {
		h = &vscode
	}
	event := h.read(payload, env)
	if event.dialect == nil {
		event.dialect, event.Call.Unforceable = h.fallback, !h.Guards
	}
	call := &event.Call
	call.Host, call.Mode = h.Name, payload.Label("permission_mode")
	if onWindows && call.Kind == gate.Shell {
		h.setWindowsShell(call, env)
	}
	call.ID = cmp.Or(payload.Label("tool_use_id"), payload.Label("tool_call_id"))
	switch {
	case payload.Err() != nil:
		event.Skipped = ""
		return event, payload.Err()
	case event.Skipped != "" || call.Kind == gate.Prompt:
	case !filepath.IsAbs(call.Dir):
		return event, fmt.Errorf("the payload's working directory, %q, is not an absolute path", call.Dir)
	case call.Root == "":
		call.Root = world.FindRoot(call.Dir)
	}
	return event, nil
}

// toolEvent reads a tool call that has Claude Code's field names, as most hosts' do.
func toolEvent(p *jsonread.Object, tools toolList, env environ.Env, root string) Event {
	return tools.event(toolCall(p, p.Need("cwd"), root), p.Child("tool_input"), env.Home())
}

// toolCall is the part of such a call that does not depend on its tool.
func toolCall(p *jsonread.Object, dir, root string) gate.ToolCall {
	call := gate.ToolCall{Session: p.Text("session_id"), Tool: p.Need("tool_name"), Dir: dir}
	call.Root = world.Local().Native(root) // Git Bash may have left it as /c/x, where no policy would be found
	call.Planning = p.Text("permission_mode") == "plan"
	return call
}

// toolSample is a payload that toolEvent reads.
func toolSample(event, tool, session, dir, command string) map[string]any {
	return map[string]any{
		"session_id": session, "cwd": dir, "permission_mode": "default",
		"hook_event_name": event, "tool_name": tool, "tool_input": map[string]any{"command": command},
	}
}

// promptEvent passes on what the user wrote. Hosts send their own notices the same way, in a tag.
func promptEvent(session, message string) Event {
	message = strings.TrimSpace(message)
	for _, tag := range [...]string{"<task-notification", "<system-reminder", "<system_notification", "[SYSTEM NOTIFICATION"} {
		if strings.HasPrefix(message, tag) {
			message = ""
		}
	}
	if message == "" {
		return skip("the message is not the user's")
	}
	return Event{Call: gate.ToolCall{Kind: gate.Prompt, Session: session, Message: message}}
}

func skipEvent(name string) Event {
	return skip("there is nothing to decide at the event %q", name)
}

// skip is an event with nothing to decide, for the given reason.
func skip(format string, args ...any) Event {
	return Event{Skipped: fmt.Sprintf(format, args...)}
}
