package transcript

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/text"
)

// codex reads a line of a rollout, which records no prompts.
func (s *session) codex(kind string, payload, line gjson.Result) outcome {
	if kind != "response_item" {
		s.dir = kept(payload.Get("cwd"))
		if kind == "session_meta" || s.root == "" {
			s.root = s.dir
		}
		return recognised
	}
	field := "command"
	switch payload.Get("name").Str {
	case "exec_command":
		field = "cmd"
	case "shell", "shell_command": // its names in earlier versions
	default:
		return recognised
	}
	arguments := gjson.Parse(payload.Get("arguments").Str)
	command := arguments.Get(field)
	if command.IsArray() {
		command = commandLine(command.Array())
	}
	dir := within(s.dir, kept(arguments.Get("workdir")))
	return s.begin(Record{Host: agents.Codex.Name, Dir: dir, id: kept(payload.Get("call_id")), time: kept(line.Get("timestamp"))}, command)
}

// commandLine returns the script of `bash -lc SCRIPT`, or else the words, quoted.
func commandLine(argv []gjson.Result) gjson.Result {
	if len(argv) == 3 && strings.HasSuffix(argv[0].Str, "sh") && (argv[1].Str == "-lc" || argv[1].Str == "-c") {
		return argv[2]
	}
	words := make([]string, len(argv))
	for i, word := range argv {
		words[i] = text.ShellQuote(word.Str)
	}
	return gjson.Result{Type: gjson.String, Str: strings.Join(words, " ")}
}
