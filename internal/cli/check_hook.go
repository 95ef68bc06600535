package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/host"
	"github.com/rocheck/rocheck/internal/host/install"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/report"
	"github.com/rocheck/rocheck/internal/state"
)

// A hookAnswer is what check --as-hook adds to a verdict.
type hookAnswer struct {
	Outcome string `json:"outcome"`
	By      string `json:"by"`
	Reason  string `json:"reason"`
	Host    string `json:"host"`
	Hook    string `json:"hook"` // the file that registers it, or "" if none does
}

// runAsHook sends the command through the installed hook's own code, with its flags, and changes nothing.
func (c *checker) runAsHook(ctx context.Context, sys *System, req analyzer.Request, operands []string) (err error) {
	h, file, err := c.installedHook(sys, req.Root)
	if err != nil {
		return err
	}
	if req.Command, err = readCommand(sys, operands); err != nil {
		return err
	}
	// An agent that is started here takes this folder for the project.
	env := sys.Env
	if variable := h.agent.RootVariable; variable != "" && env.Get(variable) == "" {
		env = append(slices.Clip(env), variable+"="+req.Dir)
	}
	event, err := h.agent.Read(bytes.NewReader(h.agent.Payload(state.ProbeSession, req.Dir, req.Command)), env)
	if err != nil {
		return err
	}
	if *c.root != "" {
		event.Call.Root = req.Root
	}
	event.Call.Shell = cmp.Or(c.shell, event.Call.Shell)
	g := h.gateFor(sys, event.Call, policy.Load)
	outcome := g.Preview(ctx, event.Call)
	if outcome.Action == gate.Allow && !h.agent.Grants {
		outcome.Action, outcome.By, outcome.Reason = gate.Silent, gate.ByHost, outcome.Reason+", but "+h.agent.Title+" takes no allow from a hook"
	}
	if outcome.Action == gate.Force && !h.agent.Guards {
		sys.warn("check", h.agent.Title+" cannot be made to prompt, so it may run this without one")
	}
	if outcome.Notice != "" {
		sys.warn("check", outcome.Notice)
	}

	a := answer{Verdict: outcome.Verdict, hookAnswer: &hookAnswer{
		Outcome: outcome.Action.String(), By: string(outcome.By), Reason: outcome.Reason, Host: h.agent.Name, Hook: file,
	}}
	if c.effects {
		req.Root, req.Shell, req.Profile, req.Policy.Secrets = event.Call.Root, event.Call.Shell, g.Profile, event.Call.Secrets
		a.setReport(g.Policy.Analyze(ctx, req))
	}
	return c.print(sys, a, outcome.Action == gate.Allow, func(p report.Printer) {
		p.Outcome(a.Outcome, a.By, a.Reason, h.agent.Title, file)
		if c.effects {
			p.Effects(a.line)
		}
	})
}

// installedHook returns the first hook that is installed for the project, and its file. With none,
// it is the hook that has no flags. The policy and profile that check itself is given come first.
func (c *checker) installedHook(sys *System, root string) (h *hook, file string, err error) {
	targets, args := install.All(), []string(nil)
	if c.host != "" {
		agent, err := host.Lookup(c.host)
		if err != nil {
			return nil, "", err
		}
		targets, args = []*install.Target{install.For(agent)}, []string{"--host", agent.Name}
	}
	for _, target := range targets {
		hooks, err := target.Installed(sys.Env, root)
		if err != nil {
			sys.warn("check", err.Error())
		}
		if len(hooks) > 0 {
			file, args = hooks[0].File, hooks[0].Argv[1:]
			break
		}
	}
	flags := pflag.NewFlagSet("hook", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	h = newHook(flags)
	if err := flags.Parse(args); err != nil {
		return nil, "", fmt.Errorf("the hook in %s: %w", file, err)
	}
	if c.flags.Changed("profile") {
		h.judge.profile = c.judge.profile
	}
	if c.judge.policyFiles != nil {
		h.judge.policyFiles = c.judge.policyFiles
	}
	return h, file, nil
}
