package judge

import (
	"cmp"
	"slices"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/reason"
)

// Hazards returns the dangers of a line that looks like a read, in the order of its text.
func Hazards(line *effect.Line) []reason.Finding {
	var found []reason.Finding
	for _, e := range line.Effects {
		if e.Finding.Code == "" || !looksLikeRead(e) || slices.Contains(found, e.Finding) {
			continue
		}
		if info, _ := reason.Lookup(e.Finding.Code); info.Hazard {
			found = append(found, e.Finding)
		}
	}
	slices.SortStableFunc(found, func(a, b reason.Finding) int { return cmp.Compare(a.Start, b.Start) })
	return found
}

func looksLikeRead(e effect.Effect) bool {
	switch e.Step.Kind {
	case effect.Program:
		return e.Step.Reader && e.Manner != effect.Mentions
	case effect.Output, effect.Tool:
		return false
	}
	return true
}
