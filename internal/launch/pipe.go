package launch

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/reason"
)

// PipeName stands for a <(...). Like the real pipe, it may be read, and may hold anything.
const PipeName = "/dev/stdin"

// CheckPipes requires each pipe to be one of the values that a program opens, since PipeName is not its real text.
func (w *Walk) CheckPipes(pipes []reason.Span, values []allowlist.Value) {
	for _, at := range pipes {
		opened := slices.ContainsFunc(values, func(v allowlist.Value) bool {
			return v.Span == at && (v.Kind == allowlist.File || v.Kind == allowlist.Tree)
		})
		if !opened {
			w.Report(reason.UnknownValue.At(at, "the name of this pipe is not known until the command runs").
				WithHint("give it straight to the program that reads it"))
		}
	}
}
