package gate

import (
	"context"
	"path/filepath"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/state"
)

// An examined call has been walked, once, for all that the order of decision needs.
type examined struct {
	*Gate
	call    ToolCall
	req     analyzer.Request
	pane    *state.Pane // nil takes the switch to be on
	verdict analyzer.Verdict
	line    *effect.Line // nil if nothing would read the effects

	foundSettings *judge.Settings
}

// needsEffects reports whether anything but the verdict can bear on an outcome.
func (g *Gate) needsEffects() bool {
	return g.guards() || g.Desk || len(g.Policy.Scratch) > 0
}

func (g *Gate) examine(ctx context.Context, call ToolCall) *examined {
	c := &examined{Gate: g, call: call, req: g.request(call), pane: state.OpenPane(g.Env, call.Session)}
	isCommand := call.Kind == Shell || call.Kind == Read
	switch {
	case isCommand && g.needsEffects():
		c.take(analyzer.Analyze(ctx, c.req))
	case isCommand:
		c.verdict = g.Policy.Annotate(analyzer.Check(ctx, c.req))
	case call.Kind == Edit && g.needsEffects():
		c.walkTool(ctx, func(w *launch.Walk) { w.Edit(call.Files, call.Deletes) })
	case call.Kind == Other && g.Desk:
		c.walkTool(ctx, func(w *launch.Walk) { w.Mention(c.tool().Texts()) })
	}
	return c
}

func (g *Gate) examineAll(ctx context.Context, calls []ToolCall) []*examined {
	all, commands := make([]*examined, len(calls)), make([]string, len(calls))
	var req analyzer.Request
	for i, call := range calls {
		if i == 0 {
			req = g.request(call)
		}
		req.Command, commands[i] = call.Command, call.Command
		all[i] = &examined{Gate: g, call: call, req: req}
	}
	for i, report := range analyzer.AnalyzeAll(ctx, req, commands) {
		all[i].take(report)
	}
	return all
}

func (c *examined) take(report analyzer.Report) {
	c.verdict, c.line = c.Policy.Annotate(report.Verdict), effect.Of(report)
}

func (c *examined) walkTool(ctx context.Context, record func(*launch.Walk)) {
	session := launch.Session{Request: launch.Request{Dir: c.req.Dir, Root: c.req.Root, Env: c.Env, Policy: launch.Policy(c.req.Policy)}}
	_, c.line = session.Walk(ctx, true, record)
}

func (c *examined) tool() judge.Tool {
	return judge.Tool{Name: c.call.Tool, Input: c.call.Input, Plugin: c.call.Kind == Plugin, Fetches: c.call.Command != ""}
}

// settings returns the files that no call may change unasked.
func (c *examined) settings() judge.Settings {
	if c.foundSettings == nil {
		var files []string
		for _, file := range c.PolicyFiles {
			file, _ = filepath.Abs(file) // Without a current folder, it has not loaded either.
			files = append(files, file)
		}
		c.foundSettings = new(judge.FindSettings(c.line, files))
		c.foundSettings.Scratch = c.Policy.Scratch
	}
	return *c.foundSettings
}

// request is the analyzer's view of a call, under the policy.
func (g *Gate) request(call ToolCall) analyzer.Request {
	profile, shell := g.Profile, call.Shell
	if call.Kind != Shell {
		profile, shell = analyzer.Standard, "" // the command is ours, quotes and all
	}
	return g.Policy.Apply(analyzer.Request{
		Command: call.Command, Dir: call.Dir, Root: call.Root, Env: g.Env, Profile: profile, Shell: shell,
		Policy: analyzer.Policy{Secrets: call.Secrets},
	})
}
