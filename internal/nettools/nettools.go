// Package nettools works out which hosts a program would contact, and what it would send them.
package nettools

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
)

// Describe records where a call connects, and what it sends.
func Describe(step *effect.Step, call *allowlist.Call) {
	if step.Matched {
		step.Connect("api.github.com", allowlist.Arg{Span: call.Span}, nil)
		return
	}
	step.Connect("", allowlist.Arg{Span: call.Span}, &effect.Message{To: cmp.Or(call.Behavior.To, "another machine")})
}

// Mention records that a program which could do anything is given the URL of another machine.
func Mention(step *effect.Step, word allowlist.Arg) {
	u, err := url.Parse(word.Text)
	if err == nil && u.Scheme != "" && !slices.Contains([]string{"", "localhost", "127.0.0.1", "::1"}, u.Hostname()) {
		step.Connect(u.Hostname(), word, &effect.Message{To: word.Text})
	}
}
