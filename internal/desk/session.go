package desk

import (
	"cmp"
	"slices"
	"time"

	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
)

const maxSessions = 200

// A Session is one conversation with an agent, under the host's ID for it.
type Session struct {
	ID     string    `json:"id"`
	Number int       `json:"number"` // in the order of first calls, to tell it from others
	Agent  string    `json:"agent"`
	Root   string    `json:"root"`
	Branch string    `json:"branch,omitempty"`
	Prompt string    `json:"prompt,omitempty"` // the start of message
	Seen   time.Time `json:"seen"`
	order.Setting

	message string // the user's latest
}

// SetSession changes a session's setting, even ahead of its first call.
func (d *Desk) SetSession(id string, setting order.Setting) error {
	if err := cmp.Or(setting.Validate(), d.limits().Refuse("tier", string(setting.Tier))); err != nil {
		return err
	}
	defer d.change()()
	setting.Deletes = setting.Deletes && setting.Tier == order.AllTools // cleared, so that returning to All tools does not bring it back
	d.session(id).Setting = setting
	d.reconsider()
	return nil
}

// visit notes a request in its session.
func (d *Desk) visit(req wire.Request) {
	branch, prompt := branchOf(req.Dir), text.Shorten(redact.Mask(req.Message), maxSubject)
	defer d.change()()
	session := d.session(req.Session)
	session.Agent, session.Root, session.Seen = agentName(req.Host), cmp.Or(req.Root, session.Root), time.Now()
	if req.Kind == wire.Prompt {
		session.message, session.Prompt = req.Message, prompt
	} else {
		session.Branch = branch
	}
}

// session finds a session, or begins it at Reads only. The caller holds the lock.
func (d *Desk) session(id string) *Session {
	if i := slices.IndexFunc(d.sessions, func(s *Session) bool { return s.ID == id }); i >= 0 {
		return d.sessions[i]
	}
	if len(d.sessions) >= maxSessions {
		d.forgetIdlestSession()
	}
	d.visitors++
	session := &Session{ID: id, Number: d.visitors, Seen: time.Now(), Setting: order.Setting{Tier: order.ReadsOnly}}
	d.sessions = append(d.sessions, session)
	return session
}

// forgetIdlestSession spares those at Always ask, which would come back at a higher tier.
func (d *Desk) forgetIdlestSession() {
	var idlest *Session
	for _, s := range d.sessions {
		if s.Tier != order.AlwaysAsk && (idlest == nil || s.Seen.Before(idlest.Seen)) {
			idlest = s
		}
	}
	d.sessions = slices.DeleteFunc(d.sessions, func(s *Session) bool { return s == idlest })
}
