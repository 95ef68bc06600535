package gate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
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
		if c.guarded != c.line { // there is no project, and a card must still know a secret
			never := slices.Concat(req.Effect.Never, judge.Summarize(c.guarded, c.settings()).Never)
			req.Effect.Never = slices.Compact(slices.Sorted(slices.Values(never)))
		}
	}
	if !c.Unattended {
		req.Missing = c.missingForCard(local)
	}
	if c.guarded != nil && call.Kind != Other {
		req.Effects, req.Stakes = c.forCard()
	}
	switch call.Kind {
	case Shell, Read:
		req.Command = call.Command
	case Plugin, Other:
		req.Effect = c.tool().Summarize(req.Effect)
	}
	return req
}

func (c *examined) missingForCard(local Outcome) (missing wire.Missing) {
	switch permits := c.missingPermit(local); {
	case permits.Tasks != nil:
		missing.Task = permits.Tasks[0].Text
	case permits.Grants != nil:
		if missing.Grant = permits.Grants[0]; c.PolicyFiles == nil {
			missing.UserPolicy = policy.Sources{Env: c.Env}.UserFile()
		}
	}
	return missing
}

// These keep the effects well within the size of a request.
const (
	maxRows    = 100
	maxRowText = 300
)

// forCard words what a call would do, and what it puts at stake.
func (c *examined) forCard() ([]judge.Row, []reason.Finding) {
	type worded struct {
		rows   []judge.Row
		stakes []reason.Finding
	}
	found, failure := within(c.lastMoment(), func() (found worded) {
		if found.rows = judge.RowsWithLosses(c.guarded); !c.verdict.Allowed() {
			found.stakes = judge.Guard(c.guarded, []judge.Class{judge.Secrets, judge.Irreversible, judge.System}, c.settings())
		}
		return found
	})
	return fit(found.rows), append(found.stakes[:min(len(found.stakes), maxRows)], failure...)
}

// fit cuts rows down to the limits. Reads are the first to go.
func fit(rows []judge.Row) []judge.Row {
	if more := len(rows) - maxRows; more > 0 {
		isRead := func(row judge.Row) bool { return row.Op == "read" }
		others := slices.DeleteFunc(slices.Clone(rows), isRead)
		rows = slices.Concat(others, slices.DeleteFunc(rows, func(row judge.Row) bool { return !isRead(row) }))
		rows = append(rows[:maxRows], judge.Row{Op: "unknown", Note: fmt.Sprintf("%d more effects are not listed", more)})
	}
	for i, row := range rows {
		if rows[i].Note = text.Shorten(row.Note, maxRowText); len(row.Target) > maxRowText {
			rows[i].Target = text.Shorten(row.Target, maxRowText)
		}
	}
	return rows
}
