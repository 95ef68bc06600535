package effect

import (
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
