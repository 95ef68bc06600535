package policydiff

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/host/rules"
)

// compareRules takes a rule that allows for a permission, and one that asks or denies for a restriction.
func (c *change) compareRules(old, now []rules.Rule) {
	if len(old) > mostEntries || len(now) > mostEntries {
		c.add(1, "file", Loosening, "has more than the limit of %d rules, which are not compared", mostEntries)
		return
	}
	before, after := byName(old), byName(now)
	for _, r := range old {
		if after[nameOf(r)] != nil || r.Decision != rules.Allow && stillHolds(r, now) {
			continue
		}
		c.add(c.lineOfRemoved(r, now), "rule", loosensIf(r.Decision != rules.Allow), "no longer %s", nameOf(r))
	}
	for _, r := range now {
		heldBefore := func(wide rules.Rule) bool { return wide.Decision == rules.Allow && wide.Covers(&r) }
		beaten := slices.IndexFunc(now, func(strict rules.Rule) bool {
			return overrides(&r, &strict) && before[nameOf(strict)] != nil && !overrides(before[nameOf(r)], before[nameOf(strict)])
		})
		switch {
		case beaten >= 0:
			c.add(r.Line, "rule", Loosening, "now %s, which may override the rule that %s", nameOf(r), nameOf(now[beaten]))
		case before[nameOf(r)] != nil:
		case r.Decision == rules.Allow && slices.ContainsFunc(old, heldBefore):
			c.add(r.Line, "rule", Tightening, "still %s", nameOf(r))
		default:
			c.add(r.Line, "rule", loosensIf(r.Decision == rules.Allow), "now %s", nameOf(r))
		}
	}
}

// stillHolds reports whether another rule restricts all that r did, with no looser one to beat it.
func stillHolds(r rules.Rule, now []rules.Rule) bool {
	highest := -1
	for _, loose := range now {
		if loose.Decision < r.Decision && mayOverlap(loose.Text, r.Text) {
			highest = max(highest, loose.Rank)
		}
	}
	return slices.ContainsFunc(now, func(wide rules.Rule) bool {
		return wide.Decision >= r.Decision && wide.Rank > highest && wide.Covers(&r)
	})
}

// nameOf says what a rule does, in words that tell it from every other.
func nameOf(r rules.Rule) string {
	name := [...]string{rules.Allow: "allows ", rules.Ask: "asks before ", rules.Deny: "denies "}[r.Decision] + r.Text
	if r.Scope != "" {
		name += " for " + r.Scope
	}
	return name
}

func byName(all []rules.Rule) map[string]*rules.Rule {
	index := map[string]*rules.Rule{}
	for i, r := range all {
		index[nameOf(r)] = &all[i]
	}
	return index
}

// lineOfRemoved returns where the list is that a rule was in.
func (c *change) lineOfRemoved(r rules.Rule, now []rules.Rule) int {
	if !c.now.Exists {
		return r.Line
	}
	if i := slices.IndexFunc(now, func(other rules.Rule) bool { return other.Decision == r.Decision }); i >= 0 {
		return now[i].Line
	}
	return 1
}

// overrides reports whether a rule, which may be nil, can beat a stricter one. That
// happens where the last rule wins, as in OpenCode, and where a subagent has rules of its own.
func overrides(loose, strict *rules.Rule) bool {
	if loose == nil || loose.Decision >= strict.Decision {
		return false
	}
	wins := loose.Scope == strict.Scope && loose.Rank > strict.Rank || loose.Scope != "" && strict.Scope == ""
	return wins && mayOverlap(loose.Text, strict.Text)
}

// mayOverlap compares two rules as far as the first wildcard in either.
func mayOverlap(a, b string) bool {
	start := func(text string) string { return strings.TrimRight(text[:strings.IndexAny(text+"*", "*?")], " )") }
	return strings.HasPrefix(start(a), start(b)) || strings.HasPrefix(start(b), start(a))
}
