package launch

import (
	"cmp"
	"context"
	"slices"

	"github.com/rocheck/rocheck/reason"
)

// A line's reason code is that of its first finding, and users' case files expect that code. The first release refused
// some constructs that rocheck can follow, and following one is called refining. If a line with such a construct asks
// all the same, it must get the code that it had in that release.

// Refines reports whether to follow such a construct. If the line asks, it is walked once more with Refines
// returning false, to find its code.
func (w *Walk) Refines() bool {
	w.refined = true
	return !w.coarse && !w.Strict
}

// keepCode works out the code that the line has when nothing is refined. If the first finding has another code, it puts
// a finding with that code in front.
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
