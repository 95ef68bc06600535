package effect

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/reason"
)

// A Sink is the kind of place that output goes to.
type Sink uint8

// The sinks.
const (
	Piped      Sink = iota + 1 // to the next stage
	Captured                   // by $(...) or <(...)
	Redirected                 // to a file, or to /dev/null
)

// An Outlet receives the standard output of some steps. Nil stands for the line's own output, which the agent reads.
type Outlet struct {
	Sink  Sink
	File  allowlist.Arg // the file that the output is redirected to, relative to Dir
	Dir   string
	Outer *Outlet // the outlet that this one replaces

	uses []use
}

// A use is a place where captured text becomes part of a word.
type use struct {
	at     reason.Span
	within *Outlet // the innermost capture around it
	script *reason.Span
}

// UsedAt notes that the captured text is expanded at a span of a script. current is the outlet in force at that point.
func (o *Outlet) UsedAt(at reason.Span, script *reason.Span, current *Outlet) {
	if u := (use{at, current.capture(), script}); !slices.Contains(o.uses, u) {
		o.uses = append(o.uses, u)
	}
}

func (o *Outlet) capture() *Outlet {
	for o != nil && o.Sink != Captured {
		o = o.Outer
	}
	return o
}

// Takes reports whether one of the step's words, given by its span, contains the text that an outlet captured.
func (s *Step) Takes(o *Outlet, word reason.Span) bool {
	return o != nil && slices.ContainsFunc(o.uses, func(u use) bool {
		return word.Start <= u.at.Start && u.at.End <= word.End && u.at.Start < u.at.End && u.script == s.Script && u.within == s.Stdout.capture()
	})
}

// Reads reports whether the step's standard input, or a <(...) among its words, holds what goes to an outlet.
func (s *Step) Reads(o *Outlet) bool {
	isPipe := func(arg allowlist.Arg) bool { return arg.Text == "/dev/stdin" && s.Takes(o, arg.Span) }
	return o != nil && (s.Stdin.Pipe == o || s.Takes(o, s.Stdin.Word) || o.uses != nil && slices.ContainsFunc(s.Argv, isPipe))
}

// Printed reports whether the step's output reaches the agent, either directly or through programs that pass it on.
// Output does not reach it if it is only handed to a program, counted or saved.
func (s *Step) Printed() bool {
	return s.PrintsLine("")
}

// PrintsLine is like [Step.Printed], for a single line NAME=VALUE of the output, which a filter may drop. The
// empty string stands for any line.
func (s *Step) PrintsLine(line string) bool {
	return slices.ContainsFunc(s.Onward(line), func(o *Outlet) bool { return o == nil })
}

// Onward returns every outlet that a line of the step's output may reach, its own first.
func (s *Step) Onward(line string) []*Outlet {
	reached := s.addOutlets(nil)
	for i := 0; i < len(reached); i++ {
		for _, next := range s.line.Steps {
			if next.relays(reached[i], line) {
				reached = next.addOutlets(reached)
			}
		}
	}
	return reached
}

// addOutlets appends the outlets of the step that are not yet among the others.
func (s *Step) addOutlets(others []*Outlet) []*Outlet {
	if !slices.Contains(others, s.Stdout) {
		others = append(others, s.Stdout)
	}
	if s.ToStderr && !slices.Contains(others, nil) {
		others = append(others, nil)
	}
	return others
}

func (s *Step) relays(o *Outlet, line string) bool {
	return s.Passes != nil && s.Reads(o) && s.Passes(line) || s.Echoes && s.Takes(o, s.Span())
}
