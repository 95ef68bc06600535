package text

import (
	"slices"
	"strings"
)

// Sets of ASCII characters, for [ConsistsOf].
const (
	Digits    = "0123456789"
	Lowercase = "abcdefghijklmnopqrstuvwxyz"
	Uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	Letters   = Lowercase + Uppercase
)

// ConsistsOf reports whether s has no characters but those of a set. The empty string has none.
func ConsistsOf(s, set string) bool {
	return strings.TrimLeft(s, set) == ""
}

// HasAnyPrefix reports whether s starts with one of the prefixes.
func HasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// IsDashed reports whether a program could take a word for a flag. A dash alone is an operand.
func IsDashed(word string) bool {
	return len(word) > 1 && word[0] == '-'
}

// FoldCase spells alike the words that differ only in letter case, even those with ſ and s.
func FoldCase(s string) string {
	return strings.ToLower(strings.ToUpper(s))
}

// IsOneOf reports whether word is among the words of a list, which white space separates. It allocates nothing.
func IsOneOf(word, list string) bool {
	if word == "" || strings.ContainsAny(word, " \t\n") {
		return false
	}
	for from := 0; ; {
		i := strings.Index(list[from:], word)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || list[start-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return true
		}
		from = start + 1
	}
}
