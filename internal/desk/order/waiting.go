package order

import (
	"context"
	"slices"

	"github.com/rocheck/rocheck/internal/desk/rules"
	"github.com/rocheck/rocheck/internal/desk/wire"
)

// This file judges a call again while its card waits, since tiers and rules may change meanwhile.

// Reconsider rules on a case that had an earlier ruling. It does not ask the reviewer again, who might change its mind.
func (c Case) Reconsider(earlier Ruling) Ruling {
	c.Rules, c.Reviewer = without(c.Rules, earlier.Cleared), nil
	return Decide(context.Background(), c)
}

// Offer returns the rule that Always allow may add: a plugin action's exact tool,
// or else the reviewer's proposal. It is nil where that rule would not spare the next card.
func (c Case) Offer(earlier Ruling) *rules.Rule {
	rule := rules.Rule{When: earlier.Proposal, Then: rules.Allow}
	if c.Kind == wire.Plugin {
		rule = c.toolRule(rules.Allow)
	} else if c.Reviewer == nil {
		return nil
	}
	rule, err := rule.Clean()
	if err != nil || slices.ContainsFunc(c.Rules, rule.SameSubject) || !c.MayBeSpared(earlier) {
		return nil
	}
	return &rule
}

// MayBeSpared reports whether the same call would run without a card, if an allow rule, a task or a grant covered it.
func (c Case) MayBeSpared(earlier Ruling) bool {
	if c.Reviewer == nil {
		earlier.Cleared = nil // nobody would clear them next time
	}
	c.AllowedBy = ByTask
	return c.Reconsider(earlier).Allow
}

func without(all, some []rules.Rule) []rules.Rule {
	return slices.DeleteFunc(slices.Clone(all), func(r rules.Rule) bool { return slices.Contains(some, r) })
}
