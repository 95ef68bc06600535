package launch

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
)

// This file is for a shell whose own commands open and change files, as PowerShell's cmdlets do.

// Perform has the shell's model judge a command in a step of its own. The step is nil unless effects are wanted.
func (w *Walk) Perform(l Launch, judge func(*effect.Step)) {
	if !w.Advance() {
		return
	}
	if w.line != nil {
		defer w.begin(effect.Step{Kind: effect.Program, Argv: l.Argv, Dir: l.Dir, Stdin: l.In.Origin, Settings: slices.Clip(l.Exported)})()
		w.step.Name, w.step.Cmdlet, w.lastProgram = l.Argv[0].Text, true, w.step
	}
	w.checkAskList(l.Argv)
	judge(w.step)
}

// TakeNames says that the shell relies on the names that it has found below a folder. With a pattern, it
// looked only in the folder itself.
func (w *Walk) TakeNames(folder allowlist.Arg, dir, pattern string, found []string) {
	if w.line == nil {
		return
	}
	w.InStep(effect.Listing, folder, dir, func() {
		place := w.step.Follow(folder)
		w.step.Read(place, effect.Lists)
		w.step.RelyOnNames(place.Path, pattern)
		w.noteListed(found)
	})
}
