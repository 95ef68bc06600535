package policy

// A Sealed policy can be embedded in a public type without becoming part of its API.
type Sealed struct{ policy *Policy }

func (s *Sealed) seal(p *Policy) { s.policy = p }

// SealIn has a value that embeds [Sealed] carry a policy.
func (p *Policy) SealIn(carrier interface{ seal(*Policy) }) { carrier.seal(p) }

// Unseal returns the policy that was sealed, or else the empty one.
func Unseal(s Sealed) *Policy {
	if s.policy == nil {
		return new(Policy)
	}
	return s.policy
}
