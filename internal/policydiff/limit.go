package policydiff

import (
	"slices"

	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

// readLimits takes a new limit for one tightening, whatever it permits. The entries count once both sides have the limit.
func readLimits(table, other *tomldoc.Value) []statement {
	isLimit := func(v *tomldoc.Value) bool { return v != nil && (v.Kind != tomldoc.Bool || v.Text != "true") }
	var all []statement
	for _, v := range table.Items {
		if !isLimit(v) {
			continue
		}
		key := table.Key + "." + v.Key
		all = append(all, statement{key: key, does: "limits " + v.Key + " to " + spell(v), line: v.Line, sense: restricts})
		if !isLimit(other.Get(v.Key)) {
			continue
		}
		entries := list{permits, "permits %s under " + v.Key, words, nil}
		for _, item := range v.Items {
			all = append(all, entries.statement(key, item.Text, item.Line))
		}
		if v.Key == "tier" {
			for _, tier := range policy.Tiers()[:slices.Index(policy.Tiers(), lowerWords(v.Text))+1] {
				all = append(all, entries.statement(key, tier, v.Line))
			}
		}
	}
	return all
}
