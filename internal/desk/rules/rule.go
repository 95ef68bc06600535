// Package rules keeps the user's rules, in one TOML file that both the desk and
// a person may edit.
package rules

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// These keep the rules within what a small model can be asked about.
const (
	maxRules  = 200
	maxLength = 300
)

// An Action is what a rule asks for.
type Action string

// The actions.
const (
	Ask   Action = "ask"
	Allow Action = "allow"
)

var errThen = errors.New(`"then" must be "ask" or "allow"`)

// A Rule says what to do with some calls. It has either When or Tool.
type Rule struct {
	When string `json:"when,omitempty"` // in plain language, which takes a model to match
	Tool string `json:"tool,omitempty"` // a tool's exact name
	Then Action `json:"then"`
}

// ID follows from what the rule says, so that an edit made on a stale page finds nothing to overwrite.
func (r Rule) ID() string {
	hash := fnv.New64a()
	fmt.Fprintf(hash, "%q %q %q", r.When, r.Tool, r.Then)
	return fmt.Sprintf("%016x", hash.Sum64())
}

// SameSubject reports whether two rules are about the same calls, whatever they ask for.
func (r Rule) SameSubject(other Rule) bool {
	return r.Tool == other.Tool && strings.EqualFold(r.When, other.When)
}

// Overruled reports whether the rule allows what one of others asks first about.
func (r Rule) Overruled(others []Rule) bool {
	return r.Then == Allow && slices.ContainsFunc(others, func(other Rule) bool { return other.Then == Ask && r.SameSubject(other) })
}

// String names the rule for a person.
func (r Rule) String() string {
	if r.Tool != "" {
		return "“use " + r.Tool + "”"
	}
	return "“" + r.When + "”"
}

// Clean returns the rule on one line, or what is wrong with it.
func (r Rule) Clean() (Rule, error) {
	r.When, r.Tool = strings.Join(strings.Fields(r.When), " "), strings.TrimSpace(r.Tool)
	r.Then = Action(strings.ToLower(strings.TrimSpace(string(r.Then))))
	switch subject := r.When + r.Tool; {
	case subject == "":
		return r, errors.New(`a rule needs a "when" in plain language, or the exact name of a "tool"`)
	case r.When != "" && r.Tool != "":
		return r, errors.New(`a rule has a "when" or a "tool", not both`)
	case strings.ContainsAny(r.Tool, "*?") || strings.ContainsFunc(r.Tool, unicode.IsSpace):
		return r, fmt.Errorf("%q is not the exact name of one tool", r.Tool)
	case utf8.RuneCountInString(subject) > maxLength:
		return r, fmt.Errorf("the rule is longer than the limit of %d characters", maxLength)
	case !utf8.ValidString(subject) || strings.ContainsFunc(subject, isHidden):
		return r, fmt.Errorf("%+q has a character that cannot be shown", subject)
	case r.Then != Ask && r.Then != Allow:
		return r, fmt.Errorf("%w, not %q", errThen, r.Then)
	}
	return r, nil
}

// isHidden reports whether a model could read more into r than a person sees.
// Some scripts cannot be written without the two joiners.
func isHidden(r rune) bool {
	return !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r)
}
