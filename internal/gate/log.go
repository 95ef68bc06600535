package gate

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/policyrule"
	"github.com/rocheck/rocheck/internal/state"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// LogPlaces returns where a policy has decisions logged.
func LogPlaces(p *policy.Policy) state.LogPlaces {
	return state.LogPlaces{State: p.Log, Named: p.LogFiles}
}

func (g *Gate) logs() bool {
	return g.Policy != nil && LogPlaces(g.Policy).Any()
}

func (c *examined) log(outcome Outcome) error {
	call, rules := c.call, c.decidingRules(outcome)
	decision := state.Decision{
		Host: call.Host, Session: call.Session, Call: call.ID, Mode: call.Mode, Tool: call.Tool,
		Command: call.Command, Dir: call.Dir, Root: call.Root,
		Action: outcome.Action.String(), By: string(outcome.By), Code: outcome.Verdict.Code, Rule: strings.Join(rules, "; "),
		Version: c.Version, Policy: c.Policy.Hash(),
	}
	if rules != nil {
		decision.Layer = string(c.Policy.OriginOf(rules[0]))
	}
	switch {
	case outcome.Causes != nil:
		decision.Cause = outcome.Causes[0].Code
	case c.PolicyErr != nil:
		decision.Cause = reason.PolicyBroken
	}
	return state.Log(c.Env, LogPlaces(c.Policy), decision)
}

// decidingRules returns the rules, or the table's entries, that settled an outcome. Each is written "key: entry".
func (c *examined) decidingRules(outcome Outcome) (rules []string) {
	add := func(key, entry string) {
		if rule := policyrule.Name(key, entry); rule != "" && !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
	}
	addOf := func(findings []reason.Finding) {
		for _, f := range findings {
			add(policyrule.Split(f.Rule))
		}
	}
	switch allowed := outcome.Action == Allow; {
	case outcome.By == order.ByRule:
		add("desk", outcome.Reason)
	case outcome.Causes != nil:
		addOf(outcome.Causes)
	case outcome.By == ByHost:
		add("host", c.call.DeferReason)
	case outcome.By == ByAlways:
		add("always", c.Policy.AlwaysForm(c.req))
	case outcome.By.IsPermit():
		for _, task := range outcome.used.Tasks {
			add("tasks", task.Text)
		}
		for _, grant := range outcome.used.Grants {
			add("grants", string(grant))
		}
	case outcome.By == ByScratch:
		for _, dir := range c.Policy.Scratch {
			if slices.ContainsFunc(c.line.Effects, func(e effect.Effect) bool { return world.Within(c.line.Project.Spell(dir), e.Target) }) {
				add("scratch", dir)
			}
		}
	case outcome.By == ByPolicy && allowed:
		add("read-tools", c.call.Tool)
	case outcome.By == ByAnalyzer && allowed && c.line != nil:
		for _, step := range c.line.Steps {
			add("entry", step.Name)
		}
	case outcome.By == ByPolicy && c.line != nil:
		addOf(slices.Concat(c.line.Rules, outcome.Verdict.Findings))
	case outcome.By == ByPolicy, outcome.By == ByAnalyzer:
		addOf(outcome.Verdict.Findings)
	}
	return rules
}
