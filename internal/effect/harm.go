package effect

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// Endanger records that the step may damage something other than a local file, such as a database.
// The message says what, and safer is a sentence with a safer spelling, or empty.
func (s *Step) Endanger(harm program.Harm, message, safer string) {
	e := Effect{Harm: harm, Guess: true, Finding: reason.Finding{Message: message, Hint: safer}}
	switch harm {
	case program.Destroys:
		e.Op = Delete
	case program.Publishes:
		e.Op = Network
	case program.PrintsCredential, program.PrintsEnvironment:
		e.Op, e.Secret = Read, true
	case program.ChangesSystem:
		e.Op = Write
	case program.RunsDownload:
		e.Op = Run
	}
	s.Add(e)
}

// EndangerFile records that the step destroys some of what a file holds, such as a table, if there is such a file.
func (s *Step) EndangerFile(place Place, message, safer string) {
	if place.Exists || place.Path == "" {
		e := s.effectOn(place, Write, Edits)
		e.Harm, e.Guess, e.Finding = program.Destroys, true, reason.Finding{Message: message, Hint: safer}
		s.Add(e)
	}
}

// holdsAnywhere reports whether an effect means the same on another machine, whose files rocheck cannot see.
func (e Effect) holdsAnywhere() bool {
	return e.Harm != program.Harmless || e.Op == Network && e.Finding.Code == ""
}
