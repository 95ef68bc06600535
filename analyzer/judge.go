package analyzer

import (
	"context"
	"slices"
	"time"

	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/reason"
)

// Limits on one verdict. The time is well inside the ten seconds that hosts give a hook.
const (
	maxSteps     = 100_000
	maxFindings  = 100
	maxArguments = 200_000 // of one command
	maxFolders   = 64      // that the shell may be in at one point
	maxTime      = 5 * time.Second
)

// A judge follows one command line through every state that it could reach.
type judge struct {
	*scene
	ctx context.Context

	findings []reason.Finding
	steps    int
	gaveUp   bool

	// escapes are states from which the shell may jump to a later command or to
	// the head of a loop: by break, by continue, or on an error in arithmetic.
	escapes []state

	// scripts are the `bash -c` words being judged, outermost first. Offsets in
	// them mean nothing to the reader, so findings point at the outermost.
	scripts []reason.Span
	dialect shell.Dialect // of the innermost

	tracing bool
	stages  []Stage
}

func (j *judge) verdict(ctx context.Context, command string) (verdict Verdict) {
	defer func() {
		if cause := recover(); cause != nil {
			verdict = conclude(append(j.findings, reason.InternalError.At(reason.Span{}, "rocheck failed: %v", cause)))
		}
	}()
	var cancel context.CancelFunc
	j.ctx, cancel = context.WithTimeout(ctx, maxTime)
	defer cancel()

	j.open()
	j.checkShell()
	j.runSource(command, j.Shell, j.starts, func() *input { return new(input) })
	if j.exhausted() && !j.gaveUp {
		j.findings = append(j.findings, reason.TooComplex.At(reason.Span{},
			"judging stopped at its limit of %d steps, %d findings or %v", maxSteps, maxFindings, maxTime))
	}
	return conclude(j.findings)
}

func (j *judge) exhausted() bool {
	return j.gaveUp || j.steps > maxSteps || len(j.findings) >= maxFindings || j.ctx.Err() != nil
}

// giveUp ends the judging at a limit.
func (j *judge) giveUp(finding reason.Finding) {
	j.report(finding)
	j.gaveUp = true
}

// report records findings, and tells whether there were none. It leaves out
// repeats, and an unknown value that only follows from an earlier finding.
func (j *judge) report(findings ...reason.Finding) bool {
	for _, finding := range findings {
		if len(j.scripts) > 0 {
			finding.Span = j.scripts[0]
		}
		redundant := slices.ContainsFunc(j.findings, func(earlier reason.Finding) bool {
			inside := finding.Start <= earlier.Start && earlier.End <= finding.End
			return earlier == finding || finding.Code == reason.UnknownValue && inside
		})
		if !redundant && len(j.findings) < maxFindings {
			j.findings = append(j.findings, finding)
		}
	}
	return len(findings) == 0
}
