package desk

import (
	"slices"
	"time"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/wire"
)

// maxOutcomes holds for each group, so that no flood of reads pushes a decision out.
const maxOutcomes = 50

const byTimeout = "timeout"

// A group is one of the lists in the history.
type group string

const (
	hadCard group = "card"    // it had a card, or was refused
	passed  group = "passed"  // a tier, a rule, the reviewer, a task or a grant let it run
	routine group = "routine" // it needed none of those, as a proved read does not
)

// An Outcome is how a recent call ended.
type Outcome struct {
	ID      string    `json:"id"` // that of its card, if it had one
	Time    time.Time `json:"time"`
	Session string    `json:"session"`
	Summary string    `json:"summary"`
	Group   group     `json:"group"`
	Text    string    `json:"text,omitempty"`  // the person's reply
	Added   string    `json:"added,omitempty"` // by Always allow
	wire.Reply
}

func groupOf(reply wire.Reply) group {
	switch {
	case reply.Decision != wire.Allow:
		return hadCard
	case slices.Contains([]string{order.ByTier, order.ByRule, order.ByReviewer, order.ByTask, order.ByGrant}, reply.By):
		return passed
	}
	return routine
}

// record notes an outcome. The caller holds the lock.
func (d *Desk) record(card *Card, reply wire.Reply, in group) {
	switch {
	case reply.Decision != wire.Undecided:
	case reply.By == order.ByPerson:
		reply.Decision = "prompt"
	default:
		reply.Decision = wire.Refuse // the hook of an unattended run refuses such a call
	}
	outcome := Outcome{
		ID: card.ID, Time: time.Now(), Session: card.Session, Summary: card.subject, Group: in, Text: card.reply, Added: card.added, Reply: reply,
	}
	kept := 0
	d.outcomes = slices.DeleteFunc(slices.Insert(d.outcomes, 0, outcome), func(o Outcome) bool {
		if o.Group == in {
			kept++
		}
		return o.Group == in && kept > maxOutcomes
	})
}
