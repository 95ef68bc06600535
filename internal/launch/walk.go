// Package launch judges the programs that a command line starts, whatever shell starts them. A [Walk] collects the
// findings of one line and, if they are wanted, its effects.
//
// For the verdict, the walk stops looking at a program once it has a reason to ask. For the effects it goes further.
// That extra work is hidden from the verdict: see [Walk.Hide].
package launch

import (
	"context"
	"slices"
	"time"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitwrite"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// Limits on one line. The time is well inside the ten seconds that hosts give a hook.
const (
	maxSteps    = 100_000
	maxFindings = 100
	MaxTime     = 5 * time.Second
)

// A Front is the part of a shell's model that programs call back into.
type Front interface {
	// Script judges the source that a shell is given with -c.
	Script(*allowlist.Call, Launch)
	// Namesake judges a program that has the name and the meaning of a builtin.
	Namesake(*allowlist.Call, Launch)
}

// A Walk is the judging of one command line.
type Walk struct {
	*Session
	Ctx   context.Context
	Front Front
	// Native says that the shell is not Git Bash. On Windows it then finds programs by PATHEXT, and does not
	// convert the paths in their arguments.
	Native bool

	findings   []reason.Finding
	objections int // how often there were findings, repeats and hidden ones included
	budget     budget

	longListing *allowlist.Call // a call that prints more names than can be followed

	refined, coarse bool // see [Walk.Refines]

	depth       int          // of bash -c inside bash -c
	outerScript *reason.Span // the outermost of those scripts

	line         *effect.Line // nil unless effects are wanted
	step         *effect.Step // the step being judged; nil unless effects are wanted
	gitHistory   gitwrite.History
	lastProgram  *effect.Step
	hidden, idle bool
	appending    bool
	toStderr     bool
	hiddenBudget budget
	stdout       *effect.Outlet
	expanded     []*effect.Outlet                  // the captures that have become words since the last assignment began
	kept         map[string][]*effect.Outlet       // the captures that each variable holds
	unlisted     map[allowlist.Arg][]allowlist.Arg // the matches of globs that were expanded only for the effects
}

type budget struct {
	steps  int
	gaveUp bool
}

// Walk calls run to judge a line, and returns the findings in the order in which they were made. With withEffects it
// also returns what the line would do.
func (s *Session) Walk(ctx context.Context, withEffects bool, run func(*Walk)) (findings []reason.Finding, line *effect.Line) {
	ctx, cancel := context.WithTimeout(ctx, MaxTime)
	defer cancel()
	if s.System == nil {
		s.System = world.SystemOf(ctx)
	}
	w := &Walk{Session: s, Ctx: ctx}
	defer func() {
		if cause := recover(); cause != nil {
			w.stop(reason.InternalError.At(reason.Span{}, "rocheck failed: %v", cause))
		}
		findings, line = w.findings, w.line
	}()

	if withEffects {
		deadline, _ := ctx.Deadline()
		w.line, w.unlisted = effect.NewLine(deadline), map[allowlist.Arg][]allowlist.Arg{}
		w.step, w.kept = w.line.Steps[0], map[string][]*effect.Outlet{}
	}
	if s.open(); withEffects {
		w.line.Project, w.line.Env = s.Project, s.Env
		w.line.Git = effect.Git{Answers: s.probes, Find: w.trustedGit}
	}
	run(w)
	w.blameLongListing()
	if (w.Exhausted() || w.hasAllFindings()) && !w.budget.gaveUp {
		w.stop(limitReached())
	}
	if withEffects {
		w.line.Settle()
		if max(w.budget.steps, w.hiddenBudget.steps) > maxSteps {
			w.line.BreakOff(limitReached())
		}
	}
	w.keepCode(ctx, run)
	return w.findings, w.line
}

func limitReached() reason.Finding {
	return reason.TooComplex.At(reason.Span{}, "judging stopped at its limit of %d steps, %d findings or %v", maxSteps, maxFindings, MaxTime)
}

// stop records why the walk ended early, even if the limit on findings has been reached.
func (w *Walk) stop(finding reason.Finding) {
	w.findings = append(w.findings, finding)
	if w.line != nil {
		w.line.Steps[0].Object(finding)
	}
}

// Advance counts one step of the walk, and reports whether it may go on.
func (w *Walk) Advance() bool {
	w.budget.steps++
	return !w.Exhausted()
}

// Exhausted reports whether the walk has met a limit.
func (w *Walk) Exhausted() bool {
	// With effects it goes on past the last finding, so that the guard sees the rest of the line.
	return w.budget.gaveUp || w.budget.steps > maxSteps || w.line == nil && w.hasAllFindings() || w.Ctx.Err() != nil
}

func (w *Walk) hasAllFindings() bool {
	return len(w.findings) >= maxFindings
}

// GiveUp ends the walk at a limit.
func (w *Walk) GiveUp(finding reason.Finding) {
	w.Report(finding)
	w.Skip(finding)
	w.budget.gaveUp = true
}

// Skip notes that a limit keeps the walk from some of the line's commands. The guard cannot vouch for such a line.
func (w *Walk) Skip(why reason.Finding) {
	if w.outerScript != nil {
		why.Span = *w.outerScript
	}
	if w.line != nil {
		w.line.Skip(why)
	}
}

// Report records findings, both for the verdict and as effects. It returns true if there were none.
func (w *Walk) Report(findings ...reason.Finding) bool {
	if w.step != nil {
		w.step.Object(findings...)
	}
	return w.Refuse(findings...)
}

// Refuse is like Report, but records no effects, since the caller records more exact ones. It leaves out repeats, and
// an unknown value that only follows from an earlier finding.
func (w *Walk) Refuse(findings ...reason.Finding) bool {
	w.objections += len(findings)
	for _, finding := range findings {
		if w.outerScript != nil {
			finding.Span = *w.outerScript
		}
		redundant := slices.ContainsFunc(w.findings, func(earlier reason.Finding) bool {
			inside := finding.Start <= earlier.Start && earlier.End <= finding.End
			return earlier == finding || finding.Code == reason.UnknownValue && inside
		})
		if !w.hidden && !redundant && !w.hasAllFindings() {
			w.findings = append(w.findings, finding)
		}
	}
	return len(findings) == 0
}

// Longest returns the most bytes that a script or a word may have. The limit is higher for the effects than for the verdict.
func (w *Walk) Longest() int {
	if w.hidden {
		return shell.MaxDescribed
	}
	return shell.MaxLength
}

// Hide does work for the effects alone, if they are wanted. It adds no finding to
// the verdict and has a budget of its own, so the verdict is the same without it.
func (w *Walk) Hide(work func()) {
	switch {
	case w.line == nil:
	case w.hidden:
		work()
	default:
		shown, objections := w.budget, w.objections
		w.hidden, w.budget = true, w.hiddenBudget
		if work(); w.Exhausted() {
			w.Report(limitReached())
		}
		w.hidden, w.hiddenBudget, w.budget, w.objections = false, w.budget, shown, objections
	}
}
