package rules

import (
	"iter"
	"slices"
)

// An Index finds the rules that cover a rule, without trying them all. Only one with the same text can, or
// one with a pattern whose text before any wildcard is also the start of the rule's commands.
type Index struct {
	rules           []*Rule
	byText, byStart map[string][]int // positions in rules, rising
	lengths         []int            // of the keys of byStart, rising
}

// NewIndex returns the index of a list of rules.
func NewIndex(rules []*Rule) Index {
	x := Index{rules: rules, byText: map[string][]int{}, byStart: map[string][]int{}}
	for i, rule := range rules {
		x.byText[rule.Text] = append(x.byText[rule.Text], i)
		for _, p := range rule.Patterns {
			start := p.Parts[0]
			x.byStart[start], x.lengths = append(x.byStart[start], i), append(x.lengths, len(start))
		}
	}
	slices.Sort(x.lengths)
	x.lengths = slices.Compact(x.lengths)
	return x
}

// Covering yields the positions in the list of the rules that cover a rule, in order.
func (x Index) Covering(rule *Rule) iter.Seq[int] {
	return func(yield func(int) bool) {
		lists := x.candidates(rule)
		for i := leastFrom(lists, 0); i >= 0; i = leastFrom(lists, i+1) {
			if x.rules[i].Covers(rule) && !yield(i) {
				return
			}
		}
	}
}

func (x Index) candidates(rule *Rule) [][]int {
	lists := [][]int{x.byText[rule.Text]}
	if len(rule.Patterns) == 0 {
		return lists
	}
	start := rule.Patterns[0].Parts[0]
	for _, length := range x.lengths {
		if length > len(start) {
			break
		}
		if list := x.byStart[start[:length]]; list != nil {
			lists = append(lists, list)
		}
	}
	return lists
}

// leastFrom drops the numbers below from off rising lists, and returns the least that is left, or else -1.
func leastFrom(lists [][]int, from int) int {
	least := -1
	for i, list := range lists {
		for len(list) > 0 && list[0] < from {
			list = list[1:]
		}
		if lists[i] = list; len(list) > 0 && (least < 0 || list[0] < least) {
			least = list[0]
		}
	}
	return least
}
