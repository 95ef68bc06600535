package launch

import (
	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/awk"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/reason"
)

// describeAwk records the files that awk's program prints to, and returns the doubts that are left.
func (w *Walk) describeAwk(call *allowlist.Call, doubts []reason.Finding) []reason.Finding {
	if len(doubts) != 1 || doubts[0].Code != reason.ScriptWrites || len(call.Operands) == 0 {
		return doubts
	}
	source := call.Operands[0]
	outputs, left := awk.Describe(source.Text, source.Span)
	if left != nil || source.Unknown {
		return doubts
	}
	for _, output := range outputs {
		manner := effect.Replaces
		if output.Appends {
			manner = effect.Appends
		}
		w.step.Write(w.step.Follow(allowlist.Arg{Text: output.Name, Span: source.Span}), manner)
	}
	return nil
}
