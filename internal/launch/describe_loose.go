package launch

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/nettools"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// This file guesses at what programs do that have no exact entry.

// describeUnknown records a program that the catalogue lacks.
func (w *Walk) describeUnknown(argv []allowlist.Arg) {
	w.step.Name, w.step.Guess = argv[0].Text, true
	w.step.Run(argv[0])
	w.describeArguments(argv[1:], program.RunsCode)
}

// describeTraits records what an entry says of its program without saying to what.
func (w *Walk) describeTraits(call *allowlist.Call) {
	step, does := w.step, call.Behavior.Does
	if does.Has(program.Exact) && !step.Guess {
		return
	}
	if does.Has(program.Writes) {
		step.Add(effect.Effect{Op: effect.Write})
	}
	if does.Has(program.Deletes) {
		step.Add(effect.Effect{Op: effect.Delete})
	}
	if does.Has(program.Reveals) {
		step.Object(reason.CommandReveals.At(call.Span, "%s may print a credential or the environment", call.Name))
	}
	if does.Has(program.Interprets) {
		step.Doubt(call.Span, "rocheck does not follow what %s makes the shell do", call.Name)
	}
}

// describeStarted follows the command that a call starts, and reports whether it found one.
func (w *Walk) describeStarted(call *allowlist.Call, doubts []reason.Finding, l Launch) (found bool) {
	switch model := call.Behavior.Model; {
	case model == program.Shell:
		return w.describeShell(call, l)
	case model == program.Env && len(withoutSettings(call.Wrapped)) == 0:
		w.envCommand(call)
		return false
	case call.Wrapped != nil && doubts == nil && model != program.Xargs:
		w.Launch(l.inner(withoutSettings(call.Wrapped)))
		return true
	case call.Wrapped == nil && !call.Behavior.Does.Has(program.Launches):
		return false
	}
	// Where the command begins is not known, so it may begin at any word that names a program.
	for i, arg := range l.Argv[1:] {
		_, name := path.Split(arg.Text)
		if known := allowlist.Known(name); known != nil && !known.Builtin && name != "." && !w.isFolder(l.Dir, arg.Text) {
			w.Launch(l.inner(l.Argv[1+i:]))
			return true
		}
		w.suspect(l.Argv[1+i:])
	}
	return false
}

// withoutSettings drops the NAME=value words that env and sudo take before a command.
func withoutSettings(argv []allowlist.Arg) []allowlist.Arg {
	for len(argv) > 0 && strings.Contains(argv[0].Text, "=") {
		argv = argv[1:]
	}
	return argv
}

// isFolder reports whether a word is the path of a folder. A bare name is sought on PATH.
func (w *Walk) isFolder(dir, word string) bool {
	target, _ := w.Project.Resolve(dir, word)
	return strings.Contains(word, "/") && target.Mode.IsDir()
}

// describeShell records a shell that the table refuses, and reports whether its script is on the line.
func (w *Walk) describeShell(call *allowlist.Call, l Launch) bool {
	if len(call.Operands) > 0 && len(call.Flags) == 0 {
		if file := call.Operands[0]; !file.Unknown && strings.IndexAny(file.Text, "-+") != 0 && !strings.HasPrefix(file.Text, "/dev/") {
			w.step.Run(file.Arg)
			return false
		}
	}
	w.step.Doubt(call.Span, "rocheck cannot tell all that %s would run", call.Name)
	if !call.Has(allowlist.RunsScript) || len(call.Operands) == 0 || call.Operands[0].Unknown {
		return false
	}
	w.script(call, l.inner(nil))
	return true
}

// describeArguments records the files and addresses that arguments of unknown meaning may name.
func (w *Walk) describeArguments(args []allowlist.Arg, does program.Trait) {
	for _, arg := range args {
		if arg.Unknown {
			continue
		}
		for _, arg.Text = range namesIn(arg.Text, does.Has(program.RunsCode)) {
			w.step.Mention(arg, does.Has(program.Gathers))
			if does.Has(program.RunsCode) && !does.Has(program.Connects|program.Sends) {
				nettools.Mention(w.step, arg)
			}
		}
	}
}

// namesIn returns what may be a name in an argument: the whole of it, what follows
// an = or a short flag, and in what may be code, each quoted string.
func namesIn(arg string, mayBeCode bool) []string {
	names := []string{arg}
	if _, value, found := strings.Cut(arg, "="); found {
		names = append(names, value)
	} else if len(arg) > 2 && arg[0] == '-' && arg[1] != '-' {
		names = append(names, arg[2:])
	}
	if mayBeCode {
		mounted, _, _ := strings.Cut(arg, ":")
		names = append(append(names, mounted), strings.FieldsFunc(arg, func(r rune) bool { return r == '\'' || r == '"' })...)
	}
	// A lone slash in code is seldom the root folder.
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || name == "/" && name != arg })
}
