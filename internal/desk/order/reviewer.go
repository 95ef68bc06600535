package order

import (
	"context"
	"slices"

	"github.com/rocheck/rocheck/internal/desk/rules"
	"github.com/rocheck/rocheck/internal/desk/wire"
)

// A Reviewer is a model that gives its opinion of a call.
type Reviewer interface {
	Review(context.Context, Question) (Opinion, error)
}

// A Question is all that a reviewer may know.
type Question struct {
	Call    wire.Call
	Rules   []rules.Rule // those in plain language
	Message string       // the user's latest, or ""
}

// An Opinion is advice. [Decide] says how much of it counts.
type Opinion struct {
	Allow    bool
	Reason   string
	Rules    []rules.Rule // those of the question that apply
	Proposal string       // the words of an allow rule for calls like this one, or ""
}

// review lets the reviewer overturn a ruling, as far as it may.
//
// The agent can forge the user's message, so rules are matched without it. Only
// a call that the reviewer could pass on its own is put to it again, with the message.
func (c Case) review(ctx context.Context, worded []rules.Rule, ruling Ruling) Ruling {
	question := Question{Call: c.Call, Rules: worded}
	if len(worded) == 0 {
		question.Message = c.Latest
	}
	opinion, err := c.consult(ctx, question)
	_, askFirst := first(opinion.Rules, rules.Ask)
	allowRule, covered := first(opinion.Rules, rules.Allow)
	covered = covered && opinion.Allow
	passable := len(c.Effect.Never) == 0 && !c.Effect.Deletes && !c.Effect.Overwrites
	if err == nil && !askFirst && !covered && !ruling.Allow && passable && question.Message != c.Latest {
		question.Message = c.Latest
		opinion, err = c.consult(ctx, question)
	}

	switch askRule, askFirst := first(opinion.Rules, rules.Ask); {
	case err != nil:
		failed := "The reviewer gave no usable answer: " + err.Error() + "."
		if ruling.Allow {
			return ask(ByReviewer, failed, "An ask-first rule of yours might apply.")
		}
		return ask(ByReviewer, append(ruling.Why, failed)...)
	case askFirst:
		return asksFirst(askRule)
	case ruling.Allow:
		return ruling
	case covered:
		return allows(allowRule)
	case opinion.Allow && passable:
		return allow(ByReviewer, "The reviewer passed it: "+opinion.Reason)
	case opinion.Allow:
		ruling.Why = append(ruling.Why, "The reviewer saw no harm, but only a rule of yours can pass such a call.")
	default:
		ruling = ask(ByReviewer, append(ruling.Why, "The reviewer leaves this to you: "+opinion.Reason)...)
	}
	ruling.Proposal = opinion.Proposal
	ruling.Cleared = without(worded, opinion.Rules)
	return ruling
}

// consult asks the reviewer. If a rule applies, so does any other in the same words, cited or not.
func (c Case) consult(ctx context.Context, question Question) (Opinion, error) {
	opinion, err := c.Reviewer.Review(ctx, question)
	cited := opinion.Rules
	opinion.Rules = slices.DeleteFunc(slices.Clone(question.Rules), func(r rules.Rule) bool { return !slices.ContainsFunc(cited, r.SameSubject) })
	return opinion, err
}
