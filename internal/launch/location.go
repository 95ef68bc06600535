package launch

import (
	"os"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// withoutLocations handles a call that only looks at an installed program, as ls -l "$(which git)" does. It replaces
// each such word with a harmless path, and reports whether it did.
func (w *Walk) withoutLocations(entry *allowlist.Command, l Launch) ([]allowlist.Arg, bool) {
	if l.Locations == nil || !onlyLooks(entry) || slices.ContainsFunc(l.Locations, func(name allowlist.Arg) bool { return w.mayBeHere(name.Text, l.Dir) }) {
		return l.Argv, false
	}
	isLocation := func(at reason.Span) bool {
		return slices.ContainsFunc(l.Locations, func(name allowlist.Arg) bool { return name.Span == at })
	}
	filled := slices.Clone(l.Argv)
	for i, arg := range filled {
		if isLocation(arg.Span) {
			filled[i] = allowlist.Arg{Text: os.DevNull, Span: arg.Span}
		}
	}
	_, objections := entry.Match(l.Argv)
	call, findings := entry.Match(filled)
	if objections == nil || findings != nil || slices.ContainsFunc(call.Flags, func(use allowlist.Use) bool { return isLocation(use.Value.Span) }) || !w.Refines() {
		return l.Argv, false
	}
	if at := l.Locations[0].Span; !w.hasPack(allowlist.PackVersions) {
		w.Report(reason.UnknownValue.At(at, "%s would look at a program outside the project", call.Name).WithPack(string(allowlist.PackVersions)))
	} else if w.step != nil {
		w.step.Incomplete("where the program lies is not known until the command runs")
	}
	return filled, true
}

// onlyLooks reports whether a program opens none of its operands, and hands none to another.
func onlyLooks(entry *allowlist.Command) bool {
	model, prints := entry.Behavior.Model, entry.Behavior.Output
	return entry.Rest == allowlist.Path && entry.Operands == nil && (model == "" || model == program.List) ||
		prints == program.BaseName || prints == program.DirName
}

// mayBeHere reports whether the output of `which NAME` could name an entry of a folder. For a builtin, a function, an
// alias or a missing program, a shell prints a text that starts with the name or with "alias".
func (w *Walk) mayBeHere(name, dir string) bool {
	entries, err := w.Project.List(dir)
	return err != nil || slices.ContainsFunc(entries, func(entry world.Entry) bool {
		first, _, _ := strings.Cut(strings.ReplaceAll(entry.Name, ":", " "), " ")
		return strings.EqualFold(first, name) || strings.EqualFold(first, "alias")
	})
}
