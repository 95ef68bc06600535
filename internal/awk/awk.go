// Package awk recognises the awk programs that only print.
//
// It does not parse. Everything that lets awk reach beyond its operands shows in the tokens: a few names, a pipe, a >
// after print and a < after getline. So the work lies in finding the same tokens as gawk, mawk, BWK awk and busybox do.
// A program that they may split in different ways does not pass.
package awk

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rocheck/rocheck/internal/scan"
	"github.com/rocheck/rocheck/reason"
)

// Check returns why program, which stands at span, may do more than print, if it may.
func Check(program string, span reason.Span) []reason.Finding {
	s := scanner{Cursor: scan.Cursor{Rest: program, Subject: "the awk program", Span: span}}
	return s.scan()
}

// An Output is a file that a program names for print.
type Output struct {
	Name    string
	Appends bool
}

// Describe is Check for a program that may also print to files whose names are plain strings.
func Describe(program string, span reason.Span) ([]Output, []reason.Finding) {
	s := scanner{Cursor: scan.Cursor{Rest: program, Subject: "the awk program", Span: span}, describing: true}
	findings := s.scan()
	return s.outputs, findings
}

func (s *scanner) scan() []reason.Finding {
	if !utf8.ValidString(s.Rest) {
		s.Unproved("is not valid UTF-8")
	}
	for s.skipBlanks(); s.More(); s.skipBlanks() {
		s.token()
	}
	for _, name := range s.called {
		if !slices.Contains(s.defined, name) {
			s.Unproved("calls the unknown function " + name)
		}
	}
	return s.Findings()
}

// A position says what a slash would be after the last token.
type position uint8

const (
	beforeValue position = iota // the start of a regular expression
	afterValue                  // a division
	disputed                    // it depends on the awk
)

type scanner struct {
	scan.Cursor

	position position
	last     string     // the last token, if it was a word
	open     []position // for each open parenthesis, the position after it closes

	printing   bool // within a print statement
	printDepth int  // how many parentheses were open when that statement began
	getting    bool // within a statement, after getline

	defined, called []string // functions that are not built in

	describing bool
	outputs    []Output
}

func (s *scanner) token() {
	last := s.last
	s.last = ""
	switch char := s.Rest[0]; {
	case char == '#':
		s.comment()
	case char == '"':
		s.quoted()
	case char == '/':
		s.slash()
	case char == '.' || strings.IndexByte(digits, char) >= 0:
		s.number()
	case strings.IndexByte(wordBytes, char) >= 0:
		s.word(last)
	case s.Take("("):
		s.openParenthesis(last)
	case s.Take(")"):
		s.closeParenthesis()
	case s.Take("\n"):
		// After a comma or an operator, the statement continues on the next line. To busybox, "in" is such an operator too.
		if s.position == afterValue && len(s.open) == 0 {
			s.endStatement()
		}
		s.position = beforeValue
	default:
		s.operator()
	}
}

func (s *scanner) endStatement() {
	s.printing, s.getting = false, false
}

func (s *scanner) openParenthesis(last string) {
	closed := afterValue
	if slices.Contains([]string{"if", "while", "for", "switch"}, last) {
		closed = disputed
	}
	s.open, s.position = append(s.open, closed), beforeValue
}

func (s *scanner) closeParenthesis() {
	if len(s.open) == 0 {
		s.Unproved("closes a parenthesis that is not open")
		return
	}
	s.open, s.position = s.open[:len(s.open)-1], s.open[len(s.open)-1]
}

func (s *scanner) operator() {
	s.position = beforeValue
	switch {
	case s.Take("||"), s.Take(">="):
	case s.Take("=="):
		s.comparedArgument()
	case s.Take("++"), s.Take("--"), s.Take("$"):
		s.position = disputed
	case s.Take("]"):
		s.position = afterValue
	case s.Take(";"), s.Take("}"):
		s.endStatement()
	case s.Take("|"):
		s.Refuse(reason.ScriptRuns, "runs a command through a pipe")
	case s.Take("@"):
		s.Refuse(reason.ScriptRuns, "may load code, or call a function by name, with @")
	case s.Take(">"):
		if s.printing && len(s.open) <= s.printDepth {
			s.redirection()
		}
	case s.Take("<"):
		if s.getting {
			s.Refuse(reason.ScriptReads, "reads a file with getline")
		}
	case strings.IndexByte("{[,+-*%^!=~?:&", s.Rest[0]) >= 0:
		s.Rest = s.Rest[1:]
	default:
		char, _ := utf8.DecodeRuneInString(s.Rest)
		s.Unproved("has a stray " + string(char))
	}
}

// comparedArgument consumes the end of FILENAME == ARGV[1], where ARGV is surely only read.
func (s *scanner) comparedArgument() {
	ahead := scanner{Cursor: scan.Cursor{Rest: s.Rest}}
	ahead.skipBlanks()
	if !ahead.Take("ARGV[") || ahead.Skip(digits) == "" || !ahead.Take("]") {
		return
	}
	ahead.skipBlanks()
	if rest := ahead.Rest; ahead.Take("{") || ahead.Take(")") || ahead.Take("&&") {
		s.Rest, s.position = rest, afterValue
	}
}

// redirection lets print write to the standard streams and /dev/null, if nothing is joined to their names.
func (s *scanner) redirection() {
	appends := s.describing && s.Take(">")
	s.skipBlanks()
	known := s.Take(`"/dev/stderr"`) || s.Take(`"/dev/stdout"`) || s.Take(`"/dev/null"`) || s.describing && s.output(appends)
	s.skipBlanks()
	if !known || s.Rest != "" && !strings.ContainsAny(s.Rest[:1], ";}\n") {
		s.Refuse(reason.ScriptWrites, "writes a file: after print, a > outside parentheses redirects")
	}
	s.position = afterValue
}

// output consumes the name of a file, if it is a string with no escape. To gawk, some names are sockets or descriptors.
func (s *scanner) output(appends bool) bool {
	rest, quoted := strings.CutPrefix(s.Rest, `"`)
	name, rest, closed := strings.Cut(rest, `"`)
	if !quoted || !closed || name == "" || name == "-" || strings.ContainsAny(name, "\\\n") || strings.HasPrefix(name, "/inet") || strings.HasPrefix(name, "/dev/") {
		return false
	}
	s.Rest, s.outputs = rest, append(s.outputs, Output{name, appends})
	return true
}
