package gate

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/policy"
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

	guarded *effect.Line // the same, but see walkWithoutProject

	foundSettings *judge.Settings
}

// needsEffects reports whether anything but the verdict, tasks and grants can bear on an outcome.
func (g *Gate) needsEffects() bool {
	return g.stopsCalls() || g.Desk || len(g.Policy.Scratch) > 0
}

func (g *Gate) examine(ctx context.Context, call ToolCall) *examined {
	c := &examined{Gate: g, call: call, req: g.request(call), pane: state.OpenPane(g.Env, call.Session)}
	isCommand := call.Kind == Shell || call.Kind == Read
	switch {
	case isCommand && (g.needsEffects() || g.logs()), call.Kind == Shell && g.hasPermits():
		c.take(g.Policy.Conclude(analyzer.Analyze(ctx, c.req)))
		c.walkWithoutProject(ctx)
	case isCommand:
		c.verdict = g.Policy.CheckApplied(ctx, c.req)
	case call.Kind == Edit && g.needsEffects():
		c.walkTool(ctx, func(w *launch.Walk) { w.Edit(call.Files, call.Deletes, call.Overwrites) })
		c.walkWithoutProject(ctx)
	case call.Kind == Other && g.Desk:
		c.walkTool(ctx, func(w *launch.Walk) { w.Mention(c.tool().Texts()) })
	}
	return c
}

func (g *Gate) examineAll(ctx context.Context, calls []ToolCall) []*examined {
	if len(calls) == 0 {
		return nil
	}
	all, commands := make([]*examined, len(calls)), make([]string, len(calls))
	req := g.request(calls[0])
	for i, call := range calls {
		req.Command, commands[i] = call.Command, call.Command
		all[i] = &examined{Gate: g, call: call, req: req}
	}
	if !g.needsEffects() && !g.hasPermits() {
		for i, verdict := range g.Policy.CheckAll(ctx, g.bareRequest(calls[0]), commands) {
			all[i].verdict = verdict
		}
		return all
	}
	for i, report := range analyzer.AnalyzeAll(ctx, req, commands) {
		all[i].take(g.Policy.Conclude(report))
		all[i].walkWithoutProject(ctx)
	}
	return all
}

func (c *examined) take(report analyzer.Report) {
	c.verdict, c.line = report.Verdict, effect.Of(report)
	c.guarded = c.line
}

// noProject stands in for a root that can be none, such as the home folder. Every file lies outside it.
const noProject = "/dev"

// walkWithoutProject gives the guard, deny and a card something to go by where the walk found no project to judge in.
func (c *examined) walkWithoutProject(ctx context.Context) {
	if c.line.Project != nil || !c.stopsCalls() && !c.Desk || c.call.Root == noProject {
		return
	}
	call := c.call
	call.Root = noProject
	c.guarded = c.examine(ctx, call).line
}

func (c *examined) walkTool(ctx context.Context, record func(*launch.Walk)) {
	session := launch.Session{Request: launch.Request{Dir: c.req.Dir, Root: c.req.Root, Env: c.Env, Policy: launch.Policy(c.req.Policy)}}
	_, c.line = session.Walk(ctx, true, record)
	c.guarded = c.line
}

func (c *examined) tool() judge.Tool {
	return judge.Tool{Name: c.call.Tool, Input: c.call.Input, Plugin: c.call.Kind == Plugin, Fetches: c.call.Command != ""}
}

// settings returns the files that no call may change unasked.
func (c *examined) settings() judge.Settings {
	if c.foundSettings == nil {
		files := slices.Clone(c.Policy.LogFiles)
		for _, file := range c.PolicyFiles {
			file, _ = filepath.Abs(file) // Without a current folder, it has not loaded either.
			files = append(files, file)
		}
		for _, layer := range c.Policy.Layers {
			if layer.Origin == policy.Managed {
				files = append(files, layer.Path)
			}
		}
		c.foundSettings = new(judge.FindSettings(c.guarded, files))
		c.foundSettings.Scratch = c.Policy.Scratch
		c.foundSettings.TmpPack = slices.Contains(c.req.Policy.Packs, allowlist.PackTmp)
	}
	return *c.foundSettings
}

// request is the analyzer's view of a call, under the policy.
func (g *Gate) request(call ToolCall) analyzer.Request {
	return g.Policy.Apply(g.bareRequest(call))
}

func (g *Gate) bareRequest(call ToolCall) analyzer.Request {
	profile, shell := g.Profile, call.Shell
	if call.Kind != Shell {
		profile, shell = analyzer.Standard, "" // the command is ours, quotes and all
	}
	return analyzer.Request{
		Command: call.Command, Dir: call.Dir, Root: call.Root, Env: g.Env, Profile: profile, Shell: shell,
		Policy: analyzer.Policy{Secrets: call.Secrets},
	}
}
