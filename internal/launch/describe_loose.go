package launch

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/forms"
	"github.com/rocheck/rocheck/internal/nettools"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// This file guesses the effects of programs that have no exact entry.

// describeUnknown records a program that the catalogue lacks.
func (w *Walk) describeUnknown(argv []allowlist.Arg) {
	w.step.Name, w.step.Guess = argv[0].Text, true
	w.step.Run(argv[0])
	if argv[0].Unknown || strings.Contains(argv[0].Text, "/") {
		forms.RecordDownloaded(w.step, argv[0])
	}
	w.describeArguments(argv[1:], program.RunsCode)
}

// describeTraits records the effects that an entry gives for its program in general, with no known target.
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

// namesIn returns the parts of an argument that may name something. They are the whole argument, and what follows an =
// or a short flag. If the argument may be code, they also include each quoted string, and what precedes a colon.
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
