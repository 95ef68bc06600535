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
	"github.com/rocheck/rocheck/internal/policy"
)

// Config is what a desk is started with.
type Config struct {
	Wait     time.Duration // from a call's arrival to its refusal
	Rules    rules.File
	Reviewer *review.Model        // or nil
	Limits   func() policy.Limits // the organisation's, or nil
}

// A Desk decides the calls of every hook. It is safe for concurrent use.
type Desk struct {
	config Config

	mu       sync.Mutex
	sessions []*Session // in the order of their first calls
	cards    []*Card    // oldest first
	outcomes []Outcome  // newest first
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
	if req.Repeat && d.redeem(req.Call) {
		return allowedOnce
	}
	ruling := d.rule(ctx, req)
	reply := wire.Reply{By: ruling.By, Reason: strings.Join(ruling.Why, " ")}
	switch {
	case ctx.Err() != nil: // during the review
		reply = withdrawn
	case ruling.Allow:
		reply.Decision = wire.Allow
	case !req.Unattended:
		return d.await(ctx, newCard(req, ruling, expires))
	}
	defer d.change()()
	d.record(req.Call, reply)
	return reply
}

// rule applies the order. A review takes seconds, in which the person may deny
// another call or change a rule, so an allow stands only if nothing has changed.
func (d *Desk) rule(ctx context.Context, req wire.Request) order.Ruling {
	ctx, cancel := context.WithTimeout(ctx, d.config.Wait)
	defer cancel()
	for before := d.caseOf(req); ; {
		ruling := order.Decide(ctx, before)
		now := d.caseOf(req)
		if !ruling.Allow || now.Setting == before.Setting && now.Reviewer == before.Reviewer &&
			slices.Equal(now.Rules, before.Rules) && (now.RulesErr == nil) == (before.RulesErr == nil) {
			return ruling
		}
		before = now
	}
}

func (d *Desk) caseOf(req wire.Request) order.Case {
	c := order.Case{Request: req}
	c.Rules, c.RulesErr = d.config.Rules.Load()
	limits := d.limits()
	d.mu.Lock()
	defer d.mu.Unlock()
	session := d.session(req.Session)
	d.obeyLimits(limits)
	c.Setting, c.Latest = session.Setting, session.message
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
