package gate

import (
	"context"
	"time"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/launch"
)

// NeededAll returns, for each of the calls that [Gate.PreviewAll] takes, the further tasks and grants that would
// cover it. A proved read needs none, and nil stands for a call that none would cover.
func (g *Gate) NeededAll(ctx context.Context, calls []ToolCall) []*judge.Permits {
	needed, commands := make([]*judge.Permits, len(calls)), make([]string, len(calls))
	if len(calls) == 0 {
		return nil
	}
	for i, call := range calls {
		commands[i] = call.Command
	}
	for i, report := range analyzer.AnalyzeAll(ctx, g.request(calls[0]), commands) {
		c := &examined{Gate: g, call: calls[i]}
		c.req = g.request(calls[i])
		if c.take(report); report.Allowed() {
			needed[i] = new(judge.Permits)
			continue
		}
		c.line.Deadline = time.Now().Add(launch.MaxTime) // it has waited for the others
		settings := c.settings()
		needed[i], _ = within(c.line.Deadline, func() *judge.Permits { // a failure finds none
			if missing, found := judge.AllMissing(c.line, g.Policy.Permits, settings); found {
				return &missing
			}
			return nil
		})
	}
	return needed
}
