package effect

import (
	"time"

	"github.com/rocheck/rocheck/reason"
)

// maxEffects bounds the effects of one line. One unknown effect stands for any beyond it.
const maxEffects = 20_000

// maxPath bounds a path that is followed, as Linux does. One that comes from a file, such as a patch, may have any length.
const maxPath = 4096

// BrokeOff reports whether the line lacks effects that may do harm, because there were too many, or the time or the steps ran out.
func (l *Line) BrokeOff() bool { return l.brokeOff }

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
	l.brokeOff = true
}
