package desk

import (
	"github.com/rocheck/rocheck/internal/desk/order"
	"github.com/rocheck/rocheck/internal/policy"
)

// limits returns the organisation's limits as they are now.
func (d *Desk) limits() policy.Limits {
	if d.config.Limits == nil {
		return nil
	}
	return d.config.Limits()
}

// obeyLimits lowers the sessions and switches the reviewer off, as far as the limits require.
// They may have changed since the person chose. The caller holds the lock.
func (d *Desk) obeyLimits(limits policy.Limits) {
	for _, session := range d.sessions {
		if session.Tier == order.AllTools && limits.Refuse("tier", string(order.AllTools)) != nil {
			session.Setting = order.Setting{Tier: order.ReadsOnly}
		}
		if limits.Refuse("tier", string(order.ReadsOnly)) != nil {
			session.Setting = order.Setting{Tier: order.AlwaysAsk}
		}
	}
	d.reviewer.On = d.reviewer.On && limits.Refuse("reviewer", d.reviewer.Model) == nil
}
