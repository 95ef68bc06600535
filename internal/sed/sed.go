// Package sed recognises the sed scripts that only print, and finds the files that others name.
//
// It accepts a closed subset of the language on which GNU, BSD and busybox sed
// agree about where each command ends. A script that one of them rejects may
// pass, as long as none of them finds a command in it that does more than print.
package sed

import (
	"strings"
	"unicode/utf8"

	"github.com/rocheck/rocheck/internal/scan"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

const (
	blanks     = " \t"
	digits     = text.Digits
	lowercase  = text.Lowercase
	labelBytes = lowercase + digits + "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"
)

// bsdLineLimit is where BSD sed starts a new line, even within a comment or a text.
const bsdLineLimit = 2048

// Check returns why script, which stands at span, may do more than print, if it may.
// Braces need not balance, so each -e of a call is checked on its own.
func Check(script string, span reason.Span) []reason.Finding {
	return read(script, span, nil)
}

// A Script is what a script does besides printing.
type Script struct {
	Reads, Writes []string // the files of its r and w commands
	// OnlySubstitutes says that it has no command but s, and so drops no line.
	OnlySubstitutes bool
}

// Describe is like [Check], for a script that may read and write files. If it returns findings, it has stopped early.
func Describe(script string, span reason.Span) (Script, []reason.Finding) {
	described := Script{OnlySubstitutes: true}
	findings := read(script, span, &described)
	described.OnlySubstitutes = described.OnlySubstitutes && findings == nil
	return described, findings
}

func read(script string, span reason.Span, described *Script) []reason.Finding {
	s := scanner{Cursor: scan.Cursor{Rest: script, Subject: "the sed script", Span: span}, described: described}
	if !utf8.ValidString(script) {
		s.Unproved("is not valid UTF-8")
	}
	for line := range strings.Lines(script) {
		if len(line) >= bsdLineLimit {
			s.Unproved("has a line so long that BSD sed splits it")
		}
	}
	for s.skipSeparators(); s.More(); s.skipSeparators() {
		s.command()
	}
	return s.Findings()
}

type scanner struct {
	scan.Cursor

	// afterLabel says that BSD sed takes the rest of this line as part of a label.
	afterLabel bool

	described *Script // nil if the script may only print
}

// next consumes one character, which is empty at the end.
func (s *scanner) next() string {
	_, size := utf8.DecodeRuneInString(s.Rest)
	char := s.Rest[:size]
	s.Rest = s.Rest[size:]
	return char
}

func (s *scanner) skipSeparators() {
	if strings.Contains(s.Skip(blanks+";\n"), "\n") {
		s.afterLabel = false
	}
}

func (s *scanner) command() {
	s.addresses()
	name := s.next()
	if s.described != nil && name != "s" && name != "{" && name != "}" {
		s.described.OnlySubstitutes = false
	}
	switch name {
	case "{":
		return
	case "}", "=", "d", "D", "F", "g", "G", "h", "H", "n", "N", "p", "P", "x", "z":
	case "l", "q", "Q":
		s.Skip(blanks)
		s.Skip(digits)
	case ":", "b", "t", "T":
		s.Skip(blanks)
		s.Skip(labelBytes)
		s.afterLabel = true
	case "#":
		s.line()
	case "a", "i", "c":
		s.text()
	case "s":
		s.substitution()
	case "y":
		s.transliteration()
	case "w", "W":
		s.file(reason.ScriptWrites, "writes a file with "+name)
	case "r", "R":
		s.file(reason.ScriptReads, "reads a file with "+name)
	case "e":
		s.Refuse(reason.ScriptRuns, "runs a command with e")
	case "", "\n":
		s.Unproved("has an address with no command")
	default:
		s.Unproved("has the unknown command " + name)
	}
	s.Skip(blanks)
	if s.Rest != "" && !strings.ContainsAny(s.Rest[:1], ";}\n") {
		s.Unproved("has " + s.next() + " where a command should end")
	}
}

func (s *scanner) addresses() {
	s.address()
	if s.Take(",") {
		s.address()
	}
	s.Skip(blanks + "!")
}

func (s *scanner) address() {
	s.Skip(blanks)
	switch {
	case s.Take("/"):
		s.pattern('/')
		s.Skip("IM")
	case s.Take(`\`):
		s.pattern(s.delimiter())
		s.Skip("IM")
	default:
		s.Skip(digits + "$~+")
	}
	s.Skip(blanks)
}

func (s *scanner) substitution() {
	delimiter := s.delimiter()
	s.pattern(delimiter)
	s.plain(delimiter)
	s.Skip(blanks + digits + "gpiImM")
	switch {
	case s.Take("w"):
		s.file(reason.ScriptWrites, "writes a file with the w flag of s")
	case s.Take("e"):
		s.Refuse(reason.ScriptRuns, "runs the result with the e flag of s")
	}
}

// file consumes the name of a file that is read or written, which is the rest of the line.
func (s *scanner) file(code reason.Code, does string) {
	if s.described == nil {
		s.Refuse(code, does)
		return
	}
	s.Skip(blanks)
	switch name := s.line(); {
	// BSD sed trims the name, and after a label finds commands on the next line only.
	case name == "", name != strings.TrimRight(name, blanks), s.afterLabel:
		s.Refuse(code, does)
	case code == reason.ScriptReads:
		s.described.Reads = append(s.described.Reads, name)
	default:
		s.described.Writes = append(s.described.Writes, name)
	}
}

func (s *scanner) transliteration() {
	delimiter := s.delimiter()
	if strings.Contains(s.plain(delimiter)+s.plain(delimiter), "[") {
		s.Unproved("has [ in a y command, where some seds start a bracket expression")
	}
}

// text consumes what a, i and c print: the rest of the line, or the line after a backslash.
func (s *scanner) text() {
	s.Skip(blanks)
	if s.Take("\\\n") && s.afterLabel {
		s.Unproved("continues a line after a label, so BSD sed takes the next for a command")
	}
	if strings.Trim(s.line(), blanks+`\`) == "" {
		s.Unproved("has an a, i or c command with no text")
	}
}

// line consumes a comment or a text, up to the newline.
func (s *scanner) line() string {
	line, _, _ := strings.Cut(s.Rest, "\n")
	s.Rest = s.Rest[len(line):]
	if strings.HasSuffix(line, `\`) || strings.Contains(line, "\r") {
		s.Unproved("has a comment or text that seds end in different places")
	}
	return line
}
