package sh

import (
	"strings"

	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// rangesIn returns the spans of words such as "${n},+2p". As a sed script, such a word only selects
// lines, whatever its numbers are.
func rangesIn(words []shell.Word, s state) []reason.Span {
	var ranges []reason.Span
	for i, word := range words {
		if len(word.Parts) > 1 && !isBraced(words, i) && isRange(word, s) {
			ranges = append(ranges, word.Span)
		}
	}
	return ranges
}

// isBraced reports whether a word is one of several that came from a brace expansion. Such words share a span.
func isBraced(words []shell.Word, i int) bool {
	return i > 0 && words[i-1].Span == words[i].Span || i+1 < len(words) && words[i+1].Span == words[i].Span
}

func isRange(word shell.Word, s state) bool {
	var shape strings.Builder
	for _, part := range word.Parts {
		switch part := part.(type) {
		case shell.Text:
			shape.WriteString(part.Value)
		case *shell.Arithmetic:
			shape.WriteByte('1')
		case shell.Variable:
			// At the start of the word, a value that holds only signs could make a flag.
			v := s.vars[part.Name]
			if part.Op != shell.Plain || v.Widened() != stream.Numeric || !v.Whole && strings.Trim(shape.String(), "1") == "" {
				return false
			}
			shape.WriteByte('1')
		default:
			return false
		}
	}
	return text.ConsistsOf(shape.String(), text.Digits+",+$;pq") && strings.ContainsAny(shape.String(), "pq")
}
