// Package desk holds the approval desk's state: the sessions with their tiers,
// the cards that wait for a person, and the recent outcomes. All of it lives in
// memory, so that every start is a cautious one. Only the rules are on disk.
package desk

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/review"
	"github.com/rocheck/rocheck/internal/desk/rules"
	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/policy"
)

// Config is what a desk is started with.
type Config struct {
	Wait     time.Duration // from a call's arrival to its refusal
	Env      environ.Env   // locates the policy files
	Rules    rules.File
	Reviewer *review.Model        // or nil
	Limits   func() policy.Limits // the organisation's, or nil

	Hooked      func() []string   // names the agents whose settings have a hook for the desk; may be nil
	MayBePlugin func(string) bool // reports whether a tool of this name could be a plugin's; nil takes any to be
}

// A Desk decides the calls of every hook. It is safe for concurrent use.
type Desk struct {
	config Config

	mu       sync.Mutex
	sessions []*Session // in the order of their first calls
	cards    []*Card    // oldest first
	reviews  []*Card    // the calls that are before the reviewer
	outcomes []Outcome  // newest first
	visitors int        // how many sessions there have been
	hooked   []string
	grants   []grant
	reviewer ReviewerState
	revision int
	changed  chan struct{} // closed when revision moves on
}

// New returns a desk with no sessions.
func New(config Config) *Desk {
	d := &Desk{config: config, revision: 1, changed: make(chan struct{})}
	if config.Reviewer != nil {
		d.reviewer = ReviewerState{Model: config.Reviewer.String(), On: true}
	}
	return d
}

// Decide is the desk's [wire.Handler].
func (d *Desk) Decide(ctx context.Context, req wire.Request) wire.Reply {
	expires := time.Now().Add(d.config.Wait)
	d.visit(req)
	if req.Kind == wire.Prompt {
		return wire.Reply{}
	}
	card := newCard(req, expires)
	if req.Repeat {
		if reply, found := d.useGrant(card.fingerprint); found {
			return reply
		}
	}
	ruling := d.rule(ctx, card)
	reply := replyOf(ruling)
	switch {
	case ctx.Err() != nil: // during the review
		reply = withdrawn
	case ruling.Allow:
	case ruling.By == order.ByReviewer && !time.Now().Before(expires):
		reply = refusal(byTimeout, "The reviewer, "+d.config.Reviewer.String()+", gave no answer before the time ran out, so the call did not run.")
	case !req.Unattended:
		card.permit = d.permitFor(req)
		return d.await(ctx, card, ruling)
	}
	defer d.change()()
	d.reviews = remove(d.reviews, card)
	d.record(card, reply, groupOf(reply))
	return reply
}

func replyOf(ruling order.Ruling) wire.Reply {
	reply := wire.Reply{By: ruling.By, Reason: strings.Join(ruling.Why, " ")}
	if ruling.Allow {
		reply.Decision = wire.Allow
	}
	return reply
}

// rule applies the order. A review takes seconds, in which the person may deny
// another call or change a rule, so an allow stands only if nothing has changed.
func (d *Desk) rule(ctx context.Context, card *Card) order.Ruling {
	ctx, cancel := context.WithDeadline(ctx, card.Expires)
	defer cancel()
	for before := d.caseOf(card.request); ; {
		c := before
		if c.Reviewer != nil {
			c.Reviewer = shownReview{d, card}
		}
		ruling := order.Decide(ctx, c)
		now := d.caseOf(card.request)
		if !ruling.Allow || now.Setting == before.Setting && now.Reviewer == before.Reviewer &&
			slices.Equal(now.Rules, before.Rules) && (now.RulesErr == nil) == (before.RulesErr == nil) {
			return ruling
		}
		before = now
	}
}

func (d *Desk) caseOf(req wire.Request) order.Case {
	loaded, err := d.config.Rules.Load()
	limits := d.limits()
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.caseUnder(req, loaded, err, limits)
}

// caseUnder is caseOf for rules and limits that have been loaded. The caller holds the lock.
func (d *Desk) caseUnder(req wire.Request, loaded []rules.Rule, loadErr error, limits policy.Limits) order.Case {
	session := d.session(req.Session)
	d.obeyLimits(limits)
	c := order.Case{Request: req, Setting: session.Setting, Latest: session.message, Rules: loaded, RulesErr: loadErr}
	if d.reviewer.On {
		c.Reviewer = d.config.Reviewer
	}
	return c
}

// change locks the desk. The function that it returns wakes the watchers and unlocks.
func (d *Desk) change() (done func()) {
	d.mu.Lock()
	return func() {
		d.revision++
		close(d.changed)
		d.changed = make(chan struct{})
		d.mu.Unlock()
	}
}
