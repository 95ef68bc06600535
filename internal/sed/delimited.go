package sed

import "strings"

// delimiters are the characters that pass as the delimiter of a pattern. None of them has a special meaning in
// the search for the pattern's end.
const delimiters = `/|#,:;@!%~_-+=.*?&$^'"<>(){}` + "`"

func (s *scanner) delimiter() byte {
	char := s.next()
	if char == "" || !strings.Contains(delimiters, char) {
		s.Unproved("has a delimiter that is not plain punctuation")
		return 0
	}
	return char[0]
}

// plain consumes and returns text up to the delimiter, in which brackets mean nothing.
func (s *scanner) plain(delimiter byte) string {
	return s.consume(find(s.Rest, delimiter, func(string) int { return 1 }))
}

// pattern consumes a regular expression. A delimiter inside brackets does not end it.
func (s *scanner) pattern(delimiter byte) {
	end := find(s.Rest, delimiter, posixBracket)
	if end >= 0 && end != find(s.Rest, delimiter, busyboxBracket) {
		s.Unproved("has a pattern that busybox ends elsewhere: use another delimiter")
	}
	s.consume(end)
}

func (s *scanner) consume(end int) string {
	if end < 0 || strings.Contains(s.Rest[:end], "\n") {
		s.Unproved("has a pattern or replacement that does not end on its line")
		return ""
	}
	text := s.Rest[:end]
	s.Rest = s.Rest[end+1:]
	return text
}

// find returns the index of the first delimiter outside escapes and brackets, or -1. bracket returns the length of the
// bracket expression that its argument starts with, or 0 if that is broken.
func find(text string, delimiter byte, bracket func(string) int) int {
	for i, width := 0, 1; i < len(text) && width > 0; i += width {
		switch text[i] {
		case delimiter:
			return i
		case '\\':
			width = 2
		case '[':
			width = bracket(text[i:])
		default:
			width = 1
		}
	}
	return -1
}

// members returns the index past the opening of a bracket expression: [, [^, [] or [^].
func members(text string) int {
	return len(text) - len(strings.TrimPrefix(strings.TrimPrefix(text[1:], "^"), "]"))
}

// busyboxBracket ends at the first ], even that of a class such as [:alpha:].
func busyboxBracket(text string) int {
	start := members(text)
	if end := strings.IndexByte(text[start:], ']'); end >= 0 {
		return start + end + 1
	}
	return 0
}

func posixBracket(text string) int {
	for rest := text[members(text):]; rest != ""; {
		switch {
		case rest[0] == ']':
			return len(text) - len(rest) + 1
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
