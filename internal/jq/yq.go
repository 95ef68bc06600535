package jq

import (
	"strings"

	"github.com/rocheck/rocheck/reason"
)

// CheckYq is Check for an expression that either program named yq may be given.
// The one in Go has operators that read files and variables. It also disagrees with
// jq on where strings begin, so those operators are sought in the whole text.
func CheckYq(expression string, span reason.Span) []reason.Finding {
	for rest := expression; rest != ""; {
		start := strings.IndexAny(rest, nameBytes)
		if start < 0 {
			break
		}
		read := expression[:len(expression)-len(rest)+start]
		after := strings.TrimLeft(rest[start:], nameBytes)
		word := strings.ToLower(rest[start : len(rest)-len(after)])
		if rest = after; beginsField(read) && strings.TrimLeft(word, digits) == word {
			continue
		}
		switch {
		case strings.Contains(word, "env"):
			return []reason.Finding{reason.ScriptReveals.At(span, "the yq expression may read the environment with %s", word)}
		case strings.Contains(word, "load"):
			return []reason.Finding{reason.ScriptReads.At(span, "the yq expression may read a file with %s", word)}
		case strings.Contains(word, "eval"), strings.Contains(word, "system"):
			return []reason.Finding{reason.ScriptUnproved.At(span, "the yq expression may run more with %s", word)}
		}
	}
	return Check(expression, span)
}

// beginsField reports whether text ends in a point that is no part of a number or of "..".
func beginsField(text string) bool {
	before, found := strings.CutSuffix(text, ".")
	return found && strings.TrimRight(before, digits+".") == before
}
