package judge

import (
	"path"
	"slices"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// This file tells where a grant could lose unsaved work. Any step of the line may fail or be
// skipped, so a commit or a stash on it saves nothing, and a move may leave work in either place.

// holdsWork reports whether unsaved work may lie at or below a real path when an effect happens.
func (c *grantCheck) holdsWork(target string, when effect.Effect) bool {
	places := []string{target}
	for i := 0; i < len(places); i++ {
		if c.holdsWorkNow(places[i]) {
			return true
		}
		for _, arrival := range c.arrivals() {
			own := arrival.Step == when.Step && arrival.Source == when.Source
			switch {
			case !overlap(arrival.Target, places[i]), own && !c.isRefilled(arrival), slices.Contains(places, arrival.Source):
			case arrival.Source == "":
				return true
			default:
				places = append(places, arrival.Source)
			}
		}
	}
	return false
}

// holdsWorkNow is holdsWork before the line runs. Nothing in a temporary folder is work.
func (c *grantCheck) holdsWorkNow(target string) bool {
	if c.isTemporary(target) {
		return false
	}
	if c.search == nil {
		existing := 0
		for _, e := range c.line.Effects {
			if e.Changes() && e.Exists {
				existing++
			}
		}
		c.search = newWorkSearch(c.line.Steps[0], existing >= manyChanges)
		c.search.strict = true
	}
	found := c.search.below(target)
	return len(found.files) > 0 || found.more || found.unsure != nil
}

// arrivals returns the writes that may bring unsaved work to a place: moves, and those of a stash, which have no source.
func (c *grantCheck) arrivals() []effect.Effect {
	if c.arriving == nil {
		c.arriving = slices.DeleteFunc(slices.Clone(c.line.Effects), func(e effect.Effect) bool {
			unstashes := e.Step.Model == program.GitStashPop || e.Step.Model == program.GitStashApply
			return e.Manner != effect.Moves && (!unstashes || e.Manner != effect.Replaces)
		})
	}
	return c.arriving
}

// isRefilled reports whether a move may happen again with another file, and so replace what it has moved before.
func (c *grantCheck) isRefilled(move effect.Effect) bool {
	return move.Step.Unordered && slices.ContainsFunc(c.line.Effects, func(e effect.Effect) bool {
		return e.Op == effect.Write && e.Step != move.Step && e.Step.Unordered && overlap(e.Target, move.Source)
	})
}

// isDisposable reports whether what is put at a real path could be deleted there without a question.
func (c *grantCheck) isDisposable(file string) bool {
	if c.isTemporary(file) || isCache(c.line, file) {
		return true
	}
	if !slices.ContainsFunc(upward(c.line, file), func(above string) bool { return hasOutputName(c.line, above) }) {
		return false
	}
	changesRules := slices.ContainsFunc(c.line.Effects, func(e effect.Effect) bool { return e.Changes() && path.Base(e.Target) == ".gitignore" })
	return changesRules || c.line.MayIgnore(file)
}

// IsGenerated reports whether a real path is a cache or, given that git ignores it, build output.
func IsGenerated(line *effect.Line, file string, ignored bool) bool {
	return isCache(line, file) || isBuildOutput(line, file, func(string) bool { return ignored })
}

// overlap reports whether one of two real paths is the other, or lies in it. Some file systems ignore letter case.
func overlap(a, b string) bool {
	return world.MayHold(a, b) || world.MayHold(b, a)
}
