package doctor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/host"
	"github.com/rocheck/rocheck/internal/host/install"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/proc"
	"github.com/rocheck/rocheck/internal/state"
)

func (d *Doctor) checkHooks(ctx context.Context) {
	var all []install.Hook
	for _, agent := range install.All() {
		hooks, err := agent.Installed(d.Env, d.Root)
		if err != nil {
			d.report(Problem, "hook", agent.Title+": "+err.Error(), "correct the file, then run "+d.installLine(agent, install.Hook{}))
		} else if len(hooks) == 0 && agent.Present(d.Env) {
			d.reportNoHook(agent)
		}
		all = append(all, hooks...)
		var running []install.Hook
		for _, hook := range hooks { // the managed ones come first
			if bar := agent.BarOf(d.Env, d.Root, hook); bar.File != "" {
				d.reportBar(agent, hook, bar, running != nil)
			} else {
				running = append(running, hook)
				d.checkHook(ctx, agent, hook)
			}
		}
		d.checkGuard(agent, running)
	}
	switch {
	case all == nil:
		d.report(Problem, "hook", "no agent has the hook, so nothing is approved", d.firstStep())
	case !slices.ContainsFunc(all, func(hook install.Hook) bool { return d.protectionOf(hook).classes != nil }):
		d.report(Note, "guard", "the guard is off, so rocheck forces no prompt before harm", "rocheck init")
	}
}

func (d *Doctor) reportNoHook(agent *install.Target) {
	message := agent.Title + ": no hook is installed"
	if agent.OnlyByName {
		message += "; it gets one only on request, since an approval can take a read outside its sandbox"
	}
	d.report(Note, "hook", message, d.installLine(agent, install.Hook{}))
}

// firstStep returns what a user who has no hook should run.
func (d *Doctor) firstStep() string {
	switch {
	case !slices.ContainsFunc(install.All(), func(agent *install.Target) bool { return agent.Present(d.Env) }):
		return "no agent was found, so name yours: rocheck install --host NAME"
	case !d.hasOwnPolicy():
		return "rocheck init, or rocheck install for the hook alone"
	}
	return "rocheck install"
}

// installLine returns the command that writes a hook anew, keeping the flags that the user chose.
func (d *Doctor) installLine(agent *install.Target, hook install.Hook) string {
	_, flags, _ := strings.Cut(host.HookCommand(hook.Line), " hook ")
	if hook.Project {
		flags = "--project"
	}
	if hook.Managed || hook.File == "" && agent.BarOf(d.Env, d.Root, hook).Key == install.ManagedOnly {
		flags += " --managed"
	}
	if !strings.Contains(flags, "--host "+agent.Name) {
		flags += " --host " + agent.Name
	}
	if !agent.Grants && !strings.Contains(flags, "--guard") && d.protectionOf(hook).none() {
		flags += " --guard"
	}
	return "rocheck install " + strings.TrimSpace(flags)
}

func (d *Doctor) checkHook(ctx context.Context, agent *install.Target, hook install.Hook) {
	report := func(status Status, what, fix string) {
		d.report(status, "hook", fmt.Sprintf("%s: the hook in %s %s", agent.Title, hook.File, what), fix)
	}
	program, err := d.lookPath(hook.Argv[0])
	if err != nil && hook.Argv[0] == "rocheck" {
		report(Problem, "cannot start: "+err.Error(), "put the folder of "+d.Self+" on PATH")
		return
	}
	if err != nil {
		report(Problem, "cannot start: "+err.Error(), d.installLine(agent, hook))
		return
	}
	// The rocheck on PATH is the user's choice, even where it is a launcher, as npm's is.
	if !files.Same(program, d.Self) && (hook.Project && hook.Argv[0] != "rocheck" || d.inProject(program)) {
		report(Problem, "was not run: the project chooses its program, and "+program+" is not this rocheck", d.installLine(agent, hook))
		return
	}

	program, args, err := d.starter(agent, hook, program)
	if err != nil {
		report(Problem, "cannot start: "+err.Error(), d.installLine(agent, hook))
		return
	}

	if shell := agent.HookShell(d.Env); shell == host.Cmd || shell != "" && !agent.Grants {
		status, what, fix := d.checkStart(ctx, agent, hook, program, args)
		report(status, what, fix)
		return
	}

	command, want, done := "pwd", gate.Allow, "allows a read"
	switch protection := d.protectionOf(hook); {
	case d.reportDroidsHooks(agent):
		want, done = gate.Silent, "runs"
	case agent.Grants:
	case !protection.none() && !slices.Contains(protection.classes, judge.Hidden):
		want, done = gate.Silent, "runs"
	default:
		command, want, done = "touch .env && cat .env", gate.Force, "forces a prompt for a secret"
	}
	sample := agent.Payload
	if d.reportOtherHooks(agent) {
		sample = host.PromptPayload
	}
	switch got, cause, err := d.probe(ctx, agent, program, args, func(dir string) []byte { return sample(state.ProbeSession, dir, command) }); {
	case err != nil:
		report(Problem, "fails: "+err.Error(), d.installLine(agent, hook))
	case got == gate.Silent && cause == "" && agent.HookShell(d.Env) != "": // the hook says why it is silent
		report(Problem, "was not started by "+program, d.installLine(agent, hook))
	case got == want:
		report(OK, done, "")
	case d.halted && agent.Grants:
		report(Note, "runs, but allows nothing until the problem above is fixed", "")
	case cause != "":
		report(Problem, fmt.Sprintf("gives no %s for `%s`: %s", want, command, cause), "remove that cause, or else run "+d.installLine(agent, hook))
	default:
		report(Problem, fmt.Sprintf("gives no %s for `%s`", want, command), d.installLine(agent, hook))
	}
}

// reportOtherHooks names the hooks that could rewrite a command after an allow, and reports whether there are any.
func (d *Doctor) reportOtherHooks(agent *install.Target) bool {
	if agent.Agent != &agents.Claude {
		return false
	}
	others := host.OtherHooks(rules.Load(agent.Agent, d.Env, d.Root), "Bash")
	for _, other := range others {
		d.report(Note, "hook", fmt.Sprintf("%s: another PreToolUse hook, `%s` in %s, could rewrite a command, "+
			"so rocheck allows only at PermissionRequest, once a prompt is due", agent.Title, other.Line, other.File), "")
	}
	d.report(Note, "hook", agent.Title+": rocheck cannot see the hooks of a skill, a subagent, --settings or --plugin-dir, "+
		"and such a hook could rewrite a command after it is allowed", "")
	return len(others) > 0
}

// reportDroidsHooks names the hooks beside which Droid gets no allow, and reports whether there are any.
func (d *Doctor) reportDroidsHooks(agent *install.Target) bool {
	if agent.Agent != &agents.Droid {
		return false
	}
	others := host.OtherHooks(rules.Load(agent.Agent, d.Env, d.Root), "Execute")
	for _, other := range others {
		d.report(Problem, "hook", fmt.Sprintf("%s: no command is allowed beside another PreToolUse hook, `%s` in %s, "+
			"since an allow could cancel its refusal or approve what it rewrites", agent.Title, other.Line, other.File),
			"remove that hook, or give it a matcher that leaves out Execute")
	}
	return len(others) > 0
}

// probe sends a payload through a hook. It returns the
// answer, and what the hook says about it.
func (d *Doctor) probe(ctx context.Context, agent *install.Target, program string, args []string, payload func(dir string) []byte) (_ gate.Action, cause string, err error) {
	dir := d.Root
	if d.project == nil {
		if dir, err = os.MkdirTemp("", "rocheck-doctor-"); err != nil {
			return gate.Silent, "", err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	}
	// An agent that runs doctor passes on variables that tell of its own session.
	env := slices.DeleteFunc(slices.Clone(d.Env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name == agent.RootVariable || name == "COPILOT_CLI"
	})
	env = append(env, "NoDefaultCurrentDirectoryInExePath=1") // or cmd would look for the program in the project first
	ctx, cancel := context.WithTimeout(ctx, hookTimeout)
	defer cancel()
	cmd := proc.Command(ctx, dir, env, program, args...)
	defer proc.End(cmd)
	cmd.Stdin = bytes.NewReader(payload(dir))
	var stderr strings.Builder
	cmd.Stderr = &stderr
	reply, err := cmd.Output()
	cause, _, _ = strings.Cut(strings.TrimPrefix(stderr.String(), "rocheck hook: "), "\n")
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) { // a helper of Git Bash's may keep the pipes open after a success
		return gate.Silent, "", errors.New(strings.TrimSuffix(fmt.Sprintf("%v: %s", cmp.Or(ctx.Err(), err), cause), ": "))
	}
	action, err := host.ReadReply(reply)
	return action, cause, err
}
