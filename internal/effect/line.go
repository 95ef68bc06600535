package effect

import (
	"slices"
	"time"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// A Line is all that one command line may do, in the order of the walk.
type Line struct {
	Project  *world.Project // nil if the command runs where there can be no project
	Env      environ.Env
	Source   string    // the text of the outer command
	Deadline time.Time // for the walk, and for whatever looks at the files afterwards

	Git Git // for queries to git after the walk

	Steps   []*Step
	Effects []Effect
	// Rules are the findings of the profile and of the policy's ask list. They say nothing of what the line does.
	Rules []reason.Finding
	// Suspects holds the runs of words that may be commands, from the parts of the line that were not followed.
	Suspects []Suspect

	recorded map[Effect]bool
	steps    map[string]*Step
	changes  changeIndex
	work     int                // spent on comparing steps with changes
	reads    map[readWord][]int // the indexes of the effects that read a known target
	recheck  []func()           // checks to run again, since a later step may change what an earlier one relied on
	detached bool               // a background job has started
	repeats  bool               // the steps being recorded may run in any order, or more than once
	brokeOff bool
	skipped  reason.Finding
	saved    []saving
	listed   map[string]bool // the base names that globs and searches have yielded
	moved    map[move]bool
	contents map[string]Contents
	outlines map[outlined]string
	likely   map[outlined][]string
}

// NewLine returns a line with no effects yet. Its first step is the shell's.
func NewLine(deadline time.Time) *Line {
	l := &Line{
		Deadline: deadline,
		recorded: map[Effect]bool{}, steps: map[string]*Step{},
		changes: changeIndex{at: map[string][]int{}, below: map[string][]int{}},
		reads:   map[readWord][]int{}, moved: map[move]bool{}, contents: map[string]Contents{},
	}
	l.Begin(Step{Kind: Shell})
	return l
}

// Complete reports whether the line can do nothing but its effects.
func (l *Line) Complete() bool {
	return !slices.ContainsFunc(l.Effects, func(e Effect) bool {
		return e.Op == Unknown || e.Op == Run || e.Target == "" || e.Guess
	})
}

// Reported returns the effects that are shown to a person or to another program. It leaves out duplicates, and
// arguments that were only guessed to name a file.
func (l *Line) Reported() []Effect {
	type identity struct {
		op     Op
		target string
		span   reason.Span
		why    string
	}
	var reported []Effect
	seen, named := map[identity]bool{}, map[string]bool{}
	for _, e := range l.Effects {
		id := identity{e.Op, e.Target, e.Span, e.Finding.Message}
		if seen[id] || e.Idle() || e.Manner == Mentions && (named[e.Target] || !e.Exists && !e.Secret && !e.SecretName) {
			continue
		}
		seen[id], named[e.Target], reported = true, true, append(reported, e)
	}
	return reported
}

// Moves reports whether a deletion is only the first half of a move, so that nothing is lost by it.
func (l *Line) Moves(deletion Effect) bool {
	return l.moved[move{deletion.Step, deletion.Target}]
}

type readWord struct {
	step *Step
	at   reason.Span
}

type move struct {
	step   *Step
	source string
}

// Has reports whether one of the line's Rules has the code.
func (l *Line) Has(code reason.Code) bool {
	return slices.ContainsFunc(l.Rules, func(f reason.Finding) bool { return f.Code == code })
}

// Begin returns the step for a program or a redirection. The walk visits a command once for each state that the shell
// may be in, and identical visits share one step.
func (l *Line) Begin(step Step) *Step {
	key := step.key()
	if known := l.steps[key]; known != nil {
		known.metAgain = len(l.Steps)
		return known
	}
	step.line, step.index, step.Unordered = l, len(l.Steps), l.repeats
	if parent := step.Parent; parent != nil {
		step.Guess, step.Idle = step.Guess || parent.Guess, step.Idle || parent.Idle
		step.Remote = step.Remote || parent.Remote
	}
	l.steps[key], l.Steps = &step, append(l.Steps, &step)
	return &step
}

// InAnyOrder calls record for steps that may run side by side or more than once, as those of a pipeline or a loop do.
// Such a step is also checked against the changes that later ones make.
func (l *Line) InAnyOrder(record func()) {
	if l.repeats {
		record()
		return
	}
	l.repeats = true
	if record(); !l.detached {
		l.Settle()
	}
}

// Detach says that the steps from here on run beside a background job.
func (l *Line) Detach() {
	l.repeats, l.detached = true, true
}

// Settle repeats the checks of the steps that may run in any order, now that all their changes are known.
func (l *Line) Settle() {
	checks := l.recheck
	l.repeats, l.recheck = false, nil
	for _, check := range checks {
		if time.Now().After(l.Deadline) {
			l.Steps[0].Object(reason.TooComplex.At(reason.Span{}, "there was no time left to compare the commands that may run at the same time"))
			return
		}
		check()
	}
}

func (l *Line) add(e Effect) {
	switch {
	case l.brokeOff:
	case len(l.Effects) >= maxEffects && !l.recorded[e]:
		l.overflow(e)
	default:
		l.record(e)
	}
}

func (l *Line) record(e Effect) {
	if l.recorded[e] {
		return
	}
	l.recorded[e] = true
	if e.Manner == Moves {
		l.moved[move{e.Step, e.Source}] = true
	}
	if e.Changes() && e.Target != "" && !e.Idle() {
		l.changes.add(e, len(l.Effects))
	}
	if e.Op == Read && e.Target != "" {
		word := readWord{e.Step, e.Word.Span}
		l.reads[word] = append(l.reads[word], len(l.Effects))
	}
	l.Effects = append(l.Effects, e)
}

// A Sealed line can be embedded in a public type without becoming part of its API.
type Sealed struct{ line *Line }

// Seal wraps a line.
func Seal(line *Line) Sealed { return Sealed{line} }

func (s Sealed) open() *Line { return s.line }

// Of returns the line that a report carries.
func Of(report interface{ open() *Line }) *Line { return report.open() }
