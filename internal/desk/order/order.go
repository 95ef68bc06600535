// Package order is the desk's order of decision: whether a call runs without a card.
package order

import (
	"context"
	"slices"

	"github.com/rocheck/rocheck/internal/desk/rules"
	"github.com/rocheck/rocheck/internal/desk/wire"
)

// Who can decide here, besides whoever passed the call in the hook.
const (
	ByDesk     = "desk"
	ByTier     = "tier"
	ByRule     = "rule"
	ByReviewer = "reviewer"
	ByPerson   = "person"
)

// Those of the hook's deciders that yield to an ask-first rule.
const (
	ByTask  = "task"
	ByGrant = "grant"
)

// A Ruling allows a call, or tells why it needs a card. The zero value needs one.
type Ruling struct {
	Allow bool
	By    string
	Why   []string

	Proposal string       // the words of an allow rule that the reviewer proposed, or ""
	Cleared  []rules.Rule // the rules in plain language that the reviewer found not to apply
}

// A Case is a request, and all else that bears on it.
type Case struct {
	wire.Request
	Setting  Setting
	Latest   string // the user's latest message
	Rules    []rules.Rule
	RulesErr error    // why the rules cannot be loaded
	Reviewer Reviewer // nil unless there is one, and it is switched on
}

// Decide applies the order to a case.
func Decide(ctx context.Context, c Case) Ruling {
	switch {
	case c.Setting.Tier == AlwaysAsk:
		return ask(ByTier, "This session is at Always ask.")
	case c.DeferReason != "":
		return ask(ByDesk, "Only you can allow this: "+c.DeferReason)
	case c.AllowedBy != "" && c.AllowedBy != ByTask && c.AllowedBy != ByGrant:
		return Ruling{Allow: true, By: c.AllowedBy}
	case c.RulesErr != nil:
		return ask(ByRule, "Your rules cannot be loaded, and one of them might be an ask-first rule for this call: "+c.RulesErr.Error())
	case slices.Contains(c.Rules, c.toolRule(rules.Ask)):
		return asksFirst(c.toolRule(rules.Ask))
	}

	ruling, worded := c.withoutModel(), c.wordedRules()
	_, mayAskFirst := first(worded, rules.Ask)
	switch {
	case ruling.Allow && !mayAskFirst:
		return ruling
	case c.Reviewer != nil:
		return c.review(ctx, worded, ruling)
	case ruling.Allow:
		ruling = ask(ByRule, "You have ask-first rules in plain language, and no reviewer is on to tell whether one applies.")
	}
	return ruling
}

// withoutModel is the ruling if no rule in plain language applies, and the reviewer has no say.
func (c Case) withoutModel() Ruling {
	objections := c.Setting.objections(c.Effect)
	switch rule := c.toolRule(rules.Allow); {
	case c.AllowedBy != "":
		return Ruling{Allow: true, By: c.AllowedBy}
	case len(objections) == 0:
		return allow(ByTier, "This session is at All tools.")
	case c.Kind == wire.Plugin && slices.Contains(c.Rules, rule):
		return allows(rule)
	}
	return ask(ByTier, objections...)
}

func (c Case) toolRule(then rules.Action) rules.Rule {
	return rules.Rule{Tool: c.Tool, Then: then}
}

func (c Case) wordedRules() []rules.Rule {
	return slices.DeleteFunc(slices.Clone(c.Rules), func(r rules.Rule) bool { return r.When == "" })
}

func first(among []rules.Rule, then rules.Action) (rules.Rule, bool) {
	for _, rule := range among {
		if rule.Then == then {
			return rule, true
		}
	}
	return rules.Rule{}, false
}

func asksFirst(rule rules.Rule) Ruling {
	return ask(ByRule, "Your rule "+rule.String()+" asks first.")
}

func allows(rule rules.Rule) Ruling {
	return allow(ByRule, "Your rule "+rule.String()+" allows it.")
}

func ask(by string, why ...string) Ruling {
	return Ruling{By: by, Why: why}
}

func allow(by, why string) Ruling {
	return Ruling{Allow: true, By: by, Why: []string{why}}
}
