package effect

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/reason"
)

// Gap stands in an outline for a part that is not known until the command runs.
const Gap = "\x00"

type outlined struct {
	script *reason.Span
	word   reason.Span
}

// SetOutline stores all the known parts of a partly unknown word. The word's argument keeps only the known beginning.
func (l *Line) SetOutline(script *reason.Span, word reason.Span, outline string) {
	if l.outlines == nil {
		l.outlines = map[outlined]string{}
	}
	l.outlines[outlined{script, word}] = outline
}

// Outline returns the text of one of the step's words, or of its end, with a [Gap] for each unknown part.
func (s *Step) Outline(word allowlist.Arg) string {
	if !word.Unknown {
		return word.Text
	}
	_, after, _ := strings.Cut(s.line.outlines[outlined{s.Script, word.Span}], word.Text+Gap)
	return word.Text + Gap + after
}

// AddLikely keeps a guess at a word that is not known, or "" where there is none. The walk may meet one word with several values.
func (l *Line) AddLikely(script *reason.Span, word reason.Span, text string) {
	if l.likely == nil {
		l.likely = map[outlined][]string{}
	}
	if key := (outlined{script, word}); !slices.Contains(l.likely[key], text) {
		l.likely[key] = append(l.likely[key], text)
	}
}

// Likely returns the guesses at one of the step's words, or nil unless each of its values has one.
func (s *Step) Likely(word allowlist.Arg) []string {
	if texts := s.line.likely[outlined{s.Script, word.Span}]; !slices.Contains(texts, "") {
		return texts
	}
	return nil
}
