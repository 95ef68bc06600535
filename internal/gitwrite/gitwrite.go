// Package gitwrite works out what git's writing subcommands would change.
package gitwrite

import (
	"context"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/gitsafety"
	"github.com/rocheck/rocheck/internal/effect"
)

// Describe records the effects of a call of git that does more than read.
func Describe(_ context.Context, step *effect.Step, _ gitsafety.Site, call *allowlist.Call) {
	c := newCommand(step, call)
	step.Incomplete("rocheck knows only roughly what %s would do here", call.Name)
	c.guess()
}
