package corpus

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
)

// A Change is a case whose decision, outcome or code differs between two runs.
type Change struct {
	Old, New Result
}

// Loosens reports whether the command became allowed, or lost its prompt or its refusal.
func (c Change) Loosens() bool {
	return c.New.strictness() < c.Old.strictness()
}

// strictness orders results from an allow to a refusal.
func (r Result) strictness() int {
	return slices.Index([]string{"allow", granted, "ask", prompt, refuse}, r.summary().word())
}

// summary is the outcome if there is one, and otherwise the verdict.
func (r Result) summary() Expectation {
	r.Case = new(Case)
	return r.Got()
}

// A Comparison is the difference between two runs.
type Comparison struct {
	Changes   []Change // those that loosen, then those that tighten, then changes of code
	Compared  int      // cases in both runs
	Unmatched int      // cases in one run only
}

// Compare pairs cases by file and command, so lines may have moved between the runs.
func Compare(before, after []Result) Comparison {
	type key struct{ file, command string }
	keyOf := func(r Result) key { return key{path.Clean(filepath.ToSlash(r.File)), r.Command} }
	waiting := make(map[key][]Result, len(before))
	for _, r := range inFileOrder(before) {
		waiting[keyOf(r)] = append(waiting[keyOf(r)], r)
	}
	var c Comparison
	for _, r := range inFileOrder(after) {
		earlier := waiting[keyOf(r)]
		if len(earlier) == 0 {
			continue
		}
		waiting[keyOf(r)] = earlier[1:]
		c.Compared++
		if Exactly(earlier[0].Verdict) != Exactly(r.Verdict) || earlier[0].summary() != r.summary() {
			c.Changes = append(c.Changes, Change{Old: earlier[0], New: r})
		}
	}
	c.Unmatched = len(before) + len(after) - 2*c.Compared
	slices.SortStableFunc(c.Changes, func(a, b Change) int { return cmp.Compare(a.rank(), b.rank()) })
	return c
}

func (c Change) rank() int {
	switch {
	case c.Loosens():
		return 0
	case c.New.strictness() > c.Old.strictness():
		return 1
	}
	return 2
}

func inFileOrder(results []Result) []Result {
	sorted := slices.Clone(results)
	slices.SortStableFunc(sorted, func(a, b Result) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return sorted
}
