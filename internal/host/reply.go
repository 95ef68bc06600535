package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/text"
)

// Reply tells the host an outcome. It writes nothing where there is nothing to say.
func (e Event) Reply(w io.Writer, outcome gate.Outcome) error {
	reason := signed(outcome.Reason)
	if outcome.By == gate.ByPerson {
		reason = signedLines(outcome.Reason)
	}
	answer := e.dialect(outcome.Action, reason, signed(outcome.Notice))
	if answer == nil {
		return nil
	}
	_, err := w.Write(append(answer.appendJSON(nil), '\n'))
	return err
}

// signed makes a message safe to show, and says who it is from.
func signed(message string) string {
	if message == "" {
		return ""
	}
	return "rocheck: " + text.Visible(message)
}

// signedLines is signed for what a person typed, which keeps its line breaks.
func signedLines(message string) string {
	lines := strings.Split(text.UnixLines(message), "\n")
	for i, line := range lines {
		lines[i] = text.Visible(line)
	}
	return "rocheck: " + strings.Join(lines, "\n")
}

// A dialect words an outcome for one kind of event.
type dialect func(action gate.Action, reason, notice string) reply

// A reply is the fields of a JSON object, in order. A nil one is silence.
// It is no struct, because encoding a struct for the first time costs a twentieth of a hook call.
type reply []field

// A field holds a text or an object. It is left out if it has neither.
type field struct {
	name   string
	text   string
	object reply
}

func (r reply) appendJSON(out []byte) []byte {
	out = append(out, '{')
	for _, f := range r {
		if f.text == "" && f.object == nil {
			continue
		}
		if out[len(out)-1] != '{' {
			out = append(out, ',')
		}
		if out = append(gjson.AppendJSONString(out, f.name), ':'); f.object != nil {
			out = f.object.appendJSON(out)
		} else {
			out = gjson.AppendJSONString(out, f.text)
		}
	}
	return append(out, '}')
}

// noticeReply shows the person a message, if there is one.
func noticeReply(notice string) reply {
	if notice == "" {
		return nil
	}
	return reply{{name: "systemMessage", text: notice}}
}

// eventReply has the fields that belong to one event.
func eventReply(event string, fields reply) reply {
	return reply{{name: "hookSpecificOutput", object: append(reply{{name: "hookEventName", text: event}}, fields...)}}
}

func permissionFields(action gate.Action, reason string) reply {
	return reply{{name: "permissionDecision", text: actionName(action)}, {name: "permissionDecisionReason", text: reason}}
}

// The events at which the hook runs. Several hosts have taken the first three over from Claude Code.
const (
	PreToolUse        = "PreToolUse"
	PermissionRequest = "PermissionRequest"
	UserPromptSubmit  = "UserPromptSubmit"

	BeforeTool           = "BeforeTool"           // Gemini
	BeforeShellExecution = "beforeShellExecution" // Cursor
)

// actionName is what every host calls an action.
func actionName(action gate.Action) string {
	switch action {
	case gate.Allow:
		return "allow"
	case gate.Force:
		return "ask"
	default:
		return "deny"
	}
}

// ReadReply returns the action that a hook's output stands for, in any host's dialect.
func ReadReply(output []byte) (gate.Action, error) {
	if len(bytes.TrimSpace(output)) == 0 {
		return gate.Silent, nil
	}
	var r struct {
		HookSpecificOutput struct {
			PermissionDecision string
			Decision           struct{ Behavior string }
		}
		PermissionDecision, Decision, Permission string // Copilot, Gemini and Cursor
	}
	if err := json.Unmarshal(output, &r); err != nil {
		return gate.Silent, fmt.Errorf("the reply is not JSON: %w", err)
	}
	said := cmp.Or(r.HookSpecificOutput.PermissionDecision, r.HookSpecificOutput.Decision.Behavior, r.PermissionDecision, r.Decision, r.Permission)
	for _, action := range [...]gate.Action{gate.Allow, gate.Force, gate.Refuse} {
		if said == actionName(action) {
			return action, nil
		}
	}
	return gate.Silent, nil
}

// withhold keeps an allow from the host, at an event where it would be useless or unwelcome.
func (e *Event) withhold(d dialect) {
	e.Call.AllowHasNoEffect = true
	e.dialect = func(action gate.Action, reason, notice string) reply {
		if action == gate.Allow {
			action = gate.Silent
		}
		return d(action, reason, notice)
	}
}

func preToolUseReply(action gate.Action, reason, notice string) reply {
	if action == gate.Silent {
		return noticeReply(notice)
	}
	return append(eventReply(PreToolUse, permissionFields(action, reason)), noticeReply(notice)...)
}

// permissionRequestReply need not force a prompt, since one is already due.
func permissionRequestReply(action gate.Action, reason, notice string) reply {
	if action != gate.Allow && action != gate.Refuse {
		return noticeReply(notice)
	}
	decision := reply{{name: "behavior", text: actionName(action)}}
	if action == gate.Refuse {
		decision = append(decision, field{name: "message", text: reason})
	}
	return append(eventReply(PermissionRequest, reply{{name: "decision", object: decision}}), noticeReply(notice)...)
}
