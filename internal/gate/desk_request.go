package gate

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/state"
)

// DeskRequest returns what the desk would be sent for a call, and sends nothing.
func (g *Gate) DeskRequest(ctx context.Context, call ToolCall) wire.Request {
	return g.deskRequest(ctx, call, g.decideLocally(ctx, call, state.OpenPane(g.Env, call.Session)))
}

func (g *Gate) deskRequest(ctx context.Context, call ToolCall, local Outcome) wire.Request {
	req := wire.Request{
		Call: wire.Call{
			Host: call.Host, Session: cmp.Or(call.Session, call.Host), Tool: call.Tool, Kind: wire.Other,
			Files: call.Files, Input: string(call.Input), Intent: call.Intent,
			Dir: call.Dir, Root: cmp.Or(call.Root, call.Dir), Findings: local.Verdict.Findings,
		},
		Repeat: call.Repeat, Unattended: g.Unattended, Message: call.Message,
	}
	switch {
	case local.Action == Allow:
		req.Passed = string(local.By)
	case local.By != ByAnalyzer:
		req.Held = local.Reason
	case call.Planning:
		req.Held = "the agent is in plan mode"
	}

	subject := judge.Request{Request: g.request(call)}
	for _, file := range g.PolicyFiles {
		file, _ = filepath.Abs(file) // Without a current folder, it has not loaded either.
		subject.PolicyFiles = append(subject.PolicyFiles, file)
	}
	switch call.Kind {
	case Prompt:
		req.Kind = wire.Prompt
	case Shell, Read:
		req.Kind, req.Command = wire.Shell, call.Command
		if call.Kind == Read {
			req.Kind = wire.Read
		}
		if !local.Verdict.Allowed() {
			req.Effect = judge.OfCommand(ctx, subject)
		}
		if req.Effect.Asked != "" && req.Passed == "" {
			req.Held = cmp.Or(req.Held, "your policy asks first for "+req.Effect.Asked)
		}
	case Edit:
		req.Kind, req.Effect = wire.Edit, judge.OfEdit(subject, call.Files)
		req.Effect.Deletes = len(call.Deletes) > 0
	case Plugin:
		req.Kind, req.Effect = wire.Plugin, effectOfTool(subject, call)
	case Other:
		req.Effect = effectOfTool(subject, call)
	}
	return req
}
