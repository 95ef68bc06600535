package world

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// An Answer is a truth value that may depend on the shell, the tool or the locale. Answers are ordered, so min is
// their "and" and max is their "or".
type Answer uint8

// The answers.
const (
	No Answer = iota
	Maybe
	Yes
)

// Known returns Yes or No.
func Known(truth bool) Answer {
	if truth {
		return Yes
	}
	return No
}

// Not returns the opposite answer.
func (a Answer) Not() Answer { return Yes - a }

// Escape returns the pattern that matches exactly text.
func Escape(text string) string {
	var b strings.Builder
	for i := range len(text) {
		if strings.IndexByte(`\*?[]{}`, text[i]) >= 0 {
			b.WriteByte('\\')
		}
		b.WriteByte(text[i])
	}
	return b.String()
}

// Match reports whether name matches a shell pattern. As in find -path, a slash or a leading dot is an ordinary
// character. A library would give the answer for one locale, but a proof needs to know whether all locales agree.
func Match(pattern, name string) Answer {
	if suffix := strings.TrimPrefix(pattern, "*"); !strings.ContainsAny(suffix, `\*?[`) && isASCII(suffix) {
		return Known(name == suffix || suffix != pattern && strings.HasSuffix(name, suffix))
	}
	answer := match(pattern, name)
	if answer == No && !isASCII(name) {
		// The shells of macOS convert names to composed Unicode before they match them.
		return min(Maybe, match(norm.NFC.String(pattern), norm.NFC.String(name)))
	}
	return answer
}

// match tracks, for each prefix of name, whether the pattern so far matches that prefix.
func match(pattern, name string) Answer {
	var buffer [maxNameBytes + 1]Answer
	reached := append(buffer[:0], make([]Answer, len(name)+1)...)
	reached[0] = Yes
	for pattern != "" {
		if pattern[0] == '*' {
			for i := range len(name) {
				reached[i+1] = max(reached[i+1], reached[i])
			}
			pattern = strings.TrimLeft(pattern, "*")
			continue
		}
		next, rest, ok := cutElement(pattern)
		if !ok {
			return min(Maybe, slices.Max(reached))
		}
		if !next.consume(reached, name) {
			return No
		}
		pattern = rest
	}
	return reached[len(name)]
}

// An element is the part of a pattern that matches one character.
type element struct {
	literal byte
	wild    bool
	set     string // the inside of brackets; empty for "?"
}

// cutElement splits the first element off a pattern. It fails on forms that shells and tools read differently.
func cutElement(pattern string) (first element, rest string, ok bool) {
	switch pattern[0] {
	case '?':
		return element{wild: true}, pattern[1:], true
	case '[':
		set, rest, closed := strings.Cut(pattern[1:], "]")
		if !closed {
			break
		}
		plain := strings.TrimLeft(set, "!^") != "" && !strings.ContainsAny(set, `[\`) && isASCII(set)
		return element{wild: true, set: set}, rest, plain
	case '\\':
		if pattern = pattern[1:]; pattern == "" {
			return element{}, "", false
		}
	}
	return element{literal: pattern[0]}, pattern[1:], true
}

// consume moves each match on by one character, and reports whether any is left.
func (e element) consume(reached []Answer, name string) (alive bool) {
	reached[len(name)] = No
	for i := len(name) - 1; i >= 0; i-- {
		before := reached[i]
		reached[i] = No
		switch {
		case before == No:
			continue
		case !e.wild:
			reached[i+1] = min(before, Known(name[i] == e.literal))
		case name[i] < utf8.RuneSelf:
			reached[i+1] = min(before, inSet(e.set, name[i]))
		default: // depending on the locale, it matches one byte or the whole character
			_, size := utf8.DecodeRuneInString(name[i:])
			reached[i+1], reached[i+size] = Maybe, max(Maybe, reached[i+size])
		}
		alive = alive || reached[i+1] != No
	}
	return alive
}

func inSet(set string, c byte) Answer {
	if set == "" {
		return Yes
	}
	negated := set[0] == '!' || set[0] == '^'
	if negated {
		set = set[1:]
	}
	answer := No
	for set != "" {
		if len(set) >= len("a-z") && set[1] == '-' {
			answer, set = max(answer, inRange(set[0], set[2], c)), set[3:]
		} else {
			answer, set = max(answer, Known(set[0] == c)), set[1:]
		}
	}
	if negated {
		return answer.Not()
	}
	return answer
}

// inRange reports whether c is in a range. It allows for locales that sort as aAbB or AaBb, where [a-c] includes B.
func inRange(low, high, c byte) Answer {
	spans := func(first, last byte) bool { return first <= low && low <= high && high <= last }
	switch {
	case spans('0', '9'):
		return Known(low <= c && c <= high)
	case !spans('a', 'z') && !spans('A', 'Z'):
		return Maybe
	case low <= c && c <= high:
		return Yes
	}
	const caseBit = 'a' - 'A'
	return min(Maybe, Known(low <= c^caseBit && c^caseBit <= high))
}
