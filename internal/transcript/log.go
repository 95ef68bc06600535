package transcript

import (
	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/agents"
)

// log reads a line of rocheck's decision log, which knows of a prompt only if the guard forced it.
func (s *session) log(line gjson.Result) outcome {
	switch version := line.Get("rocheck_log"); {
	case !version.Exists():
		return foreign
	case version.Raw != "1":
		return unreadable
	case line.Get("command").Str == "":
		return recognised // a tool that is no command, such as an edit
	}
	action := line.Get("action").Str
	call := Record{Host: kept(line.Get("host")), Dir: kept(line.Get("dir")), Refused: action == "refuse", time: kept(line.Get("time"))}
	if action == "prompt" {
		call.Prompt = Asked
	}
	s.root = kept(line.Get("root"))
	call.Shell = s.shellOf(agents.Lookup(call.Host), line.Get("tool").Str)
	return s.begin(call, line.Get("command"))
}
