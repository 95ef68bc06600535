package transcript

import (
	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/agents"
)

// qwen reads a message, or the telemetry event that says how a call was permitted.
func (s *session) qwen(line gjson.Result) outcome {
	if event := line.Get("systemPayload.uiEvent"); event.Get("decision").Exists() {
		call, decision := s.find(event.Get("call_id")), event.Get("decision").Str
		call.Prompt = askedIf(decision != "auto_accept")
		call.Refused = decision == "reject" || event.Get("execution_status").Str == "not_started"
	}
	result := recognised
	for _, part := range line.Get("message.parts").ForEach {
		if function := part.Get("functionCall"); function.Get("name").Str == "run_shell_command" {
			dir := within(kept(line.Get("cwd")), kept(function.Get("args.directory")))
			call := Record{Host: agents.Qwen.Name, Dir: dir, id: kept(function.Get("id")), time: kept(line.Get("timestamp"))}
			result = max(result, s.begin(call, function.Get("args.command")))
		}
	}
	return result
}
