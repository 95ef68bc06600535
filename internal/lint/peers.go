package lint

import (
	"slices"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/host/rules"
)

// peers are the rules that hold wherever those of a file do, and whose ranks can be compared with theirs.
type peers struct {
	entries     []*entry
	restricting []*entry                 // those of them that ask or deny
	index       rules.Index              // of the entries
	ranks       map[rules.Decision][]int // sorted
}

func (l *linter) peersOf(s *source) *peers {
	ranksPerFile := s.Agent == &agents.OpenCode || s.Agent == &agents.Gemini
	p := &peers{ranks: map[rules.Decision][]int{}}
	for _, other := range l.sources {
		wider := s.reach == local && (other.reach == committed || other.reach == personal)
		if other == s || wider && other.Agent == s.Agent && other.Rejected == nil && !ranksPerFile {
			p.entries = append(p.entries, other.entries...)
		}
	}
	all := make([]*rules.Rule, len(p.entries))
	for i, e := range p.entries {
		all[i], p.ranks[e.Decision] = e.Rule, append(p.ranks[e.Decision], e.Rank)
		if e.Decision != rules.Allow {
			p.restricting = append(p.restricting, e)
		}
	}
	for _, ranks := range p.ranks {
		slices.Sort(ranks)
	}
	p.index = rules.NewIndex(all)
	return p
}

// standBetween reports whether a rule with another decision than high's may win over low, and lose to high.
func (p *peers) standBetween(low, high *entry) bool {
	for decision, ranks := range p.ranks {
		if i, _ := slices.BinarySearch(ranks, low.Rank+1); decision != high.Decision && i < len(ranks) && ranks[i] < high.Rank {
			return true
		}
	}
	return false
}
