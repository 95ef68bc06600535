package gate

import (
	"strings"

	"github.com/rocheck/rocheck/internal/judge"
)

// hasPermits reports whether the policy has a task or a grant.
func (g *Gate) hasPermits() bool {
	return g.Policy != nil && g.Policy.Permits.Any()
}

// cover returns the tasks and grants that let a call pass, if they do. An agent's own
// tools for editing are left to its own rules, which have a mode for them.
func (c *examined) cover() judge.Permits {
	if c.call.Kind != Shell || c.call.Planning || !c.hasPermits() {
		return judge.Permits{}
	}
	settings := c.settings()
	used, _ := within(c.line.Deadline, func() judge.Permits { // a failure covers nothing
		used, _ := judge.Covered(c.line, c.Policy.Permits, settings)
		return used
	})
	return used
}

// permitted is the allow for a line that these tasks and grants cover.
func (c *examined) permitted(used judge.Permits) Outcome {
	var names []string
	for _, task := range used.Tasks {
		names = append(names, "the task "+task.Text)
	}
	for _, grant := range used.Grants {
		names = append(names, "the grant "+string(grant))
	}
	outcome := Outcome{Action: Allow, By: ByGrant, Reason: "your policy has " + strings.Join(names, " and "), Verdict: c.verdict}
	if used.Tasks != nil {
		outcome.By = ByTask
	}
	return outcome
}

// IsPermit reports whether the decider is a task or a grant.
func (d Decider) IsPermit() bool {
	return d == ByTask || d == ByGrant
}
