package transcript

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/agents"
)

// copilot reads an event. A prompt is an event of its own, so a call that completes without one was unasked.
func (s *session) copilot(kind string, data, line gjson.Result) outcome {
	switch kind {
	case "session.start", "session.resume":
		if cwd := kept(data.Get("context.cwd")); cwd != "" {
			s.root = cwd
		}
	case "tool.execution_start":
		if tool := data.Get("toolName").Str; tool == "bash" || tool == "powershell" {
			call := Record{Host: agents.Copilot.Name, Shell: s.shellOf(&agents.Copilot, tool), id: kept(data.Get("toolCallId")), time: kept(line.Get("timestamp"))}
			return s.begin(call, data.Get("arguments.command"))
		}
	case "permission.requested":
		s.find(data.Get("permissionRequest.toolCallId")).Prompt = Asked
	case "permission.completed":
		s.find(data.Get("toolCallId")).Refused = !strings.HasPrefix(data.Get("result.kind").Str, "approved")
	case "tool.execution_complete":
		call := s.find(data.Get("toolCallId"))
		call.Prompt = askedIf(call.Prompt == Asked)
		call.Refused = call.Refused || data.Get("error.code").Str == "denied"
	default:
		return foreign
	}
	return recognised
}
