package launch

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// This file reads the variables that give a program further flags.

// maxFlagFile is the size of the largest configuration of ripgrep that is read.
const maxFlagFile = 64 << 10

// flagVariable returns the variable that is set and that rocheck reads as an entry's flags, or "".
func (w *Walk) flagVariable(entry *allowlist.Command) string {
	var name string
	switch entry.Behavior.Model {
	case program.Grep:
		name = "GREP_OPTIONS"
	case program.Ripgrep:
		name = "RIPGREP_CONFIG_PATH"
	}
	if name == "" || w.Strict || !slices.Contains(entry.Env, name) || w.Env.Get(name) == "" {
		return ""
	}
	return name
}

// withInheritedFlags returns the arguments of a launch, with those that its program inherits in front.
func (w *Walk) withInheritedFlags(entry *allowlist.Command, l Launch) []allowlist.Arg {
	variable := w.flagVariable(entry)
	if variable == "" {
		return l.Argv
	}
	read := w.ripgrepFlags
	if entry.Behavior.Model == program.Grep {
		read = grepFlags
	}
	typed, _ := entry.Match(l.Argv)
	words, err := read(typed, w.Env.Get(variable), l)
	var flags []allowlist.Arg
	if err == nil {
		flags, err = matchInherited(entry, l.Argv[0], words)
	}
	if err != nil {
		w.Report(reason.ToolEnvironment.At(l.Argv[0].Span, "%s is set, and changes what %s would do: %v", variable, typed.Name, err).
			WithHint("unset it where the agent starts"))
		return l.Argv
	}
	return slices.Concat(l.Argv[:1], flags, l.Argv[1:])
}

// matchInherited accepts inherited words only if they are complete flags, which cannot change the meaning of the typed arguments.
func matchInherited(entry *allowlist.Command, name allowlist.Arg, words []string) ([]allowlist.Arg, error) {
	argv := []allowlist.Arg{name}
	for _, word := range words {
		argv = append(argv, allowlist.Arg{Text: word, Span: name.Span})
	}
	call, findings := entry.Match(argv)
	switch {
	case call.Operands != nil || call.Dashes || call.Has(allowlist.GivesFirstOperand):
		return nil, errors.New("it adds a pattern or a path")
	case findings != nil:
		return nil, errors.New(findings[0].Message)
	}
	for _, use := range call.Flags {
		// Only some versions of grep read the variable. So it may not decide which files are opened, or
		// make grep print names or a count.
		if entry.Behavior.Model == program.Grep && (use.Role != "" && use.Role != allowlist.Narrows || use.Name == "-c") {
			return nil, fmt.Errorf("only some versions of grep would take %s from it", use.Name)
		}
	}
	return argv[1:], nil
}

// grepFlags returns the words of GREP_OPTIONS, without those that only narrow a search or only colour a terminal.
func grepFlags(typed *allowlist.Call, setting string, _ Launch) ([]string, error) {
	if strings.Contains(setting, `\`) {
		return nil, errors.New("versions of grep differ on a backslash in it")
	}
	words := strings.FieldsFunc(setting, func(r rune) bool { return r == ' ' })
	idle := func(word string) bool {
		name, value, _ := strings.Cut(word, "=")
		// After an --exclude, GNU grep reads the files that no --include matches too.
		narrows := name == "--exclude-dir" || name == "--exclude" && !typed.Has(allowlist.Includes)
		return narrows && value != "" && value[0] != '!' && value[0] != '^' ||
			(name == "--color" || name == "--colour") && (value == "auto" || value == "never")
	}
	// Drop words only at either end, since one in the middle may be the value of the flag before it.
	for len(words) > 0 && idle(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	for len(words) > 0 && idle(words[0]) {
		words = words[1:]
	}
	return words, nil
}

// ripgrepFlags reads a file in which each line is one argument.
func (w *Walk) ripgrepFlags(typed *allowlist.Call, file string, l Launch) ([]string, error) {
	if hasFlag(typed, "--no-config") || file == "/dev/null" {
		return nil, nil
	}
	if w.step != nil {
		w.step.Rely(allowlist.Arg{Text: file, Span: l.Argv[0].Span})
	}
	target, err := w.Project.Resolve(l.Dir, file)
	if err != nil || w.Project.IsSecret(target.Path) {
		return nil, errors.New("its file is a secret, or cannot be followed")
	}
	content, err := w.Project.System().ReadFile(target.Path, maxFlagFile)
	if err != nil && !files.Missing(err) { // rg only warns of a missing one
		return nil, err
	}
	var words []string
	for line := range strings.Lines(string(content)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			words = append(words, line)
		}
	}
	return words, nil
}

// blameInherited adds a finding that names the variable, if a search that asks has inherited a flag
// that makes it open more files.
func (w *Walk) blameInherited(call *allowlist.Call) {
	variable := w.flagVariable(call.Program)
	for _, use := range call.Uses(allowlist.Selects, allowlist.SkipsIgnoreFiles, allowlist.FollowsLinks) {
		if variable != "" && use.Span == call.Span && use.Value.Kind == allowlist.None {
			w.Refuse(reason.ToolEnvironment.At(call.Span, "%s is set, and gives %s the flag %s", variable, call.Name, use.Name))
			return
		}
	}
}
