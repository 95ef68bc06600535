package query

import (
	"strings"
	"unicode"
)

// tokens cuts text into words, quoted strings, line ends and single signs. It leaves out comments and blanks.
func tokens(text, lineComment string) []string {
	var all []string
	for text != "" {
		size, keep := 1, true
		switch c := text[0]; {
		case strings.HasPrefix(text, lineComment):
			size, keep = strings.IndexByte(text+"\n", '\n'), false
		case strings.HasPrefix(text, "/*"):
			size, keep = through(text, "/*", "*/"), false
		case c == '\'' || c == '"' || c == '`':
			size = quoted(text)
		case c == '$' && dollarTag(text) != "":
			size = through(text, dollarTag(text), dollarTag(text))
		case isWordRune(rune(c)):
			size = len(text) - len(strings.TrimLeftFunc(text, isWordRune))
		case c != '\n' && unicode.IsSpace(rune(c)):
			keep = false
		}
		if keep {
			all = append(all, text[:size])
		}
		text = text[size:]
	}
	return all
}

func isWordRune(r rune) bool {
	return r == '_' || r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r)
}

func isString(token string) bool {
	return strings.IndexAny(token, "'\"`") == 0
}

// through returns the length of text up to the end of closing, or all of it.
func through(text, opening, closing string) int {
	_, after, _ := strings.Cut(text[len(opening):], closing)
	return len(text) - len(after)
}

// quoted returns the length of the string with which text starts. A doubled quote reads as two strings.
func quoted(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1
		}
	}
	return len(text)
}

// dollarTag returns the $TAG$ with which PostgreSQL opens a string, if text starts with one.
func dollarTag(text string) string {
	rest := strings.TrimLeftFunc(text[1:], isWordRune)
	if !strings.HasPrefix(rest, "$") {
		return ""
	}
	return text[:len(text)-len(rest)+1]
}
