package rules

import (
	"slices"
	"strconv"
	"testing"
)

func TestIndexFindsWhatComparingEveryPairFinds(t *testing.T) {
	all := []*Rule{
		{Text: "Read"}, {Text: "Read"}, {Text: "Edit"},
		{Text: "either", Patterns: []Pattern{prefix("git"), prefix("git log"), prefix("ls")}},
		{Text: "scoped", Patterns: everything(), Scope: "plan"},
	}
	for _, text := range []string{"git log *", "*", "git", "git *", "git*", "g* log", "* log", "git log", "git log", "gitk", "git log -p", "ls", ""} {
		all = append(all, &Rule{Text: text, Patterns: []Pattern{wildcard(text)}})
	}
	index := NewIndex(all)
	for _, rule := range all {
		var want []int
		for i, other := range all {
			if other.Covers(rule) {
				want = append(want, i)
			}
		}
		if got := slices.Collect(index.Covering(rule)); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", rule.Text, got, want)
		}
	}
}

func TestIndexTriesNoRuleThatStartsOtherwise(t *testing.T) {
	var all []*Rule
	for i := 1000; i < 2000; i++ {
		text := "tool " + strconv.Itoa(i)
		all = append(all, &Rule{Text: text, Patterns: []Pattern{prefix(text)}})
	}
	if got := slices.Compact(slices.Concat(NewIndex(all).candidates(all[7])...)); !slices.Equal(got, []int{7}) {
		t.Errorf("got the candidates %v", got)
	}
}
