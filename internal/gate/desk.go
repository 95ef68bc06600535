package gate

import (
	"context"
	"errors"
	"strings"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/rules"
	"github.com/rocheck/rocheck/internal/desk/wire"
)

// ByPerson is the decider of a call whose card was answered.
const ByPerson Decider = order.ByPerson

// consultDesk hands a call to the desk, with what the rows that need no desk made
// of it (Allow or Silent, and by whom), and returns the outcome after tiers, rules
// and cards. A call that needs a card and cannot have one gets Force, since
// silence would let the host run it.
func (g *Gate) consultDesk(ctx context.Context, c *examined, outcome Outcome) Outcome {
	passed := outcome.Action == Allow
	reply, err := wire.Submit(ctx, g.Env.StateDir(), c.deskRequest(outcome))
	switch {
	case outcome.By.IsPermit() && errors.Is(err, wire.ErrAbsent):
		return g.applyAskFirst(ctx, c, outcome)
	case passed && (errors.Is(err, wire.ErrAbsent) || reply.By == string(outcome.By)):
		return outcome
	case g.Unattended && errors.Is(err, wire.ErrAbsent):
		outcome.Reason += "; " + err.Error()
		return g.applyToolRules(ctx, c, outcome)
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
func (g *Gate) applyToolRules(ctx context.Context, c *examined, outcome Outcome) Outcome {
	if c.call.Kind != Plugin || outcome.Action == Allow {
		return outcome
	}
	if ruling := g.ruleWithoutDesk(ctx, c, outcome); ruling.By == order.ByRule {
		outcome.By, outcome.Reason = order.ByRule, strings.Join(ruling.Why, " ")
		if ruling.Allow {
			outcome.Action = Allow
		}
	}
	return outcome
}

// applyAskFirst keeps the user's ask-first rules ahead of tasks and grants while the desk is not running.
func (g *Gate) applyAskFirst(ctx context.Context, c *examined, outcome Outcome) Outcome {
	if ruling := g.ruleWithoutDesk(ctx, c, outcome); !ruling.Allow {
		outcome.Action, outcome.By, outcome.Reason = Force, Decider(ruling.By), strings.Join(ruling.Why, " ")
	}
	return outcome
}

func (g *Gate) ruleWithoutDesk(ctx context.Context, c *examined, outcome Outcome) order.Ruling {
	toolCase := order.Case{Request: c.deskRequest(outcome), Setting: order.Setting{Tier: order.ReadsOnly}}
	toolCase.Rules, toolCase.RulesErr = rules.UserFile(g.Env).Load()
	return order.Decide(ctx, toolCase)
}
