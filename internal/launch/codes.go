package launch

import (
	"cmp"
	"context"
	"slices"

	"github.com/rocheck/rocheck/reason"
)

// A line's reason code is that of its first finding, and users pin it in corpus files.
// So a part that rocheck has learnt to follow keeps its code on a line that asks all the same.

// Refines is asked before such a part is followed. If the line asks, it is
// walked once more with the answer false, which yields its code.
func (w *Walk) Refines() bool {
	w.refined = true
	return !w.coarse && !w.Strict
}

// keepCode puts first a finding with the code that the line has when nothing is refined.
func (w *Walk) keepCode(ctx context.Context, run func(*Walk)) {
	if !w.refined || len(w.findings) == 0 {
		return
	}
	coarse := &Walk{Session: w.Session, Ctx: ctx, coarse: true}
	run(coarse)
	if len(coarse.findings) == 0 {
		return
	}
	lead, cause := earliest(coarse.findings), earliest(w.findings)
	if lead.Code == cause.Code {
		return
	}
	lead.Message, lead.Hint, lead.Pack = "this part passes only if the whole line is a proved read, but "+cause.Message, cause.Hint, cause.Pack
	if lead.Start > cause.Start {
		lead.Span = cause.Span
	}
	w.findings = slices.Insert(w.findings, 0, lead)
}

func earliest(findings []reason.Finding) reason.Finding {
	return slices.MinFunc(findings, func(a, b reason.Finding) int { return cmp.Compare(a.Start, b.Start) })
}
