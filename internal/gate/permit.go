package gate

import (
	"context"
	"strings"

	"github.com/rocheck/rocheck/analyzer"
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
	outcome := Outcome{Action: Allow, By: ByGrant, Reason: "your policy has " + strings.Join(names, " and "), Verdict: c.verdict, used: used}
	if used.Tasks != nil {
		outcome.By = ByTask
	}
	return outcome
}

// IsPermit reports whether the decider is a task or a grant.
func (d Decider) IsPermit() bool {
	return d == ByTask || d == ByGrant
}

// missingPermit returns the one task or grant that would let a call pass, if there is one.
// It returns none while the project's policy awaits trust, since that policy may already have the
// entry. Nor does it return one that the organisation's limits forbid.
func (c *examined) missingPermit(outcome Outcome) judge.Permits {
	if outcome.Action != Silent || outcome.By != ByAnalyzer || c.call.Kind != Shell || c.call.Planning || c.line == nil || c.Policy.AwaitsTrust() {
		return judge.Permits{}
	}
	settings := c.settings()
	missing, _ := within(c.line.Deadline, func() judge.Permits { // a failure gives none
		missing, _ := judge.Missing(c.line, c.Policy.Permits, settings)
		return missing
	})
	if !c.Policy.Limits.Admit(missing) {
		return judge.Permits{}
	}
	return missing
}

// missing words that as a hint for a person, or returns "".
func (c *examined) missing(outcome Outcome) string {
	lines := c.missingPermit(outcome).Lines()
	if lines == nil {
		return ""
	}
	return "to let this pass, add to your policy: " + lines[0]
}

// withHint puts that hint in the notice, which the agent does not read. A user with no task or grant gets none from the hook.
func (g *Gate) withHint(c *examined, outcome Outcome) Outcome {
	if outcome.Action == Silent && outcome.Notice == "" && g.hasPermits() {
		outcome.Notice = c.missing(outcome)
	}
	return outcome
}

// Foresee tells a person about a shell call that is not a proved read: that tasks and grants would let
// it pass, or else which one more would, or which flag keeps a task from doing so.
// It returns "" where there is nothing to tell.
func (g *Gate) Foresee(ctx context.Context, call ToolCall) string {
	c := &examined{Gate: g, call: call, req: g.request(call)}
	c.take(g.Policy.Conclude(analyzer.Analyze(ctx, c.req)))
	outcome := c.decide()
	if outcome.By.IsPermit() {
		return "the hook would allow it: " + outcome.Reason
	}
	if hint := c.missing(outcome); hint != "" {
		return "hint: " + hint
	}
	if outcome.By == ByAnalyzer && g.hasPermits() {
		if task, words := judge.Swapping(c.line, g.Policy.Permits.Tasks, c.settings()); words != "" {
			return "hint: the task " + task.Text + " does not cover " + words + ", which may swap in other code"
		}
	}
	return ""
}
