package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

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
	if answer == (reply{}) {
		return nil
	}
	return json.NewEncoder(w).Encode(answer)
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
	lines := strings.Split(strings.ReplaceAll(message, "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = text.Visible(line)
	}
	return "rocheck: " + strings.Join(lines, "\n")
}

// A dialect words an outcome for one kind of event.
type dialect func(action gate.Action, reason, notice string) reply

// A reply has the fields of every dialect. The zero value is silence.
type reply struct {
	Specific      specificOutput `json:"hookSpecificOutput,omitzero"`
	SystemMessage string         `json:"systemMessage,omitempty"`

	permission // Copilot

	Decision string `json:"decision,omitempty"` // Gemini
	Reason   string `json:"reason,omitempty"`

	Permission   string `json:"permission,omitempty"` // Cursor
	UserMessage  string `json:"user_message,omitempty"`
	AgentMessage string `json:"agent_message,omitempty"`

	due bool // it is written even if empty
}

type specificOutput struct {
	Event string `json:"hookEventName"`
	permission
	Request requestDecision `json:"decision,omitzero"`
}

type permission struct {
	PermissionDecision string `json:"permissionDecision,omitempty"`
	PermissionReason   string `json:"permissionDecisionReason,omitempty"`
}

type requestDecision struct {
	Behavior string `json:"behavior"`
	Message  string `json:"message,omitempty"`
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
	var r reply
	if err := json.Unmarshal(output, &r); err != nil {
		return gate.Silent, fmt.Errorf("the reply is not JSON: %w", err)
	}
	said := cmp.Or(r.Specific.PermissionDecision, r.Specific.Request.Behavior, r.PermissionDecision, r.Decision, r.Permission)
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
	answer := reply{SystemMessage: notice}
	if action != gate.Silent {
		answer.Specific = specificOutput{Event: PreToolUse, permission: permission{actionName(action), reason}}
	}
	return answer
}

// permissionRequestReply need not force a prompt, since one is already due.
func permissionRequestReply(action gate.Action, reason, notice string) reply {
	answer := reply{SystemMessage: notice}
	switch action {
	case gate.Allow:
		answer.Specific = specificOutput{Event: PermissionRequest, Request: requestDecision{Behavior: actionName(action)}}
	case gate.Refuse:
		answer.Specific = specificOutput{Event: PermissionRequest, Request: requestDecision{actionName(action), reason}}
	}
	return answer
}
