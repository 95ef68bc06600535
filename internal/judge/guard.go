package judge

import (
	"cmp"
	"slices"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/policyrule"
	"github.com/rocheck/rocheck/reason"
)

// Guard returns what the classes prompt for, each finding once and in the order of the
// line's text. A finding's message names what is at stake. Its hint, if there is a safer
// spelling, is a sentence that starts with a capital: "To keep them: git stash".
func Guard(line *effect.Line, classes []Class, settings Settings) []reason.Finding {
	if line.Project == nil {
		return nil
	}
	var found []reason.Finding
	g := newGuarded(line, settings)
	for _, class := range classes {
		for _, finding := range append(class.find(g), class.findRemote(line)...) {
			finding = policyrule.Mark(finding, "guard", string(class))
			if !slices.ContainsFunc(found, func(f reason.Finding) bool { return policyrule.Mark(f, "guard", string(class)) == finding }) {
				found = append(found, finding)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b reason.Finding) int { return cmp.Compare(a.Start, b.Start) })
	return found
}

func (c Class) find(g *guarded) []reason.Finding {
	switch c {
	case Hidden:
		return hiddenDangers(g)
	case Secrets:
		return leakedSecrets(g)
	case Irreversible:
		return lostWork(g)
	case System:
		return changedControls(g)
	}
	return nil
}
