package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// isFragment reports whether a rule matches nothing but pieces of the shell's syntax. Agents
// match the simple commands inside a loop, so only a whole loop can match as it stands.
func isFragment(rule *rules.Rule) bool {
	return !slices.ContainsFunc(rule.Patterns, func(p rules.Pattern) bool {
		first, _, ended := strings.Cut(strings.TrimLeft(p.Parts[0], " "), " ")
		switch {
		case !ended && len(p.Parts) > 1: // a wildcard is part of the first word
			return true
		case first == "", first == "EOF", first[0] == '#', strings.HasPrefix(first, "__NEW_LINE_"):
			return false
		case p.IsExact():
			_, parses := shell.Scan(p.Parts[0], "")
			return parses
		}
		return !text.IsOneOf(first, "for while until do done if then elif else fi case esac }")
	})
}

// mostCovering bounds the rules that one rule is weighed against, since a file may repeat a rule thousands of times.
const mostCovering = 16

// deadFinding says which other rule leaves a rule without effect, if one does.
func (e *entry) deadFinding() Finding {
	var found Finding
	peers, covering := e.source.peers, 0
	for i := range peers.index.Covering(e.Rule) {
		other := peers.entries[i]
		if other == e {
			continue
		}
		if covering++; covering > mostCovering {
			break
		}
		finding := e.coveredFinding(other)
		if finding.removable != nil {
			return finding
		}
		if found.Code == "" {
			found = finding
		}
	}
	return found
}

// coveredFinding returns the finding for a rule that other covers.
func (e *entry) coveredFinding(other *entry) Finding {
	place := fmt.Sprintf("line %d", other.Line)
	if other.source != e.source {
		place = fmt.Sprintf("%s:%d", other.source.name, other.Line)
	}
	finding := Finding{Code: reason.RuleShadowed, Severity: Note, Hint: "remove it"}
	if e.Decision == rules.Allow {
		finding.removable = e.Rule
	}
	switch {
	case other.Decision != e.Decision && other.Rank > e.Rank:
		finding.Message = fmt.Sprintf("%s has no effect, since the %s rule %s at %s wins", e.shown(), other.Decision, other.shown(), place)
	case other.Decision != e.Decision || e.source.peers.standBetween(other, e):
		return Finding{}
	case !e.Covers(other.Rule):
		if e.Decision != rules.Allow {
			return Finding{}
		}
		finding.Message = fmt.Sprintf("%s adds nothing to %s at %s", e.shown(), other.shown(), place)
		if other.finding.Severity == Error || other.finding.removable != nil {
			finding.Hint, finding.removable = "remove the wider rule instead, and keep this one", nil
			if e.finding.Code != "" { // the rule already has a more useful finding
				return Finding{}
			}
		}
	case other.source == e.source && other.position > e.position:
		return Finding{}
	default:
		finding.Code, finding.Message = reason.RuleDuplicate, fmt.Sprintf("%s repeats the rule at %s", e.shown(), place)
	}
	return finding
}
