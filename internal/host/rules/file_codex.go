package rules

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/shell"
)

// A starlark reads the part of that language in which Codex's rules are written:
// calls and assignments whose values are strings, lists and names.
type starlark struct {
	text      []byte
	at        int
	failed    bool
	variables map[string]starlarkValue
}

// A starlarkValue is a string, or else a list.
type starlarkValue struct {
	text  string
	items []starlarkValue
}

func (f *File) parseCodex() *Fault {
	s := &starlark{text: f.text, variables: map[string]starlarkValue{}}
	for s.skip(); s.at < len(s.text); s.skip() {
		start, line := s.at, f.lines.At(s.at)
		name := s.name()
		if s.take("=") {
			s.variables[name] = s.value(0)
		} else if arguments := s.arguments(); name == "prefix_rule" && !s.failed {
			rule, fault := prefixRule(arguments)
			if fault != "" {
				return &Fault{line, fault}
			}
			rule.Line, rule.start, rule.end = line, start, s.at
			f.Rules = append(f.Rules, rule)
		}
		if s.failed {
			return &Fault{f.lines.At(s.at), "this is not a call or an assignment of plain strings and lists, which is all that rocheck reads"}
		}
	}
	return nil
}

func prefixRule(arguments map[string]starlarkValue) (_ Rule, fault string) {
	decision := slices.Index([]string{"allow", "prompt", "forbidden"}, cmp.Or(arguments["decision"].text, "allow"))
	words := arguments["pattern"].items
	if decision < 0 || len(words) == 0 {
		return Rule{}, "prefix_rule needs a pattern, and its decision is allow, prompt or forbidden"
	}
	rule := Rule{Decision: Decision(decision), Rank: decision}
	commands, written := []string{""}, []string(nil)
	for _, word := range words {
		var choices []string
		for _, choice := range word.items {
			choices = append(choices, shell.Join(choice.text))
		}
		if word.items == nil {
			choices = []string{shell.Join(word.text)}
		}
		if len(commands)*len(choices) > mostPatterns {
			return Rule{}, "this pattern has too many alternatives for rocheck: split the rule"
		}
		commands, written = product(commands, choices, " "), append(written, strings.Join(choices, "|"))
	}
	for _, command := range commands {
		rule.Patterns = append(rule.Patterns, prefix(command[1:]))
	}
	rule.Text = "prefix_rule(" + strings.Join(written, " ") + ")"
	return rule, ""
}

// skip passes over white space and comments.
func (s *starlark) skip() {
	for {
		s.at = len(s.text) - len(bytes.TrimLeft(s.text[s.at:], " \t\r\n"))
		if !bytes.HasPrefix(s.text[s.at:], []byte("#")) {
			return
		}
		comment, _, _ := bytes.Cut(s.text[s.at:], []byte("\n"))
		s.at += len(comment)
	}
}

func (s *starlark) take(token string) bool {
	s.skip()
	found := bytes.HasPrefix(s.text[s.at:], []byte(token))
	if found {
		s.at += len(token)
	}
	return found
}

func (s *starlark) name() string {
	s.skip()
	start := s.at
	s.at = len(s.text) - len(bytes.TrimLeftFunc(s.text[start:], func(r rune) bool { return shell.IsName("_" + string(r)) }))
	return string(s.text[start:s.at])
}

// sequence calls item for each one in a list with commas, up to closing.
func (s *starlark) sequence(closing string, item func()) {
	for !s.failed && !s.take(closing) {
		if item(); !s.failed && !s.take(",") {
			s.failed = !s.take(closing)
			return
		}
	}
}

// arguments reads those of a call. Any without a name are those of prefix_rule, in its order.
func (s *starlark) arguments() map[string]starlarkValue {
	arguments := map[string]starlarkValue{}
	s.failed = s.failed || !s.take("(")
	s.sequence(")", func() {
		start := s.at
		name := s.name()
		if !s.take("=") {
			s.at, name = start, []string{"pattern", "decision", "other"}[min(len(arguments), 2)]
		}
		arguments[name] = s.value(0)
	})
	return arguments
}

func (s *starlark) value(depth int) (v starlarkValue) {
	const deepest = 4
	if depth < deepest && s.take("[") {
		s.sequence("]", func() { v.items = append(v.items, s.value(depth+1)) })
		return v
	}
	for _, opening := range []string{`"""`, `'''`, `"`, `'`, `r"`, `r'`} {
		if s.take(opening) {
			quote, raw := strings.CutPrefix(opening, "r")
			return starlarkValue{text: s.quoted(quote, raw)}
		}
	}
	v, known := s.variables[s.name()]
	s.failed = s.failed || !known
	return v
}

func (s *starlark) quoted(quote string, raw bool) string {
	start := s.at
	for ; s.at < len(s.text); s.at++ {
		if s.text[s.at] == '\\' && s.at+1 < len(s.text) {
			s.at++
		} else if bytes.HasPrefix(s.text[s.at:], []byte(quote)) {
			text := string(s.text[start:s.at])
			if s.at += len(quote); raw {
				return text
			}
			return strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`, `\n`, "\n", `\t`, "\t").Replace(text)
		}
	}
	s.at, s.failed = start, true
	return ""
}
