package desk

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rocheck/rocheck/internal/desk/edit"
	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/rules"
	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/policy"
)

const (
	maxCards   = 256
	maxPreview = 8 << 10 // bytes
)

var (
	allowedOnce = wire.Reply{Decision: wire.Allow, By: order.ByPerson, Reason: "The user allowed this call once."}
	withdrawn   = refusal("withdrawn", "The agent stopped waiting.")
)

// A Card is a call that waits for a person.
type Card struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	wire.Call
	Why     []string    `json:"why"`
	Always  *rules.Rule `json:"always,omitempty"`  // the rule that Always allow would add
	Permit  *Permit     `json:"permit,omitempty"`  // or else the task or grant
	Partial bool        `json:"partial,omitempty"` // only the start of one of its texts is here
	Cut     bool        `json:"cut,omitempty"`     // that text is a command or a patch, so it cannot be allowed
	Expires time.Time   `json:"expires"`

	request     wire.Request
	fingerprint fingerprint
	subject     string
	targets     []string // where its files led when the hook judged them
	ruling      order.Ruling
	permit      *Permit // whether or not it is on offer
	version     int     // moves on when its offer or its files change
	stamp       string  // of its files, when they were last looked at
	reply       string  // what the person typed
	added       string  // what Always allow added
	settled     chan wire.Reply
}

func newCard(req wire.Request, expires time.Time) *Card {
	card := &Card{
		ID: rand.Text(), Title: title(req.Call), Partial: req.IsCut(), Cut: hidesEffects(req.Call), Expires: expires,
		fingerprint: fingerprintOf(req.Call), subject: subject(req.Call), targets: targets(req.Call), stamp: stamp(req.Call),
		settled: make(chan wire.Reply, 1),
	}
	if editsSecret(req.Call) {
		req.Input = `{"withheld":"the contents of a secret"}` // from the page and the reviewer alike
	}
	for i, send := range req.Effect.Sends {
		if len(send.Preview) > maxPreview { // It is all in the call, which need not be kept twice.
			req.Effect.Sends[i].Preview = strings.ToValidUTF8(send.Preview[:maxPreview], "") + "… [the rest is in the details]"
		}
	}
	card.Call, card.request = req.Call, req
	return card
}

// hidesEffects reports whether the missing end of a call could run other commands, or change other files, than its card shows.
func hidesEffects(call wire.Call) bool {
	return strings.HasSuffix(call.Command, wire.CutMark) || call.IsCut() && edit.IsPatch(call)
}

func editsSecret(call wire.Call) bool {
	return call.Kind == wire.Edit && call.Effect.UsesSecret()
}

// await shows a card until it is answered, expires or loses its hook.
func (d *Desk) await(ctx context.Context, card *Card, ruling order.Ruling) wire.Reply {
	d.post(card, ruling)
	var unanswered wire.Reply
	select {
	case reply := <-card.settled:
		return reply
	case <-time.After(time.Until(card.Expires)):
		unanswered = refusal(byTimeout, "Nobody answered the request for approval in time, so the call did not run.")
	case <-ctx.Done():
		unanswered = withdrawn
	}
	defer d.change()()
	if slices.Contains(d.cards, card) { // unless an answer came in the same instant
		d.settle(card, unanswered)
	}
	return <-card.settled
}

func (d *Desk) post(card *Card, ruling order.Ruling) {
	defer d.change()()
	card.ruling, card.Why = ruling, ruling.Why
	d.reviews, d.cards = remove(d.reviews, card), append(d.cards, card)
	if len(d.cards) > maxCards {
		d.settle(card, refusal(order.ByDesk, fmt.Sprintf("%d calls are already waiting for approval, so this one did not run.", maxCards)))
	}
	d.reconsider()
}

// reconsider lets the cards go that the tiers and rules now cover, and renews what the others offer. The caller holds the lock.
func (d *Desk) reconsider() {
	loaded, err := d.config.Rules.Load()
	limits := d.limits()
	for _, card := range slices.Clone(d.cards) {
		c := d.caseUnder(card.request, loaded, err, limits)
		if ruling := c.Reconsider(card.ruling); ruling.Allow {
			d.settle(card, replyOf(ruling))
		} else {
			card.offer(c, limits)
		}
	}
}

// offer sets what Always allow would add to a card, which is nothing where the next such call would get a card all the same.
func (c *Card) offer(now order.Case, limits policy.Limits) {
	var (
		rule   *rules.Rule
		permit *Permit
	)
	switch {
	case c.Cut:
	case c.permit != nil && c.permit.entry.Barred(limits, c.Root) == nil && now.MayBeSpared(c.ruling):
		permit = c.permit
	default:
		rule = now.Offer(c.ruling)
	}
	if (rule == nil) != (c.Always == nil) || permit != c.Permit {
		c.version++
	}
	c.Always, c.Permit = rule, permit
}

// settle takes a card down and wakes its hook. The caller holds the lock.
func (d *Desk) settle(card *Card, reply wire.Reply) {
	d.cards = remove(d.cards, card)
	d.record(card, reply, hadCard)
	card.settled <- reply
}

func remove(cards []*Card, card *Card) []*Card {
	return slices.DeleteFunc(cards, func(c *Card) bool { return c == card })
}

func refusal(by, reason string) wire.Reply {
	return wire.Reply{Decision: wire.Refuse, By: by, Reason: reason}
}
