package desk

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/rocheck/rocheck/internal/desk/wire"
)

const grantLife = time.Minute

// A grant carries a person's answer over to the second event at which some hosts
// send the same call, so that one call never needs two cards.
type grant struct {
	session string
	call    fingerprint
	reply   wire.Reply
	given   time.Time
}

type fingerprint [sha256.Size]byte

func fingerprintOf(call wire.Call) fingerprint {
	if call.Command != "" {
		call.Input = "" // its other arguments differ from event to event
	}
	hash := sha256.New()
	for _, part := range append([]string{call.Session, call.Tool, call.Command, call.Input, call.Dir}, call.Files...) {
		fmt.Fprint(hash, len(part), " ", part)
	}
	return fingerprint(hash.Sum(nil))
}

func (g grant) lapsed() bool {
	return time.Since(g.given) > grantLife
}

// grant remembers an answer. The caller holds the lock.
func (d *Desk) grant(card *Card, reply wire.Reply) {
	d.grants = append(slices.DeleteFunc(d.grants, grant.lapsed), grant{card.Session, card.fingerprint, reply, time.Now()})
}

// revoke forgets a session's grants. The caller holds the lock.
func (d *Desk) revoke(session string) {
	d.grants = slices.DeleteFunc(d.grants, func(g grant) bool { return g.session == session })
}

// useGrant uses up the grant for a call, if there is one.
func (d *Desk) useGrant(call fingerprint) (reply wire.Reply, found bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	i := slices.IndexFunc(d.grants, func(g grant) bool { return g.call == call && !g.lapsed() })
	if i >= 0 {
		reply, d.grants = d.grants[i].reply, slices.Concat(d.grants[:i], d.grants[i+1:])
	}
	return reply, i >= 0
}
