package gate

import (
	"slices"
	"strings"
	"time"

	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/headroom"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// grace is how long the guard may overrun a line's deadline. The sum stays inside
// the ten seconds after which a host takes a hook to have no opinion.
const grace = 3 * time.Second

// classes returns the classes of the guard that are on.
func (g *Gate) classes() []judge.Class {
	var classes []judge.Class
	if g.Policy != nil {
		classes = g.Policy.Guard
	}
	if g.Guard && !slices.Contains(classes, judge.Hidden) {
		classes = append([]judge.Class{judge.Hidden}, classes...)
	}
	return classes
}

func (g *Gate) guards() bool {
	return len(g.classes()) > 0
}

// stopsCalls reports whether the user relies on the hook to prompt or to refuse.
func (g *Gate) stopsCalls() bool {
	return g.guards() || g.Policy != nil && g.Policy.Deny != nil
}

// denials returns the policy's entries of deny that a command matches.
func (c *examined) denials() []reason.Finding {
	if c.call.Kind != Shell || c.guarded == nil {
		return nil
	}
	return c.Policy.Denies(c.guarded)
}

// guard returns what the call must prompt for.
func (c *examined) guard() []reason.Finding {
	switch {
	case c.guarded == nil || !c.stopsCalls():
		return nil
	case !c.guards():
		return c.unfinished()
	}
	classes, settings := c.classes(), c.settings()
	found, failure := within(c.lastMoment(), func() []reason.Finding { return judge.Guard(c.guarded, classes, settings) })
	found = append(found, failure...)
	for _, rule := range c.guarded.Rules {
		if rule.Code == reason.PolicyAsk {
			found = append(found, rule)
		}
	}
	if found == nil {
		return c.unfinished()
	}
	return found
}

// unfinished returns why the walk broke off, if it failed or met a limit on its work. The rest of the line is then unguarded.
func (c *examined) unfinished() []reason.Finding {
	if command := c.call.Command; c.call.Kind == Shell && (len(command) > shell.MaxDescribed || strings.HasSuffix(command, wire.CutMark)) {
		return []reason.Finding{reason.TooLong.At(reason.Span{}, "the command is too long for the guard, whose limit is %d KiB", shell.MaxDescribed>>10)}
	}
	if why, skipped := c.guarded.Skipped(); skipped {
		return []reason.Finding{why}
	}
	late := time.Now().After(c.guarded.Deadline)
	for _, e := range c.guarded.Effects {
		if e.Finding.Code == reason.InternalError || e.Finding.Code == reason.TooComplex && late {
			return []reason.Finding{e.Finding}
		}
	}
	return nil
}

// lastMoment is when a look at the finished line has to end.
func (c *examined) lastMoment() time.Time {
	return time.Now().Add(max(time.Until(c.guarded.Deadline), 0) + grace)
}

// within returns the result of a look at a line, or else why there is none: it panicked or took too long.
func within[T any](deadline time.Time, look func() T) (result T, failure []reason.Finding) {
	done, failed := make(chan T, 1), make(chan any, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				failed <- cause
			}
		}()
		headroom.Reserve()
		done <- look()
	}()
	select {
	case result = <-done:
		return result, nil
	case cause := <-failed:
		return result, []reason.Finding{reason.InternalError.At(reason.Span{}, "the guard failed: %v", cause)}
	case <-time.After(time.Until(deadline)):
		return result, []reason.Finding{reason.TooComplex.At(reason.Span{}, "the guard could not tell in time what is at stake")}
	}
}

// promptIsSkipped reports whether the call names a file for whose change the host drops a forced prompt.
func (c *examined) promptIsSkipped() bool {
	return c.call.SkipsPrompt != nil && c.guarded != nil && slices.ContainsFunc(c.guarded.Effects, func(e effect.Effect) bool {
		if !e.Changes() || e.Manner == effect.Records || e.Word.Text == "" {
			return false
		}
		return c.call.SkipsPrompt(world.Locate(e.Step.Dir, e.Word.Text)) || e.Step.Kind != effect.Program && c.call.SkipsPrompt(e.Target)
	})
}
