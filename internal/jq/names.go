package jq

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/reason"
)

// A signature identifies a function. To jq, f and f(x) are different functions.
type signature struct {
	name  string
	arity int
}

func (s *scanner) name() {
	name := s.Skip(nameBytes)
	if s.isKey() {
		return
	}
	switch name {
	case "then", "elif", "else", "and", "or", "as", "reduce", "foreach", "try", "catch", "label", "break", "true", "false", "null":
	case "if":
		s.enter(group{opener: name})
	case "end":
		s.leave("if")
	case "def":
		s.definition()
	case "import", "include", "module", "modulemeta":
		s.Refuse(reason.ScriptReads, "uses modules, with "+name)
	case "env":
		s.Refuse(reason.ScriptReveals, "reads the environment with env")
	default:
		s.function(name)
	}
}

// isKey reports whether the name just read is a key of an object, as in {env} or {env: 1}.
func (s *scanner) isKey() bool {
	rest := strings.TrimLeft(s.Rest, blanks)
	return s.inner().opener == "{" && (s.last == "" || s.last == ",") && strings.IndexAny(rest, ":,}") == 0
}

func (s *scanner) variable() {
	switch s.Skip(nameBytes) {
	case "":
		s.Unproved("has a $ that is not directly followed by a name")
	case "ENV":
		s.Refuse(reason.ScriptReveals, "reads the environment with $ENV")
	}
}

// function judges a call. If it has arguments, that happens only at their end, once they have been counted.
func (s *scanner) function(name string) {
	for s.Skip(blanks); s.Take("#"); s.Skip(blanks) {
		s.comment()
	}
	if s.Take("(") {
		s.enter(group{opener: "(", call: signature{name, 1}})
	} else {
		s.call(signature{name, 0})
	}
}

func (s *scanner) call(function signature) {
	defines := func(g group) bool { return slices.Contains(g.defined, function) }
	if !slices.Contains(pure, function.name) && !slices.Contains(s.furtherPure, function.name) && !slices.ContainsFunc(s.open, defines) {
		s.Unproved("calls the unknown function " + function.name)
	}
}

// definition consumes what follows def, up to the colon. It passes only where the
// function surely stays in scope to the next semicolon or the end of its group.
func (s *scanner) definition() {
	head, body, _ := strings.Cut(s.Rest, ":")
	names := strings.FieldsFunc(head, func(r rune) bool { return strings.ContainsRune(blanks+"(;)", r) })
	switch {
	case !slices.Contains([]string{"", "|", ";"}, s.last), slices.Contains([]string{"[", "{", "if"}, s.inner().opener):
		s.Unproved("defines a function within an expression")
		return
	case len(names) == 0 || strings.Trim(strings.Join(names, ""), nameBytes+"$") != "":
		s.Unproved("has a def with something other than names before its colon")
		return
	}
	s.inner().defined = append(s.inner().defined, signature{names[0], len(names) - 1})
	within := group{opener: "def"}
	for _, parameter := range names[1:] { // $f keeps its $, since not every jq makes it a function too
		within.defined = append(within.defined, signature{parameter, 0})
	}
	s.Rest = body
	s.enter(within)
}
