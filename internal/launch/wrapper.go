package launch

import (
	"cmp"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/forms"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

// maxScripts bounds `bash -c` inside `bash -c`.
const maxScripts = 4

// wrapped judges the commands that a call starts, if any, and returns what is known of their output.
func (w *Walk) wrapped(call *allowlist.Call, executable string, l Launch) (printer stream.Printer) {
	inner := l.inner(call.Wrapped)
	w.CheckUnwrapped(call)
	switch model := call.Behavior.Model; {
	case model == program.Xargs:
		w.InAnyOrder(func() { printer = w.xargs(call, inner) })
	case call.Has(allowlist.RunsScript):
		w.script(call, inner)
	case model == program.Env:
		inner = w.envCommand(call, inner)
		fallthrough
	case call.Wrapped != nil:
		if printed := w.Launch(inner); call.Behavior.Does.Has(program.Passes) {
			printer = stream.OrNothing(printed)
		}
	case mayReadInput(call) && (l.In.Content == nil || !isFollowedFilter(call)):
		l.In.MarkRead()
	}
	w.actOnFound(call, executable, l)
	return printer
}

// envCommand judges the settings that env is given, and returns the command after them.
func (w *Walk) envCommand(call *allowlist.Call, inner Launch) Launch {
	if inner = w.withSettings(inner); len(inner.Argv) == 0 {
		if w.step != nil {
			forms.RecordEnvironment(w.step)
		}
		w.Report(reason.CommandReveals.At(call.Span, "env with no command would print the environment"))
	}
	return inner
}

// script judges the source that a shell is given with -c. Offsets in that source would mean nothing to the user, so
// each finding there points at the outermost script.
func (w *Walk) script(call *allowlist.Call, l Launch) {
	source := call.Operands[0]
	if w.depth >= maxScripts {
		tooDeep := reason.TooComplex.At(source.Span, "shells are nested more than %d deep", maxScripts)
		w.Report(tooDeep)
		w.Skip(tooDeep)
		return
	}
	for _, operand := range call.Operands {
		w.DoubtUnlisted([]allowlist.Arg{operand.Arg})
	}
	w.InScript(source.Arg, l.Dir, func() { w.Front.Script(call, l) })
}

// InScript judges the commands that a word holds as shell source.
func (w *Walk) InScript(source allowlist.Arg, dir string, judge func()) {
	outer := w.outerScript
	w.depth, w.outerScript = w.depth+1, cmp.Or(outer, &source.Span)
	w.InStep(effect.Shell, source, dir, judge)
	w.depth, w.outerScript = w.depth-1, outer
}
