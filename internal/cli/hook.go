package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/host"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/proc"
)

func hookCommand() command {
	return command{
		name:    "hook",
		summary: "Answer one tool call of an agent: allow it, stop it or stay silent",
		details: "The agent runs this before each tool call, with the call as JSON on standard input.\n" +
			"'rocheck install' sets that up. The exit status is always 0. If the hook stays\n" +
			"silent, it says why on standard error.\n\n" + hostNames(),
		examples: []string{
			`echo '{"hook_event_name":"PreToolUse","cwd":"'"$PWD"'","tool_name":"Bash","tool_input":{"command":"ls"}}' | rocheck hook`,
			"rocheck hook --host gemini --guard < payload.json",
		},
		neverFails: true,
		misused:    answerMisuse,
		setup: func(flags *pflag.FlagSet) action {
			return newHook(flags).run
		},
	}
}

// newHook declares the hook's flags, and returns the hook that they will set up.
func newHook(flags *pflag.FlagSet) *hook {
	h := &hook{agent: host.All()[0]}
	flags.Func("host", "speak the protocol of the agent `NAME` (default "+h.agent.Name+")", func(name string) (err error) {
		h.agent, err = host.Lookup(name)
		return err
	})
	addModeFlags(flags, &h.gate.Guard, &h.gate.Desk, &h.gate.Unattended)
	h.judge = addJudgeFlags(flags)
	return h
}

// addModeFlags declares the flags that say how an ask reaches the host.
func addModeFlags(flags *pflag.FlagSet, guard, desk, unattended *bool) {
	flags.BoolVar(guard, "guard", false, "force a prompt for a command that only looks like a read; a policy's guard can catch more")
	flags.BoolVar(desk, "desk", false, "send each call to rocheck-desk, a web page for answering prompts")
	flags.BoolVar(unattended, "unattended", false, "for runs that nobody watches: refuse whatever does not pass, and say why")
}

type hook struct {
	agent *host.Host
	judge *judgeFlags
	gate  gate.Gate
}

func (h *hook) run(ctx context.Context, sys *System, _ []string) error {
	event := h.agent.Unread()
	ctx = proc.EndWithProcess(ctx)
	outcome, err := h.decide(ctx, sys, &event)
	err = cmp.Or(err, ctx.Err()) // an answer that rests on a killed probe is none
	ignoreClosedPipes()
	if err != nil {
		outcome = h.gate.Fail(event.Call, err)
	}
	if err != nil || outcome.Action != gate.Allow && outcome.Reason != "" && !h.agent.ShowsStderr {
		sys.warn("hook", outcome.Reason)
	}
	return errors.Join(event.Reply(sys.Stdout, outcome), outcome.Trouble)
}

// decide reads the event and settles it. It returns a panic as an error, so that the host is still answered.
func (h *hook) decide(ctx context.Context, sys *System, event *host.Event) (_ gate.Outcome, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	if *event, err = h.agent.Read(sys.Stdin, sys.Env); err != nil || event.Skipped != "" {
		if err != nil { // the user's policy says whether to be silent about it
			h.gateFor(sys, gate.ToolCall{}, policy.Load)
		}
		return gate.Outcome{Reason: event.Skipped}, err
	}
	if strings.Contains(event.Call.Command, "git ") { // a wrong guess only costs time
		proc.Expect()
	}
	return h.gateFor(sys, event.Call, policy.LoadForHook).Decide(ctx, event.Call), nil
}

// gateFor gives the gate the policy that applies to a call.
func (h *hook) gateFor(sys *System, call gate.ToolCall, load func(policy.Sources) (*policy.Policy, error)) *gate.Gate {
	g := &h.gate
	g.Env, g.Profile, g.PolicyFiles = sys.Env, h.judge.profile, h.judge.policyFiles
	g.Policy, g.PolicyErr = load(h.judge.sources(sys, call.Root, call.Dir))
	if gate.LogPlaces(g.Policy).Any() {
		g.Version = Version()
	}
	return g
}

// ignoreClosedPipes keeps the status 0 when the host has stopped listening.
func ignoreClosedPipes() {
	signal.Ignore(syscall.SIGPIPE)
}
