package gate

import (
	"context"
	"errors"
	"strings"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/rules"
	"github.com/rocheck/rocheck/internal/desk/wire"
)

// consultDesk hands a call to the desk, with what the rows that need no desk made
// of it (Allow or Silent, and by whom), and returns the outcome after tiers, rules
// and cards. A call that needs a card and cannot have one gets Force, since
// silence would let the host run it.
func (g *Gate) consultDesk(ctx context.Context, call ToolCall, outcome Outcome) Outcome {
	passed := outcome.Action == Allow
	reply, err := wire.Submit(ctx, g.Env.StateDir(), g.deskRequest(ctx, call, outcome))
	switch {
	case passed && (errors.Is(err, wire.ErrAbsent) || reply.By == string(outcome.By)):
		return outcome
	case g.Unattended && errors.Is(err, wire.ErrAbsent):
		outcome.Reason += "; " + err.Error()
		return g.applyToolRules(ctx, call, outcome)
	case err != nil:
		reply = wire.Reply{By: order.ByDesk, Reason: err.Error()}
	}

	switch reply.Decision {
	case wire.Allow:
		outcome.Action = Allow
	case wire.Refuse:
		outcome.Action = Refuse
	default:
		outcome.Action = Force
		if !passed && !strings.Contains(reply.Reason, outcome.Reason) {
			reply.Reason = outcome.Reason + "; " + reply.Reason
		}
	}
	outcome.By, outcome.Reason = Decider(reply.By), reply.Reason
	return outcome
}

// applyToolRules stands in for the desk in an unattended run. Of the user's
// rules, those that name a plugin tool are all that can allow without a model.
func (g *Gate) applyToolRules(ctx context.Context, call ToolCall, outcome Outcome) Outcome {
	if call.Kind != Plugin || outcome.Action == Allow {
		return outcome
	}
	c := order.Case{Request: g.deskRequest(ctx, call, outcome), Setting: order.Setting{Tier: order.ReadsOnly}}
	c.Rules, c.RulesErr = rules.UserFile(g.Env).Load()
	if ruling := order.Decide(ctx, c); ruling.By == order.ByRule {
		outcome.By, outcome.Reason = order.ByRule, strings.Join(ruling.Why, " ")
		if ruling.Allow {
			outcome.Action = Allow
		}
	}
	return outcome
}
