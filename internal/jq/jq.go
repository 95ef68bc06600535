// Package jq recognises the jq filters that only transform their input.
//
// The language cannot write or run anything. What is left to rule out is the environment, modules, and any function
// that a later jq may add. All of those show in the names that a filter calls, so the filter is only scanned. It is
// not parsed with gojq, because linking that would make every hook call build gojq's library of functions. The
// tests use gojq as the referee.
package jq

import (
	"strings"
	"unicode/utf8"

	"github.com/rocheck/rocheck/internal/scan"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

const (
	blanks    = " \t\r\n"
	digits    = text.Digits
	nameBytes = digits + text.Letters + "_"
)

// Check returns why filter, which stands at span, may read more than its input, if it may.
// A malformed filter may pass, since jq runs none of it.
func Check(filter string, span reason.Span) []reason.Finding {
	return check(filter, span, nil)
}

func check(filter string, span reason.Span, furtherPure []string) []reason.Finding {
	s := scanner{Cursor: scan.Cursor{Rest: filter, Subject: "the jq filter", Span: span}, open: []group{{}}, furtherPure: furtherPure}
	for s.Skip(blanks); s.More(); s.Skip(blanks) {
		s.token()
	}
	if len(s.open) > 1 {
		s.Unproved("does not close its " + s.inner().opener)
	}
	return s.Findings()
}

type scanner struct {
	scan.Cursor
	furtherPure []string

	last    string  // the last token, which is empty at the start of a group
	entered bool    // the token being read opens a group
	open    []group // the whole filter, then each group that is open within it
}

// A group is a part of the filter that lies between brackets or keywords.
type group struct {
	opener  string
	call    signature   // the function whose arguments these are, if any
	defined []signature // the functions defined in it so far
}

func (s *scanner) inner() *group {
	return &s.open[len(s.open)-1]
}

func (s *scanner) token() {
	before := s.Rest
	switch first := s.Rest[:1]; {
	case s.Take("#"):
		s.comment()
		return
	case strings.Contains(digits, first):
		s.number()
	case strings.Contains(nameBytes, first):
		s.name()
	case s.Take("$"):
		s.variable()
	case s.Take(`"`):
		s.quoted()
	case s.Take(".."):
	case s.Take("."), s.Take("@"):
		s.label()
	default:
		s.punctuation()
	}
	if s.last = before[:len(before)-len(s.Rest)]; s.entered {
		s.last, s.entered = "", false
	}
}

func (s *scanner) comment() {
	line, rest, _ := strings.Cut(s.Rest, "\n")
	if s.Rest = rest; strings.HasSuffix(line, `\`) || strings.Contains(line, "\r") {
		s.Unproved("has a comment that versions of jq end in different places")
	}
}

// number consumes a number, and refuses a name that touches it. In 1.env, the point belongs to the number, so env is not a field.
func (s *scanner) number() {
	s.Skip(digits + ".")
	if suffix := s.Skip(nameBytes); suffix != "" && !strings.EqualFold(strings.TrimRight(suffix, digits), "e") {
		s.Unproved("has " + suffix + " joined to a number")
	}
}

// label consumes the name of a field or a format. A digit would start a number.
func (s *scanner) label() {
	if strings.TrimLeft(s.Rest, digits) == s.Rest {
		s.Skip(nameBytes)
	}
}

// quoted consumes a string up to its end, or to the next filter within it.
func (s *scanner) quoted() {
	for i := 0; i < len(s.Rest); i++ {
		switch {
		case s.Rest[i] == '"':
			s.Rest = s.Rest[i+1:]
			return
		case strings.HasPrefix(s.Rest[i:], `\(`):
			s.Rest = s.Rest[i+2:]
			s.enter(group{opener: `\(`})
			return
		case s.Rest[i] == '\\':
			i++
		}
	}
	s.Unproved("has a string that does not end")
}

func (s *scanner) punctuation() {
	_, size := utf8.DecodeRuneInString(s.Rest)
	char := s.Rest[:size]
	s.Rest = s.Rest[size:]
	switch inner := s.inner(); {
	case char == "(", char == "[", char == "{":
		s.enter(group{opener: char})
	case char == ")" && inner.opener == `\(`:
		s.leave(`\(`)
		s.quoted()
	case char == ")":
		s.leave("(")
	case char == "]":
		s.leave("[")
	case char == "}":
		s.leave("{")
	case char == ";" && inner.opener == "def":
		s.leave("def")
	case char == ";":
		inner.call.arity++
		inner.defined = nil
	case char == ":" && s.Take(":"):
		s.Refuse(reason.ScriptReads, "names a module with ::")
	case !strings.ContainsAny(char, "|,:=!<>+-*/%?"):
		s.Unproved("has a stray " + char)
	}
}

func (s *scanner) enter(g group) {
	s.open, s.entered = append(s.open, g), true
}

// leave closes the innermost group, which must have begun with opener.
func (s *scanner) leave(opener string) {
	closed := *s.inner()
	if closed.opener != opener {
		s.Unproved("closes a " + opener + " that is not open")
		return
	}
	if s.open = s.open[:len(s.open)-1]; closed.call.name != "" {
		s.call(closed.call)
	}
}
