package pwsh

import (
	"maps"
	"slices"

	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/reason"
)

// The limits on following a loop. After exactPasses, a variable that still changes is no longer known.
const (
	exactPasses = 3
	maxPasses   = 8
	maxFolders  = 16
)

// A state is all the situations that the shell may be in at one point. Its parts are never changed in place.
type state struct {
	folders   []launch.Start
	pushed    [][]launch.Start // the known entries of Push-Location's stack, the latest last
	variables map[string]value // by names in lower case
}

func (s state) with(name string, v value) state {
	variables := make(map[string]value, len(s.variables)+1)
	maps.Copy(variables, s.variables)
	variables[name] = v
	s.variables = variables
	return s
}

func (s state) equal(other state) bool {
	return slices.Equal(s.folders, other.folders) && slices.EqualFunc(s.pushed, other.pushed, slices.Equal) &&
		maps.EqualFunc(s.variables, other.variables, value.equal)
}

// or returns the state that is either s or other.
func (s state) or(other state) state {
	if s.equal(other) {
		return s
	}
	both := state{folders: union(s.folders, other.folders), variables: map[string]value{}}
	if slices.EqualFunc(s.pushed, other.pushed, slices.Equal) {
		both.pushed = s.pushed
	}
	for _, names := range [...]map[string]value{s.variables, other.variables} {
		for name := range names {
			both.variables[name] = s.valueOf(name).or(other.valueOf(name))
		}
	}
	return both
}

// valueOf returns a variable's value. One that has not been set is $null.
func (s state) valueOf(name string) value {
	if v, set := s.variables[name]; set {
		return v
	}
	return nothing().atMost(optional)
}

func union(all, more []launch.Start) []launch.Start {
	for _, folder := range more {
		if !slices.Contains(all, folder) {
			all = append(slices.Clip(all), folder)
		}
	}
	return all
}

// moveTo makes a state the current one.
func (r *runner) moveTo(s state) {
	if r.state = s; r.reached != nil {
		*r.reached = r.reached.or(s)
	}
}

// partly judges code that may be skipped, or left at any point.
func (r *runner) partly(judge func()) {
	outer, reached := r.reached, r.state
	r.reached = &reached
	judge()
	r.reached = outer
	r.moveTo(reached)
}

// repeatedly judges code from every state that any number of rounds could lead to.
func (r *runner) repeatedly(at reason.Span, round func()) {
	r.InAnyOrder(func() {
		for pass := range maxPasses {
			before := r.state
			if r.partly(round); r.equal(before) || r.Exhausted() {
				return
			}
			for name, v := range r.variables {
				if pass >= exactPasses && !v.equal(before.valueOf(name)) {
					r.moveTo(r.with(name, v.forget()))
				}
			}
		}
		r.GiveUp(reason.TooComplex.At(at, "rocheck cannot tell where this loop leaves the shell"))
	})
}
