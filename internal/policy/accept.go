package policy

import (
	"strings"

	"github.com/rocheck/rocheck/internal/tomldoc"
)

// An Acceptance is a rule of an agent's that someone has reviewed, and that lint is not to fail on.
type Acceptance struct {
	Rule   string // as lint prints it
	Reason string
	File   string // the policy that has it
	Line   int
	Dir    string // only rules in files below it are accepted; "" for any
}

// acceptance reads an [[accept]] table.
func (d *decoder) acceptance(table *tomldoc.Value) Acceptance {
	d.table(table, tableKeys("accept")...)
	return Acceptance{
		Rule: strings.TrimSpace(d.required(table, "rule")), Reason: strings.Join(strings.Fields(d.required(table, "reason")), " "),
		File: d.layer.Path, Line: table.Line, Dir: d.layer.Dir,
	}
}

// Acceptances returns those that the file has, whether or not it is in force.
func (l *Layer) Acceptances() []Acceptance {
	return l.accepted
}

func acceptedRule(a Acceptance) string { return a.Rule }

func describeAcceptance(a Acceptance) string {
	return "accept the agent's rule " + a.Rule + ", which lint would report: " + a.Reason
}
