package desk

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/wire"
)

// ErrNoCard is the error of every answer but the first.
var ErrNoCard = errors.New("this card is no longer waiting: it was answered, withdrawn or timed out")

// An Answer is what a person says to a card.
type Answer struct {
	Answer string `json:"answer"`
	Text   string `json:"text"`
}

// Answer settles the card with an ID. A denial drops its session to Always ask.
func (d *Desk) Answer(id string, answer Answer) error {
	defer d.change()()
	card, err := d.card(id)
	if err != nil {
		return err
	}
	reply, err := d.carryOut(card, answer)
	if err != nil {
		card.added = ""
		return err
	}
	if reply.Decision == wire.Refuse {
		d.session(card.Session).Setting = order.Setting{Tier: order.AlwaysAsk}
		d.revoke(card.Session)
	} else if !card.request.Repeat {
		d.grant(card, reply)
	}
	d.settle(card, reply)
	d.reconsider()
	return nil
}

func (d *Desk) carryOut(card *Card, answer Answer) (wire.Reply, error) {
	switch answer.Answer {
	case "allow":
		if card.Cut {
			return wire.Reply{}, errors.New("this call is too long to show whole, so it cannot be allowed here: use prompt, deny or reply")
		}
		return allowedOnce, nil
	case "always":
		return d.allowAlways(card)
	case "prompt":
		return wire.Reply{By: order.ByPerson, Reason: "the user left this call to the agent's own prompt"}, nil
	case "deny":
		return refusal(order.ByPerson, "The user denied this call, and no part of it ran. Do not retry it, in this form or another."), nil
	case "reply":
		if strings.TrimSpace(answer.Text) == "" {
			return wire.Reply{}, errors.New("a reply needs some text")
		}
		card.reply = answer.Text
		return refusal(order.ByPerson, "The user denied this call, and replied: "+answer.Text), nil
	}
	return wire.Reply{}, fmt.Errorf("unknown answer %q: use allow, always, prompt, deny or reply", answer.Answer)
}

func (d *Desk) allowAlways(card *Card) (wire.Reply, error) {
	if permit := card.Permit; permit != nil {
		// The agent reads this, and is not told how the policy is loosened.
		card.added = permit.Entry + " to " + permit.File
		return wire.Reply{Decision: wire.Allow, By: order.ByPerson, Reason: "The user allowed this call, and others like it."}, d.savePermit(card)
	}
	if card.Always == nil {
		return wire.Reply{}, errors.New("this card proposes no rule: use allow, deny or reply")
	}
	card.added = "the rule " + card.Always.String()
	reason := "The user allowed this call, and added " + card.added + "."
	return wire.Reply{Decision: wire.Allow, By: order.ByPerson, Reason: reason}, d.config.Rules.Add(*card.Always)
}
