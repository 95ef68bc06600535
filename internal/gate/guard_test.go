package gate

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/effect/effecttest"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/reason"
)

func TestGuardThatFailsHasAFinding(t *testing.T) {
	if _, found := within(time.Now().Add(time.Hour), func() []reason.Finding { panic("oops") }); len(found) != 1 || found[0].Code != reason.InternalError {
		t.Errorf("after a panic, got %v", found)
	}
	hang := func() []reason.Finding {
		<-t.Context().Done()
		return nil
	}
	if _, found := within(time.Now(), hang); len(found) != 1 || found[0].Code != reason.TooComplex {
		t.Errorf("after a timeout, got %v", found)
	}
}

func TestWalkThatFailsPromptsOnlyUnderAGuardOrDeny(t *testing.T) {
	req := effecttest.Project(t)
	failing := []*allowlist.Command{{Name: "myco", Check: func(*allowlist.Call) []reason.Finding { panic("oops") }}}
	for rules, want := range map[*policy.Policy]Action{
		{}:                                  Silent,
		{Guard: []judge.Class{judge.Sends}}: Force,
		{Deny: []policy.Denial{{Command: "git push"}}}: Force,
	} {
		rules.Rules.Commands = failing
		g := Gate{Env: req.Env, Policy: rules}
		if got := g.Preview(t.Context(), ToolCall{Kind: Shell, Command: "myco", Dir: req.Dir, Root: req.Root}); got.Action != want {
			t.Errorf("%+v: got %s (%s), want %s", rules, got.Action, got.Reason, want)
		}
	}
}

func TestLineWithTooManyEffectsIsUnfinishedUnlessTheRestOnlyRead(t *testing.T) {
	line := effect.NewLine(time.Now().Add(time.Hour))
	c, step := &examined{guarded: line}, line.Steps[0]
	for i := range 20_010 {
		step.Add(effect.Effect{Op: effect.Read, Target: "/" + strconv.Itoa(i)})
	}
	if found := c.unfinished(); found != nil || line.Complete() {
		t.Errorf("after reads alone, got %v, and complete is %t", found, line.Complete())
	}
	step.Add(effect.Effect{Op: effect.Delete, Target: "/work"})
	if found := c.unfinished(); len(found) != 1 || found[0].Code != reason.TooComplex {
		t.Errorf("after a deletion that found no room, got %v", found)
	}
}

func TestLongLineIsGuardedToItsEnd(t *testing.T) {
	req := effecttest.Project(t)
	g := Gate{Env: req.Env, Policy: &policy.Policy{Guard: []judge.Class{judge.Irreversible}}}
	const writes = "for n in {1..120}; do echo >$n; done"
	const braces = "echo {1..2000}"
	const steps = "for a in {1..50}; do for b in {1..50}; do for c in {1..50}; do :; done; done; done"
	for command, want := range map[string]Action{
		writes: Silent, writes + "; npm publish": Force, steps + "; npm publish": Force,
		braces: Silent, braces + "; npm publish": Force,
	} {
		if got := g.Preview(t.Context(), ToolCall{Kind: Shell, Command: command, Dir: req.Dir, Root: req.Root}); got.Action != want {
			t.Errorf("%s: got %s (%s), want %s", command, got.Action, got.Reason, want)
		}
	}
}

func TestLimitThatLeavesOutCommandsPromptsUnderAGuardOrDeny(t *testing.T) {
	req := effecttest.Project(t)
	const folders = "cd a; cd b; cd c; cd d; cd e; cd f; cd g; cd h; ls"
	word := "x=aaaaaaaa; " + strings.Repeat("x=$x$x; ", 15)
	calls := map[string]ToolCall{
		"folders":        {Command: folders},
		"hidden folders": {Command: "trap '" + folders + "' EXIT"},
		"word":           {Command: word},
		"long line":      {Command: word + strings.Repeat(" ", 5000)},
		"longest line":   {Command: "ls" + strings.Repeat(" ", 64<<10)},
		"cut line":       {Command: "ls " + wire.CutMark, DeferReason: "it is not whole"},
		"array":          {Command: "a=(x); " + strings.Repeat(`a=("${a[@]}" "${a[@]}"); `, 18)},
		"groups":         {Command: strings.Repeat("( ", 40) + "ls" + strings.Repeat(" )", 40)},
		"substitutions":  {Command: strings.Repeat("echo $(", 40) + "ls" + strings.Repeat(")", 40)},
		"shells":         {Command: strings.Repeat(`bash -c '"$@"' _ `, 5) + "ls"},
		"PowerShell":     {Command: strings.Repeat("(", 200) + "ls" + strings.Repeat(")", 200), Shell: "pwsh"},
	}
	policies := map[*policy.Policy]Action{
		{}: Silent,
		{Guard: []judge.Class{judge.Irreversible}}:        Force,
		{Deny: []policy.Denial{{Command: "npm publish"}}}: Force,
	}
	for name, call := range calls {
		call.Kind, call.Dir, call.Root = Shell, req.Dir, req.Root
		for p, want := range policies {
			g := Gate{Env: req.Env, Policy: p}
			if got := g.Preview(t.Context(), call); got.Action != want || want == Force && !strings.HasPrefix(string(got.Causes[0].Code), "too-") {
				t.Errorf("%s: got %s (%s), want %s", name, got.Action, got.Reason, want)
			}
		}
	}
}

func TestOnlyAPersonPassesTheGuardAtTheDesk(t *testing.T) {
	req := effecttest.Project(t, ".env")
	g := Gate{Env: req.Env, Policy: &policy.Policy{Guard: []judge.Class{judge.Hidden}}}
	for command, held := range map[string]bool{"cat .env": true, "touch x": false} {
		sent := g.DeskRequest(t.Context(), ToolCall{Kind: Shell, Command: command, Dir: req.Dir, Root: req.Root})
		if (sent.DeferReason != "") != held {
			t.Errorf("%s: the desk is told %q", command, sent.DeferReason)
		}
	}
}
