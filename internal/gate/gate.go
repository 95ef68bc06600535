// Package gate turns a verdict and effects into an outcome, which is what a host is
// told. Everything that lets more through than the analyzer proves is in its order of
// decision, and names itself in the outcome.
package gate

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/state"
	"github.com/rocheck/rocheck/reason"
)

// An Action is what the host is told. The zero value leaves the decision to it.
type Action string

// The actions.
const (
	Silent Action = ""
	Allow  Action = "allow"
	Force  Action = "prompt" // show the prompt even where the host would not
	Refuse Action = "refuse"
)

// A Decider is who settled an outcome.
type Decider string

// The deciders that need no desk.
const (
	ByDeny     Decider = "deny"
	ByPolicy   Decider = "policy" // it cannot be loaded, or its ask list or its read tools match
	ByHost     Decider = "host"   // ToolCall.DeferReason
	ByAlways   Decider = "always"
	BySwitch   Decider = "switch"
	ByAnalyzer Decider = "analyzer"
	ByScratch  Decider = "scratch"
	ByGuard    Decider = "guard"
	ByTask     Decider = order.ByTask // the line has a task, and maybe granted work too
	ByGrant    Decider = order.ByGrant
)

// String returns the outcome's name for people and reports: allow, ask, prompt or refuse.
func (a Action) String() string {
	return cmp.Or(string(a), "ask")
}

// An Outcome is the decision on one call.
type Outcome struct {
	Action  Action
	By      Decider
	Reason  string // for the person at a prompt, or for the agent after a refusal
	Notice  string // for the person, whatever the action
	Verdict analyzer.Verdict
	Causes  []reason.Finding // what the policy denies, or else what the guard prompts for
	Trouble error            // what failed in counting or logging, which changes no decision

	used judge.Permits // the tasks and grants that allow it
}

// A Gate decides the calls of one hook process.
type Gate struct {
	Env     environ.Env
	Profile analyzer.Profile
	Policy  *policy.Policy
	Version string // rocheck's, for the log

	// PolicyFiles stand in for the user's policy, if there are any.
	PolicyFiles []string
	// PolicyErr is why the user's policy could not be loaded. Nothing is then allowed.
	PolicyErr error

	Guard      bool // adds the class hidden to the policy's
	Desk       bool
	Unattended bool
}

// Decide settles a call, and counts and logs the outcome.
func (g *Gate) Decide(ctx context.Context, call ToolCall) Outcome {
	if call.Kind == Edit && !g.needsEffects() && !g.Unattended {
		// The hook sees edits only in case a policy has a use for them, so these leave no trace.
		return Outcome{By: ByAnalyzer, Reason: whyAsk(call, analyzer.Verdict{})}
	}
	c := g.examine(ctx, call)
	if call.Kind == Prompt {
		if g.Desk {
			g.consultDesk(ctx, c, Outcome{})
		}
		return Outcome{}
	}
	outcome := c.decide()
	switch {
	case outcome.Action == Refuse:
	case g.Desk && call.Session != state.ProbeSession:
		outcome = g.consultDesk(ctx, c, outcome)
	case g.Unattended:
		outcome = g.applyToolRules(ctx, c, outcome)
	}
	outcome = g.withHint(c, g.deliver(c, outcome))
	outcome.Trouble = c.record(outcome)
	return outcome
}

// Preview returns the outcome that Decide would give, and changes nothing. What
// would go to the desk is a prompt, since its tier and rules are the desk's own.
func (g *Gate) Preview(ctx context.Context, call ToolCall) Outcome {
	c := g.examine(ctx, call)
	return g.withHint(c, g.preview(c))
}

// PreviewAll is Preview, with the switch taken to be on, for shell calls that
// differ only in their commands and in what the host's rules make of those.
func (g *Gate) PreviewAll(ctx context.Context, calls []ToolCall) []Outcome {
	outcomes := make([]Outcome, len(calls))
	for i, c := range g.examineAll(ctx, calls) {
		if c.guarded != nil { // it has waited for the others
			c.guarded.Deadline = time.Now().Add(launch.MaxTime)
		}
		outcomes[i] = g.preview(c)
	}
	return outcomes
}

func (g *Gate) preview(c *examined) Outcome {
	outcome := c.decide()
	if g.Desk && outcome.Action == Silent {
		outcome.Action, outcome.By = Force, order.ByDesk
		outcome.Reason += "; the desk decides by its tier and rules, or else shows a card"
	}
	return g.deliver(c, outcome)
}

// Fail settles a call that could not be read or judged. Whoever set up a guard, a desk
// or an unattended run relies on the hook to stop calls, so there it is not silent.
func (g *Gate) Fail(call ToolCall, cause error) Outcome {
	outcome := Outcome{Reason: "the call could not be judged: " + cause.Error()}
	switch {
	case g.Unattended, g.Desk && call.Unforceable:
		outcome.Action = Refuse
	case g.Desk, g.stopsCalls() && call.Tool != "" && !call.Unforceable:
		outcome.Action = Force
	}
	return outcome
}

// deliver fits an ask or a prompt to who is there to answer it, and to what the host can do.
func (g *Gate) deliver(c *examined, outcome Outcome) Outcome {
	switch {
	case outcome.Action == Allow || outcome.Action == Refuse:
	case g.Unattended:
		outcome.Action = Refuse
		outcome.Reason = "refused, since nobody is here to approve it: " + outcome.Reason
	case outcome.Action == Force && c.promptIsSkipped():
		outcome.Action = Refuse
		outcome.Reason = "refused, since the agent would not prompt for this in its present permission mode; " +
			"the user can change the mode, or do it by hand: " + outcome.Reason
	case outcome.Action == Force && c.call.Unforceable && g.Desk:
		outcome.Action = Refuse // silence could let it run
	case outcome.Action == Force && c.call.Unforceable && !c.call.MayPrompt:
		outcome.Action = Silent
	}
	outcome.Notice = g.policyNotice(outcome)
	return outcome
}

// record counts and logs an outcome.
func (c *examined) record(outcome Outcome) error {
	var countErr, logErr error
	counted := outcome.By == ByAnalyzer || outcome.By == ByScratch || outcome.By == ByPolicy || outcome.By.IsPermit()
	if outcome.Action == Allow && !c.call.AllowHasNoEffect && counted {
		countErr = c.pane.Count()
	}
	if c.logs() {
		logErr = c.log(outcome)
	}
	return errors.Join(countErr, logErr)
}
