package judge

import (
	"slices"
	"sync"

	"github.com/rocheck/rocheck/internal/effect"
)

// Permits are the tasks and grants with which a user lets more than reads pass.
type Permits struct {
	Tasks  []Task
	Grants []Grant
}

// Any reports whether there is a task or a grant.
func (p Permits) Any() bool {
	return len(p.Tasks)+len(p.Grants) > 0
}

// With returns the permits of both, each once.
func (p Permits) With(more Permits) Permits {
	return Permits{Tasks: union(p.Tasks, more.Tasks), Grants: union(p.Grants, more.Grants)}
}

func union[T comparable](all, more []T) []T {
	if len(more) == 0 {
		return all
	}
	all = slices.Grow(slices.Clip(all), len(more)) // a copy, since others may share the list
	for _, item := range more {
		if !slices.Contains(all, item) {
			all = append(all, item)
		}
	}
	return all
}

// Covered reports whether a line does more than read, and the permits cover all of that. It returns those that it needs.
func Covered(line *effect.Line, permits Permits, settings Settings) (used Permits, covered bool) {
	if line.Project == nil || line.Rules != nil {
		return Permits{}, false
	}
	protected := sync.OnceValue(func() *protection { return findProtection(line, settings) })
	tasks := newTaskCheck(line, permits.Tasks, settings, protected)
	if used.Tasks = tasks.used; tasks.outdatesNames() {
		return Permits{}, false
	}
	grants := &grantCheck{line: line, grants: permits.Grants, settings: settings, protected: protected}
	for _, e := range line.Effects {
		if tasks.covers(e) {
			continue
		}
		needed, covered := grants.covers(e)
		if !covered && !e.Proved() {
			return Permits{}, false
		}
		used.Grants = union(used.Grants, needed)
	}
	needed, covered := grants.coversSteps()
	if !covered {
		return Permits{}, false
	}
	used.Grants = union(used.Grants, needed)
	return used, used.Any()
}
