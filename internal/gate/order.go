package gate

import (
	"slices"

	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/reason"
)

// A row of the order of decision settles the calls that it applies to.
type row struct {
	by     Decider
	action Action
	// applies returns the reason, or "" to pass the call to the next row.
	applies func(*examined) string
}

// rows are the order of decision. The first that applies decides. Where there is a desk, the tier
// Always ask comes before them all, and its other tiers, rules and reviewer take over what reaches the last.
var rows = [...]row{
	{ByPolicy, Silent, (*examined).policyIsBroken},
	{ByPolicy, Silent, (*examined).policyAsks},
	{ByHost, Silent, (*examined).hostMustDecide},
	{ByAlways, Allow, (*examined).isAlwaysAllowed},
	{BySwitch, Silent, (*examined).isSwitchedOff},
	{ByAnalyzer, Allow, (*examined).isProvedRead},
	{ByPolicy, Allow, (*examined).isReadTool},
	{ByScratch, Allow, (*examined).isScratchWork},
}

// decide goes through the rows. Deny comes before the first. The guard follows
// the last, and also turns the ask of any into a prompt. Tasks and grants get what is left.
func (c *examined) decide() Outcome {
	if denied := c.denials(); denied != nil {
		return Outcome{Action: Refuse, By: ByDeny, Reason: describe(denied), Verdict: c.verdict, Causes: denied}
	}
	outcome := c.firstRow()
	if outcome.Action != Silent {
		return outcome
	}
	if outcome.Causes = c.Policy.Attribute(c.guard()); outcome.Causes != nil {
		outcome.Action, outcome.By, outcome.Reason = Force, ByGuard, describe(outcome.Causes)
	}
	if outcome.By == ByAnalyzer {
		if used := c.cover(); used.Any() {
			return c.permitted(used)
		}
	}
	return outcome
}

func (c *examined) firstRow() Outcome {
	for _, row := range rows {
		if why := row.applies(c); why != "" {
			return Outcome{Action: row.action, By: row.by, Reason: why, Verdict: c.verdict}
		}
	}
	return Outcome{By: ByAnalyzer, Reason: whyAsk(c.call, c.verdict), Verdict: c.verdict}
}

// when returns the reason if a row applies.
func when(applies bool, why string) string {
	if applies {
		return why
	}
	return ""
}

func (c *examined) policyIsBroken() string {
	if c.PolicyErr == nil {
		return ""
	}
	return "the policy cannot be loaded: " + c.PolicyErr.Error()
}

// policyAsks also knows of the commands that the verdict does not follow, such as one behind nohup.
func (c *examined) policyAsks() string {
	switch {
	case c.verdict.Has(reason.PolicyAsk):
		return describe(c.verdict.Findings)
	case c.line != nil && c.line.Has(reason.PolicyAsk):
		return describe(c.Policy.Attribute(c.line.Rules))
	}
	return ""
}

func (c *examined) hostMustDecide() string {
	if c.verdict.Has(reason.UnknownShell) {
		return describe(c.verdict.Findings)
	}
	return c.call.DeferReason
}

func (c *examined) isAlwaysAllowed() string {
	return when(c.call.Kind == Shell && c.Policy.AllowsAlways(c.req), "the policy always allows this form")
}

func (c *examined) isSwitchedOff() string {
	if c.pane == nil {
		return ""
	}
	on, err := c.pane.On()
	if err != nil {
		return "the switch cannot be read, so it is off: " + err.Error()
	}
	return when(!on, "auto-approval is switched off")
}

func (c *examined) isProvedRead() string {
	return when(c.verdict.Allowed(), "it only reads inside the project")
}

func (c *examined) isReadTool() string {
	return when(c.call.Kind == Plugin && slices.Contains(c.Policy.ReadTools, c.call.Tool), "the policy lists this tool as a read")
}

func (c *examined) isScratchWork() string {
	mayWork := c.call.Kind == Read || (c.call.Kind == Shell || c.call.Kind == Edit) && !c.call.Planning
	return when(mayWork && len(c.Policy.Scratch) > 0 && judge.InScratch(c.line, c.Policy.Scratch, c.settings()), "it stays inside the scratch folders")
}
