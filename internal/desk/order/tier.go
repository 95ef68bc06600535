package order

import (
	"fmt"

	"github.com/rocheck/rocheck/internal/judge"
)

// A Tier is how much a session may do without a card.
type Tier string

// The tiers.
const (
	AlwaysAsk Tier = "always-ask"
	ReadsOnly Tier = "reads-only"
	AllTools  Tier = "all-tools"
)

// A Setting is what the person has chosen for one session.
type Setting struct {
	Tier    Tier `json:"tier"`
	Deletes bool `json:"deletes"` // counts only at AllTools
}

// Validate reports a tier that does not exist.
func (s Setting) Validate() error {
	switch s.Tier {
	case AlwaysAsk, ReadsOnly, AllTools:
		return nil
	}
	return fmt.Errorf("unknown tier %q: use %s, %s or %s", s.Tier, AlwaysAsk, ReadsOnly, AllTools)
}

// objections tells why the setting does not approve a call that is not a proved read.
func (s Setting) objections(does judge.Summary) []string {
	var why []string
	for _, never := range does.Never {
		why = append(why, "No tier approves this: "+never+".")
	}
	switch {
	case len(why) > 0:
	case s.Tier != AllTools:
		why = append(why, "This session is at Reads only, and rocheck cannot prove that the call only reads inside the project.")
	case does.Deletes && !s.Deletes:
		why = append(why, "It deletes something, and Auto-approve deletes is off in this session.")
	}
	return why
}
