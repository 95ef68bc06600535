package awk

import "strings"

const (
	digits    = "0123456789"
	lowercase = "abcdefghijklmnopqrstuvwxyz"
	wordBytes = lowercase + digits + "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"
)

// skipBlanks takes a line continuation only after a blank, where it cannot join two tokens.
func (s *scanner) skipBlanks() {
	for s.Skip(" \t") != "" {
		s.Take("\\\n")
	}
}

func (s *scanner) line() string {
	line, _, _ := strings.Cut(s.Rest, "\n")
	return line
}

func (s *scanner) comment() {
	line := s.line()
	s.Rest = s.Rest[len(line):]
	if strings.HasSuffix(line, `\`) || strings.Contains(line, "\r") {
		s.Unproved("has a comment that awks may end in different places")
	}
}

// number refuses a name that touches a number, since awks split 0x1f and 1e differently.
func (s *scanner) number() {
	s.Skip(digits + ".")
	if suffix := s.Skip(wordBytes); suffix != "" && !isExponent(suffix) {
		s.Unproved("has " + suffix + " joined to a number")
	}
	s.position = afterValue
}

func isExponent(suffix string) bool {
	return strings.EqualFold(strings.TrimRight(suffix, digits), "e")
}

func (s *scanner) quoted() {
	line := s.line()
	for i := 1; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '"':
			s.Rest, s.position = s.Rest[i+1:], afterValue
			return
		}
	}
	s.Unproved("has a string that does not end on its line")
}

func (s *scanner) slash() {
	s.Rest = s.Rest[1:]
	if s.position == beforeValue {
		s.pattern()
		return
	}
	// gawk may start a regular expression at /=, even after a value. If no later slash ends it, that reading is a
	// syntax error and nothing runs.
	if (s.position == disputed || strings.HasPrefix(s.Rest, "=")) && strings.Contains(s.Rest, "/") {
		s.Unproved("has a / that may divide or start a regular expression")
	}
	s.position = beforeValue
}

// pattern consumes a regular expression, up to its closing slash.
func (s *scanner) pattern() {
	line := s.line()
	for i, width := 0, 1; i < len(line) && width > 0; i += width {
		switch line[i] {
		case '/':
			s.Rest, s.position = s.Rest[i+1:], disputed
			return
		case '\\':
			width = 2
		case '[':
			width = bracket(line, i)
		default:
			width = 1
		}
	}
	s.Unproved(`has a regular expression that awks may end in different places: write a / in brackets as \/`)
}

// bracket returns the length of the bracket expression at line[start], or 0 if awks may disagree on it.
//
// Some awks end the pattern at a slash inside brackets. That is safe as long as it leaves them an unclosed bracket,
// which does not compile. So the slash may not come after a ], or after a character that is given by its code.
func bracket(line string, start int) int {
	rest := strings.TrimPrefix(strings.TrimPrefix(line[start+1:], "^"), "]")
	for rest != "" {
		switch at := len(line) - len(rest); {
		case rest[0] == ']':
			return at - start + 1
		case rest[0] == '/' && (strings.Contains(line[start:at], "]") || hasCodeEscape(line[:at])):
			return 0
		case rest[0] == '\\':
			rest = rest[min(2, len(rest)):]
		case strings.HasPrefix(rest, "[."), strings.HasPrefix(rest, "[="):
			return 0
		case strings.HasPrefix(rest, "[:"):
			var closed bool
			if rest, closed = strings.CutPrefix(strings.TrimLeft(rest[2:], lowercase), ":]"); !closed {
				return 0
			}
		default:
			rest = rest[1:]
		}
	}
	return 0
}

// hasCodeEscape reports whether text may give a character by its code, as \134 and \x5c do.
func hasCodeEscape(text string) bool {
	for i := 1; i < len(text); i++ {
		if text[i-1] == '\\' && strings.IndexByte(digits+"xu", text[i]) >= 0 {
			return true
		}
	}
	return false
}
