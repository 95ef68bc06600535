package rules

import (
	"slices"
	"strings"
)

// A Pattern is a set of commands: those that have its parts in order, with any text between two parts.
type Pattern struct {
	Parts []string
	Open  bool // further arguments may follow
}

func everything() []Pattern {
	return []Pattern{{Parts: []string{"", ""}}}
}

func prefix(words string) Pattern {
	return Pattern{Parts: []string{words}, Open: true}
}

// wildcard reads text in which a star is any text. A last star that follows a space may also be nothing at all.
func wildcard(text string) Pattern {
	for strings.Contains(text, "**") {
		text = strings.ReplaceAll(text, "**", "*")
	}
	text, open := strings.CutSuffix(text, " *")
	return Pattern{Parts: strings.Split(text, "*"), Open: open}
}

// IsExact reports whether the set has one command.
func (p Pattern) IsExact() bool {
	return len(p.Parts) == 1 && !p.Open
}

// Matches reports whether a simple command is in the set.
func (p Pattern) Matches(command string) bool {
	last := len(p.Parts) - 1
	rest, ok := strings.CutPrefix(command, p.Parts[0])
	if !ok || last == 0 {
		return ok && (rest == "" || p.Open && rest[0] == ' ')
	}
	for _, part := range p.Parts[1:last] {
		if _, rest, ok = strings.Cut(rest, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, p.Parts[last]) || p.Open && strings.Contains(rest, p.Parts[last]+" ")
}

// Matches reports whether the rule applies to a simple command.
func (r *Rule) Matches(command string) bool {
	if r.matches != nil {
		return r.matches(command)
	}
	return slices.ContainsFunc(r.Patterns, func(p Pattern) bool { return p.Matches(command) })
}

// Covers reports whether the rule surely applies to every call that other does.
func (r *Rule) Covers(other *Rule) bool {
	switch {
	case r.Scope != other.Scope, r.IsForPowerShell() != other.IsForPowerShell():
		return false
	case r.matches != nil || other.matches != nil || other.Patterns == nil || other.otherTools:
		return r.Text == other.Text
	}
	const anyText = "\x00" // which only a wildcard matches
	return !slices.ContainsFunc(other.Patterns, func(p Pattern) bool {
		general := strings.Join(p.Parts, anyText)
		return !r.Matches(general) || p.Open && !r.Matches(general+" "+anyText)
	})
}
