package gate_test

import (
	"errors"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect/effecttest"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/policy"
)

func TestOrderOfDecision(t *testing.T) {
	req := effecttest.Project(t, ".env", "../bots/a.txt")
	sources := policy.Sources{Env: req.Env, Root: req.Root}
	rules, err := policy.Parse("policy.toml", []byte(`ask = ["wc", "make deploy"]`+"\nscratch = ['~/bots']\nread-tools = ['mcp__a__get']"), sources)
	if err != nil {
		t.Fatal(err)
	}
	shell := func(command string) gate.ToolCall { return gate.ToolCall{Kind: gate.Shell, Command: command} }
	with := func(call gate.ToolCall, change func(*gate.ToolCall)) gate.ToolCall {
		change(&call)
		return call
	}
	for _, test := range []struct {
		gate gate.Gate
		call gate.ToolCall
		want string
	}{
		{gate.Gate{}, shell("ls"), "allow by analyzer"},
		{gate.Gate{}, shell("make"), "ask by analyzer"},
		{gate.Gate{PolicyErr: errors.New("broken")}, shell("ls"), "ask by policy"},
		{gate.Gate{}, shell("wc README.md"), "ask by policy"},
		{gate.Gate{}, shell("nohup make deploy"), "ask by policy"},
		{gate.Gate{}, with(shell("ls"), func(c *gate.ToolCall) { c.DeferReason = "a rule" }), "ask by host"},
		{gate.Gate{}, with(shell("ls"), func(c *gate.ToolCall) { c.Shell = "fish" }), "ask by host"},
		{gate.Gate{}, gate.ToolCall{Kind: gate.Plugin, Tool: "mcp__a__get"}, "allow by policy"},
		{gate.Gate{}, shell("rm ~/bots/a.txt"), "allow by scratch"},
		{gate.Gate{}, with(shell("rm ~/bots/a.txt"), func(c *gate.ToolCall) { c.Planning = true }), "ask by analyzer"},
		{gate.Gate{Profile: analyzer.Strict}, shell("rm ~/bots/a.txt"), "ask by analyzer"},
		{gate.Gate{Guard: true}, shell("cat .env"), "prompt by guard"},
		{gate.Gate{Guard: true}, shell("grep --recurs X ."), "prompt by guard"},
		{gate.Gate{Guard: true, Profile: analyzer.Strict}, shell("grep -r X " + req.Root), "prompt by guard"},
		{gate.Gate{Guard: true}, shell("make"), "ask by analyzer"},
		{gate.Gate{Guard: true}, shell("nohup make deploy"), "prompt by guard"},
		{gate.Gate{Guard: true, PolicyErr: errors.New("broken")}, shell("cat .env"), "prompt by guard"},
		{gate.Gate{Guard: true}, with(shell("cat .env"), func(c *gate.ToolCall) { c.DeferReason = "a rule" }), "prompt by guard"},
		{gate.Gate{Guard: true}, with(shell("cat .env"), func(c *gate.ToolCall) { c.Unforceable = true }), "ask by guard"},
		{gate.Gate{Guard: true, Unattended: true}, shell("cat .env"), "refuse by guard"},
		{gate.Gate{Desk: true}, shell("make"), "prompt by desk"},
		{gate.Gate{Unattended: true}, shell("make"), "refuse by analyzer"},
	} {
		g, call := test.gate, test.call
		g.Env, g.Policy, call.Dir, call.Root = req.Env, rules, req.Dir, req.Root
		if outcome := g.Preview(t.Context(), call); outcome.Action.String()+" by "+string(outcome.By) != test.want {
			t.Errorf("%+v: got %s by %s (%s), want %s", test.call, outcome.Action, outcome.By, outcome.Reason, test.want)
		}
	}
}
