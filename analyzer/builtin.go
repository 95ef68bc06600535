package analyzer

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// builtin judges a command of the shell itself, which alone can change its state.
func (j *judge) builtin(call *allowlist.Call, l launch) flow {
	result := unchanged(l.state)
	switch filepath.Base(call.Name) {
	case "cd":
		return j.cd(call, l.state)
	case "read":
		return j.read(call, l)
	case "command":
		return j.command(call, l)
	case "type":
		j.checkProgramNames(l.argv[1:], l.state)
	case "test", "[":
		j.testCommand(call, l)
	case "printf":
		j.printf(call, l)
	case "echo":
		result.output = func() output { return echoed(l.argv[1:]) }
	case "pwd":
		result.output = func() output {
			switch {
			case len(call.Flags) > 1: // shells differ on which wins
				return output{}
			case call.Has(allowlist.Physical):
				return output{value: text(l.state.dir + "\n")}
			}
			return output{value: text(l.state.pwd + "\n")}
		}
	case "exit":
		j.checkNumbers(l.argv[1:])
		return flow{}
	case "break", "continue":
		j.checkNumbers(l.argv[1:])
		j.escapes = append(j.escapes, l.state)
	}
	return result
}

func (j *judge) checkNumbers(args []allowlist.Arg) {
	for _, arg := range args {
		j.checkNumeric(valueOf(arg), arg.Span)
	}
}

// cd follows the spelling of the path, as shells do, and where that leads nowhere
// the real one, as bash then does. A missing folder is judged both ways, so that a
// verdict does not hang on whether it has been made yet.
func (j *judge) cd(call *allowlist.Call, s state) flow {
	to := j.inherited("HOME").arg(call.Span)
	if len(call.Operands) > 0 {
		to = call.Operands[0].Arg
	}
	if previous, set := s.vars["OLDPWD"]; set && to.Text == "-" && !call.Dashes {
		to = previous.arg(to.Span)
	}
	if to.Unknown || to.Text == "" || strings.IndexAny(to.Text, "+-") == 0 {
		j.report(reason.UnknownValue.At(to.Span, "where this cd leads depends on the shell's history").WithHint("name the folder"))
		return unchanged(s)
	}
	if strings.HasPrefix(to.Text, "//") {
		j.report(reason.AmbiguousSyntax.At(to.Span, "shells differ on whether $PWD keeps a leading //").WithHint("write one slash"))
	}
	if first, _, _ := strings.Cut(to.Text, "/"); first != "" && first != "." && first != ".." {
		j.checkEnvironment("cd", to.Span, "CDPATH")
	}
	spelt := filepath.Clean(to.Text)
	if !filepath.IsAbs(spelt) {
		spelt = filepath.Join(s.pwd, spelt)
	}
	physical, err := j.project.Resolve(s.dir, to.Text)
	logical, logicalErr := j.project.Resolve("/", spelt)
	j.checkPath(to, s)
	if err != nil || logicalErr != nil {
		j.report(reason.UnknownValue.At(to.Span, "where %s leads cannot be told", to.Text))
		return unchanged(s)
	}
	vars := s.with("OLDPWD", text(s.pwd)).vars
	result := flow{succeeded: []state{{pwd: spelt, dir: logical.Path, vars: vars}}}
	resolved := []state{{pwd: physical.Path, dir: physical.Path, vars: vars}}
	if call.Has(allowlist.Physical) {
		result.succeeded = resolved
	} else if logical.Path != physical.Path {
		j.checkPath(allowlist.Arg{Text: spelt, Span: to.Span}, s)
		result.succeeded = union(result.succeeded, resolved)
	}
	if logical.Path != physical.Path || !canEnter(world.Locate(s.dir, to.Text)) {
		result.failed = []state{s}
	}
	return result
}

func canEnter(name string) bool {
	_, err := os.Stat(name + "/.")
	return err == nil
}

func (j *judge) read(call *allowlist.Call, l launch) flow {
	separator := byte('\n')
	for _, use := range call.Uses(allowlist.Delimiter) {
		separator = (use.Value.Text + "\x00")[0]
	}
	var got value
	if line := l.in.line; line != nil && line.separator == separator && len(call.Operands) == 1 {
		// Without -r a backslash joins lines, and the characters of IFS are trimmed.
		untrimmed := l.ifs == nil && strings.TrimFunc(line.text, isBlank) == line.text || l.ifs != nil && *l.ifs == text("")
		if untrimmed && !strings.Contains(line.text, `\`) {
			got = text(line.text)
		}
	} else {
		l.in.markRead()
	}
	read, ended := l.state, l.state
	if len(call.Operands) == 0 {
		return unchanged(l.state.with("REPLY", value{}))
	}
	for _, name := range call.Operands {
		j.checkAssignable(name.Text, name.Span)
		read, ended = read.with(name.Text, got), ended.with(name.Text, value{})
	}
	return flow{succeeded: []state{read}, failed: []state{ended}}
}

// command is judged as zsh runs it, where its first word is never a builtin.
func (j *judge) command(call *allowlist.Call, l launch) flow {
	if call.Has(allowlist.Describes) {
		j.checkProgramNames(call.Wrapped, l.state)
		return unchanged(l.state)
	}
	j.checkUnwrapped(call)
	l.argv, l.external = call.Wrapped, true
	return j.launch(l)
}

// checkProgramNames judges names that are looked up: one with a slash is a path.
func (j *judge) checkProgramNames(names []allowlist.Arg, s state) {
	for _, name := range names {
		if dir, _ := filepath.Split(name.Text); name.Unknown || dir != "" && !isSystemBin(dir) {
			j.checkPath(name, s)
		}
	}
}

// echoed is what echo prints, where the shells agree.
func echoed(args []allowlist.Arg) output {
	words := make([]string, len(args))
	for i, arg := range args {
		if !isCertain(arg) {
			return output{}
		}
		words[i] = arg.Text
	}
	return output{value: text(strings.Join(words, " ") + "\n")}
}
