package gate

import (
	"cmp"
	"context"

	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/judge"
)

// DeskRequest returns what the desk would be sent for a call, and sends nothing.
func (g *Gate) DeskRequest(ctx context.Context, call ToolCall) wire.Request {
	withDesk := *g
	withDesk.Desk = true
	c := withDesk.examine(ctx, call)
	return c.deskRequest(c.decide())
}

func (c *examined) deskRequest(local Outcome) wire.Request {
	call := c.call
	req := wire.Request{
		Call: wire.Call{
			Host: call.Host, Session: cmp.Or(call.Session, call.Host), Tool: call.Tool, Kind: wire.Other,
			Files: call.Files, Input: string(call.Input), Intent: call.Intent,
			Dir: call.Dir, Root: cmp.Or(call.Root, call.Dir), Findings: local.Verdict.Findings,
		},
		Repeat: call.Repeat, Unattended: c.Unattended, Message: call.Message,
	}
	switch {
	case local.Action == Allow:
		req.AllowedBy = string(local.By)
	case local.By != ByAnalyzer:
		req.DeferReason = local.Reason
	case call.Planning:
		req.DeferReason = "the agent is in plan mode"
	}

	req.Kind = [...]wire.Kind{Other: wire.Other, Shell: wire.Shell, Read: wire.Read, Edit: wire.Edit, Plugin: wire.Plugin, Prompt: wire.Prompt}[call.Kind]
	if c.line != nil && !local.Verdict.Allowed() {
		req.Effect = judge.Summarize(c.line, c.settings())
	}
	switch call.Kind {
	case Shell, Read:
		req.Command = call.Command
	case Plugin, Other:
		req.Effect = c.tool().Summarize(req.Effect)
	}
	return req
}
