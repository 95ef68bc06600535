package effect

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/reason"
)

// A Setting is a variable that the line hands to a program: by NAME=value in front of it, by env, or by export.
type Setting struct {
	Name     string
	Value    allowlist.Arg // whose span is that of the whole NAME=value
	Harmless bool          // a proved read may be given it
}

// Finding is why a setting that is not harmless asks.
func (s Setting) Finding() reason.Finding {
	return reason.UnsafeAssignment.At(s.Value.Span, "this value of %s is not known to be harmless to the program", s.Name)
}

// ObjectTo records an effect for each of the settings that is not harmless.
func (s *Step) ObjectTo(settings []Setting) {
	for _, setting := range settings {
		if !setting.Harmless {
			s.Object(setting.Finding())
		}
	}
}

// Setting returns the setting that an effect objects to, if there is one. The effect's step is then the export, or the
// command that the setting stands in front of.
func (e Effect) Setting() (Setting, bool) {
	for _, setting := range slices.Backward(e.Step.Settings) {
		found := setting.Finding()
		if found.Span = e.Span; found == e.Finding && (e.Step.Script != nil || e.Span == setting.Value.Span) {
			return setting, true
		}
	}
	return Setting{}, false
}
