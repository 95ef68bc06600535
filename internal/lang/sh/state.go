package sh

import (
	"maps"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
)

// A state is one situation that the shell may be in. It is never changed in place.
type state struct {
	pwd  string                  // the working directory as the shell spells it
	dir  string                  // the same with links resolved
	vars map[string]stream.Value // the variables that the line has set

	lists     map[string][]allowlist.Arg // its arrays, its arguments and the folders of pushd
	functions map[string]*shell.Function
	shadowed  map[string]shadow // the variables that the current function has made local
}

func (s state) with(name string, v stream.Value) state {
	if _, isArray := s.lists[name]; isArray { // bash keeps the array's other items, and zsh does not
		return s.withList(name, unsureItems())
	}
	s.vars = put(s.vars, name, v)
	return s
}

func (s state) withList(name string, items []allowlist.Arg) state {
	s.lists = put(s.lists, name, items)
	return s
}

// put returns a copy of a map with one entry set.
func put[V any](entries map[string]V, name string, v V) map[string]V {
	copied := make(map[string]V, len(entries)+1)
	maps.Copy(copied, entries)
	copied[name] = v
	return copied
}

func (s state) without(names ...string) state {
	s.vars = maps.Clone(s.vars)
	for _, name := range names {
		delete(s.vars, name)
	}
	return s
}

func (s state) equal(other state) bool {
	return s.mergesWith(other) && maps.Equal(s.vars, other.vars) && maps.EqualFunc(s.lists, other.lists, slices.Equal)
}

// mergesWith reports whether two states differ in nothing but their values.
func (s state) mergesWith(other state) bool {
	return s.pwd == other.pwd && maps.Equal(s.functions, other.functions) && maps.Equal(s.shadowed, other.shadowed)
}

// maxStates is how many separate states are kept. Beyond that, they are merged.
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

// merge returns one state for each directory. That state keeps only what all the states in that directory agree on.
func merge(states []state) []state {
	var merged []state
	for _, s := range states {
		i := slices.IndexFunc(merged, s.mergesWith)
		if i < 0 {
			merged = append(merged, s)
			continue
		}
		vars := make(map[string]stream.Value)
		for name, a := range merged[i].vars {
			if b, set := s.vars[name]; set {
				vars[name] = a.Or(b)
			}
		}
		merged[i].vars, merged[i].lists = vars, mergeLists(merged[i].lists, s.lists)
	}
	return merged
}

// mergeLists keeps what two states agree on of their lists.
func mergeLists(a, b map[string][]allowlist.Arg) map[string][]allowlist.Arg {
	merged := maps.Clone(a)
	for name := range b {
		if _, set := a[name]; !set {
			merged = put(merged, name, unsureItems())
		}
	}
	for name, items := range a {
		switch others, set := b[name]; {
		case !set, slices.Equal(others, unsureItems()), slices.Equal(items, unsureItems()):
			merged[name] = unsureItems()
		case !slices.Equal(items, others):
			merged[name] = anyItems()
		}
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

// onSuccess returns the flow with a change made to the states in which it succeeds.
func (f flow) onSuccess(change func(state) state) flow {
	f.succeeded = slices.Clone(f.succeeded)
	for i, s := range f.succeeded {
		f.succeeded[i] = change(s)
	}
	return f
}

// or returns the flow of running either f or other.
func (f flow) or(other flow) flow {
	return flow{succeeded: union(f.succeeded, other.succeeded), failed: union(f.failed, other.failed)}
}
