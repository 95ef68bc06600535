package sh

import (
	"maps"
	"slices"

	"github.com/rocheck/rocheck/internal/stream"
)

// A state is one situation that the shell may be in. It is never changed in place.
type state struct {
	pwd  string                  // the working directory as the shell spells it
	dir  string                  // the same with links resolved
	vars map[string]stream.Value // those set on the line
}

func (s state) with(name string, v stream.Value) state {
	vars := make(map[string]stream.Value, len(s.vars)+1)
	maps.Copy(vars, s.vars)
	vars[name] = v
	s.vars = vars
	return s
}

func (s state) without(names ...string) state {
	s.vars = maps.Clone(s.vars)
	for _, name := range names {
		delete(s.vars, name)
	}
	return s
}

func (s state) equal(other state) bool {
	return s.pwd == other.pwd && maps.Equal(s.vars, other.vars)
}

// maxStates is how many states are told apart before their variables are widened.
const maxStates = 8

// union returns the states of all the lists, each once.
func union(lists ...[]state) []state {
	var all []state
	for _, list := range lists {
		if all == nil {
			all = slices.Clip(list)
			continue
		}
		for _, s := range list {
			if !slices.ContainsFunc(all, s.equal) {
				all = append(all, s)
			}
		}
	}
	if len(all) > maxStates {
		return merge(all)
	}
	return all
}

// merge returns one state for each directory, which knows only what all states there agree on.
func merge(states []state) []state {
	var merged []state
	for _, s := range states {
		i := slices.IndexFunc(merged, func(m state) bool { return m.pwd == s.pwd })
		if i < 0 {
			merged = append(merged, s)
			continue
		}
		vars := make(map[string]stream.Value)
		for name, a := range merged[i].vars {
			if b, set := s.vars[name]; set && a == b {
				vars[name] = a
			} else if set {
				vars[name] = stream.Value{Class: min(a.Widened(), b.Widened())}
			}
		}
		merged[i].vars = vars
	}
	return merged
}

// A flow is where a command may leave the shell, and what it prints.
type flow struct {
	succeeded, failed []state
	output            stream.Printer
}

// unchanged is the flow of a command that may succeed or fail, and changes nothing.
func unchanged(s state) flow {
	states := []state{s}
	return flow{succeeded: states, failed: states}
}

func (f flow) states() []state {
	return union(f.succeeded, f.failed)
}

// or returns the flow of running either f or other.
func (f flow) or(other flow) flow {
	return flow{succeeded: union(f.succeeded, other.succeeded), failed: union(f.failed, other.failed)}
}
