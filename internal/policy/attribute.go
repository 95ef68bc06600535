package policy

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/policyrule"
	"github.com/rocheck/rocheck/reason"
)

// Title names the layer in a sentence.
func (o Origin) Title() string {
	switch o {
	case Managed:
		return "your organisation's policy"
	case Project:
		return "the project's policy"
	case Superproject:
		return "the enclosing project's policy"
	case User:
	}
	return "your policy"
}

// OriginOf returns the highest layer that puts a rule into effect, or "". A rule is a key and one of its entries: "ask: git log".
func (p *Policy) OriginOf(rule string) Origin {
	key, entry := policyrule.Split(rule)
	for _, l := range p.Layers {
		if slices.Contains(p.entries(l, key), entry) {
			return l.Origin
		}
	}
	return ""
}

// entries returns what a layer has under a key, in the form in which it is matched.
func (p *Policy) entries(l *Layer, key string) []string {
	granted := p.granted[l]
	switch key {
	case "ask":
		return l.askReadings()
	case "deny":
		return each(l.denials(), func(d Denial) string { return string(d.Command) })
	case "secrets":
		return each(l.secretPatterns(p.root), func(pattern string) string { return strings.TrimRight(pattern, "/") })
	case "guard":
		return each(l.guard, className)
	case "tasks":
		return each(granted.permits.Tasks, taskText)
	case "grants":
		return each(granted.permits.Grants, grantName)
	case "read-tools":
		return granted.readTools
	case "scratch":
		return granted.scratch
	case "always":
		return spellOut(granted.always)
	}
	return nil
}

// Attribute returns findings with the layer of each one's rule. A message names any layer but the
// user's own. A hint that the limits would defeat is replaced.
func (p *Policy) Attribute(findings []reason.Finding) []reason.Finding {
	if p.Layers == nil {
		return findings
	}
	origins := map[string]Origin{"": ""}
	findings = slices.Clone(findings)
	for i := range findings {
		f := &findings[i]
		if f.Pack != "" && p.Limits.Refuse("packs", f.Pack) != nil {
			f.Hint = "the pack " + f.Pack + " would allow this, but your organisation's policy does not permit it"
		}
		origin, known := origins[f.Rule]
		if !known {
			origin = p.OriginOf(f.Rule)
			origins[f.Rule] = origin
		}
		if f.Layer != "" || origin == "" {
			continue
		}
		switch f.Layer = string(origin); {
		case origin == User:
		case f.Code == reason.PolicyAsk || f.Code == reason.PolicyDeny:
			_, claim, _ := strings.Cut(f.Message, " policy ")
			f.Message = origin.Title() + " " + claim
		default:
			f.Message += " (by " + origin.Title() + ")"
		}
	}
	return findings
}
