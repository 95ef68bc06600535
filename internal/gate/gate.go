// Package gate turns a verdict into what a host is told. Everything that lets
// more through than the analyzer proves is here, and names itself in the outcome.
package gate

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/judge"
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

// The deciders that need no desk, in the order in which they are asked.
const (
	ByPolicy   Decider = "policy" // it cannot be loaded, or its ask list or its read tools match
	ByHost     Decider = "host"   // ToolCall.DeferReason
	ByAlways   Decider = "always"
	BySwitch   Decider = "switch"
	ByAnalyzer Decider = "analyzer"
	ByScratch  Decider = "scratch"
)

// An Outcome is the decision on one call.
type Outcome struct {
	Action  Action
	By      Decider
	Reason  string // for the person at a prompt, or for the agent after a refusal
	Notice  string // for the person, whatever the action
	Verdict analyzer.Verdict
	Trouble error // what failed in counting or logging, which changes no decision
}

// A Gate decides the calls of one hook process.
type Gate struct {
	Env     environ.Env
	Profile analyzer.Profile
	Policy  *policy.Policy

	// PolicyFiles stand in for the user's policy, if there are any.
	PolicyFiles []string
	// PolicyErr is why the user's policy could not be loaded. Nothing is then allowed.
	PolicyErr error

	Guard      bool
	Desk       bool
	Unattended bool
}

// Decide settles a call.
func (g *Gate) Decide(ctx context.Context, call ToolCall) Outcome {
	if call.Kind == Prompt {
		if g.Desk {
			g.consultDesk(ctx, call, Outcome{})
		}
		return Outcome{}
	}
	pane := state.OpenPane(g.Env, call.Session)
	outcome := g.decideLocally(ctx, call, pane)
	if g.Desk && call.Session != state.ProbeSession {
		outcome = g.consultDesk(ctx, call, outcome)
	} else if g.Unattended {
		outcome = g.applyToolRules(ctx, call, outcome)
	}
	outcome = g.deliverAsk(ctx, call, outcome)
	outcome.Notice = cmp.Or(g.policyNotice(outcome), outcome.Notice)
	outcome.Trouble = g.record(call, outcome, pane)
	return outcome
}

// Fail settles a call that could not be read or judged. Whoever set up a desk or
// an unattended run relies on the hook to stop calls, so there it is not silent.
func (g *Gate) Fail(call ToolCall, cause error) Outcome {
	outcome := Outcome{Reason: "the call could not be judged: " + cause.Error()}
	switch {
	case g.Unattended, g.Desk && call.Unforceable:
		outcome.Action = Refuse
	case g.Desk:
		outcome.Action = Force
	}
	return outcome
}

// decideLocally goes through the steps that need no desk. The first that applies decides.
func (g *Gate) decideLocally(ctx context.Context, call ToolCall, pane *state.Pane) Outcome {
	req := g.request(call)
	var verdict analyzer.Verdict
	if call.Kind == Shell || call.Kind == Read {
		verdict = g.Policy.Check(ctx, req)
	}
	settle := func(action Action, by Decider, why string) Outcome {
		return Outcome{Action: action, By: by, Reason: why, Verdict: verdict}
	}

	switch {
	case g.PolicyErr != nil:
		return settle(Silent, ByPolicy, "the policy cannot be loaded: "+g.PolicyErr.Error())
	case verdict.Has(reason.PolicyAsk):
		return settle(Silent, ByPolicy, describe(verdict.Findings))
	case call.DeferReason != "":
		return settle(Silent, ByHost, call.DeferReason)
	case call.Kind == Shell && g.Policy.AllowsAlways(req):
		return settle(Allow, ByAlways, "the policy always allows this form")
	}
	switch on, err := pane.On(); {
	case err != nil:
		return settle(Silent, BySwitch, "the switch cannot be read, so it is off: "+err.Error())
	case !on:
		return settle(Silent, BySwitch, "auto-approval is switched off")
	case verdict.Allowed():
		return settle(Allow, ByAnalyzer, "it only reads inside the project")
	case call.Kind == Plugin && slices.Contains(g.Policy.ReadTools, call.Tool):
		return settle(Allow, ByPolicy, "the policy lists this tool as a read")
	case g.isScratchWork(ctx, call, req):
		return settle(Allow, ByScratch, "it stays inside the scratch folders")
	}
	return settle(Silent, ByAnalyzer, whyAsk(call, verdict))
}

func (g *Gate) isScratchWork(ctx context.Context, call ToolCall, req analyzer.Request) bool {
	switch {
	case len(g.Policy.Scratch) == 0:
		return false
	case call.Kind == Read, call.Kind == Shell && !call.Planning:
		return judge.WithinScratch(ctx, req, g.Policy.Scratch)
	}
	return call.Kind == Edit && !call.Planning && judge.EditWithinScratch(req, call.Files, g.Policy.Scratch)
}

// deliverAsk turns an ask into a refusal or a forced prompt, where the flags call for one.
func (g *Gate) deliverAsk(ctx context.Context, call ToolCall, outcome Outcome) Outcome {
	switch {
	case outcome.Action == Allow || outcome.Action == Refuse:
	case g.Unattended:
		outcome.Action = Refuse
		outcome.Reason = "refused, since nobody is here to approve it: " + outcome.Reason
	case outcome.Action == Force && call.Unforceable:
		outcome.Action = Refuse // silence could let it run
	case g.Guard && outcome.Action == Silent && !call.Unforceable:
		if found := g.hazards(ctx, call, outcome.Verdict); len(found) > 0 {
			outcome.Action, outcome.Reason = Force, describe(found)
		}
	}
	return outcome
}

// hazards returns the findings that the guard acts on.
func (g *Gate) hazards(ctx context.Context, call ToolCall, verdict analyzer.Verdict) []reason.Finding {
	if verdict.Has(reason.StrictProfile) {
		// Strict may stop at the syntax, before it has looked at any file.
		req := g.request(call)
		req.Profile = analyzer.Standard
		verdict = analyzer.Check(ctx, req)
	}
	return slices.DeleteFunc(slices.Clone(verdict.Findings), func(f reason.Finding) bool {
		info, _ := reason.Lookup(f.Code)
		return !info.Hazard
	})
}

// record counts and logs an outcome.
func (g *Gate) record(call ToolCall, outcome Outcome, pane *state.Pane) error {
	var countErr, logErr error
	if outcome.Action == Allow && !call.AllowHasNoEffect && (outcome.By == ByAnalyzer || outcome.By == ByScratch || outcome.By == ByPolicy) {
		countErr = pane.Count()
	}
	if g.Policy.Log {
		logErr = state.Log(g.Env, state.Decision{
			Host: call.Host, Session: call.Session, Tool: call.Tool,
			Command: call.Command, Dir: call.Dir, Root: call.Root,
			Action: string(outcome.Action), By: string(outcome.By), Verdict: outcome.Verdict,
		})
	}
	return errors.Join(countErr, logErr)
}

// request is the analyzer's view of a call, under the policy.
func (g *Gate) request(call ToolCall) analyzer.Request {
	profile, shell := g.Profile, call.Shell
	if call.Kind != Shell {
		profile, shell = analyzer.Standard, "" // the command is ours, quotes and all
	}
	return g.Policy.Apply(analyzer.Request{
		Command: call.Command, Dir: call.Dir, Root: call.Root, Env: g.Env, Profile: profile, Shell: shell,
		Policy: analyzer.Policy{Secrets: call.Secrets},
	})
}
