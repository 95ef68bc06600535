package effect

import (
	"cmp"
	"strings"
	"time"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/reason"
)

// maxEffects bounds the effects of one line. One unknown effect stands for any beyond it.
const maxEffects = 20_000

// These bound a path that is followed. One that comes from a file, such as a patch, may have any length.
const (
	maxPath  = 4096 // as in Linux
	maxDepth = 64   // each folder on the way may become an effect, with a path of its own to follow
)

// CanFollow reports whether a path is within the limits. If it is not, it records that.
func (s *Step) CanFollow(word allowlist.Arg) bool {
	if s.MustStop() || len(word.Text) > maxPath || strings.Count(word.Text, "/") > maxDepth {
		s.Doubt(word.Span, "this path is too long to follow")
		return false
	}
	return true
}

// Skip notes that a limit left out something which may do harm. The line still takes further effects.
func (l *Line) Skip(why reason.Finding) {
	l.skipped = cmp.Or(l.skipped, why)
}

// Skipped returns the first limit that left out something which may do harm, if any did.
func (l *Line) Skipped() (why reason.Finding, found bool) {
	return l.skipped, l.skipped.Code != ""
}

// MustStop reports whether further effects are of no use. A model whose work grows with a file's contents asks before each round.
func (s *Step) MustStop() bool {
	l := s.line
	if !l.brokeOff && time.Now().After(l.Deadline) {
		l.BreakOff(reason.TooComplex.At(reason.Span{}, "there was no time left to list all that the command would do"))
	}
	return l.brokeOff
}

// overflow takes the place of an effect for which the line has no room.
func (l *Line) overflow(e Effect) {
	tooMany := reason.TooComplex.At(reason.Span{}, "the command has more than %d effects", maxEffects)
	if e.Op == Read && !e.Secret {
		l.record(Effect{Step: l.Steps[0], Finding: tooMany})
	} else {
		l.BreakOff(tooMany)
	}
}

// BreakOff ends the line's effects with one that says why.
func (l *Line) BreakOff(why reason.Finding) {
	l.record(Effect{Step: l.Steps[0], Finding: why})
	l.Skip(why)
	l.brokeOff = true
}
