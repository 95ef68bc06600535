package transcript

import (
	"path"
	"slices"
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
	call := Record{Host: agents.Codex.Name, Shell: s.shellOf(&agents.Codex, ""), id: kept(payload.Get("call_id")), time: kept(line.Get("timestamp"))}
	call.Dir = within(s.dir, kept(arguments.Get("workdir")))
	command := arguments.Get(field)
	if command.IsArray() {
		command, call.Shell = commandLine(command.Array())
	} else if chosen := arguments.Get("shell").Str; chosen != "" {
		call.Shell = shellNamed(chosen)
	}
	return s.begin(call, command)
}

// commandLine returns the script of `bash -lc SCRIPT` or `pwsh -Command SCRIPT`, or else the words, quoted, and the [Record.Shell] of that.
func commandLine(argv []gjson.Result) (command gjson.Result, shell string) {
	switch last := len(argv) - 1; {
	case last >= 2 && shellNamed(argv[0].Str) == powerShell && slices.Contains([]string{"-command", "-c"}, strings.ToLower(argv[last-1].Str)):
		return argv[last], powerShell
	case last == 2 && strings.HasSuffix(argv[0].Str, "sh") && (argv[1].Str == "-lc" || argv[1].Str == "-c"):
		return argv[last], ""
	}
	words := make([]string, len(argv))
	for i, word := range argv {
		words[i] = text.ShellQuote(word.Str)
	}
	return gjson.Result{Type: gjson.String, Str: strings.Join(words, " ")}, ""
}

// shellNamed returns the [Record.Shell] of a shell's name or path.
func shellNamed(program string) string {
	name := strings.TrimSuffix(strings.ToLower(path.Base(strings.ReplaceAll(program, `\`, "/"))), ".exe")
	if name == "pwsh" || name == "powershell" {
		return powerShell
	}
	return ""
}
