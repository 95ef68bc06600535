package cli

import (
	"context"
	"os"
	"strings"

	"github.com/rocheck/rocheck/internal/doctor"
	"github.com/rocheck/rocheck/internal/host/install"
)

// offerHook installs the hook if no agent has it, and otherwise says whether it can serve the new policy.
func (in *initializer) offerHook(ctx context.Context) error {
	if in.noHook {
		return nil
	}
	rules, _ := in.proposal.Policy(in.sources) // a fault leaves the restrictions
	installer := installer{setupFlags: new(setupFlags), judge: new(judgeFlags), options: install.Options{Stops: rules.Guard != nil || rules.Deny != nil}}
	var titles []string
	for _, agent := range install.All() {
		hooks, _ := agent.Installed(in.sys.Env, in.sources.Root) // installing reports a file that cannot be read
		if len(hooks) > 0 {
			return in.checkHooks(ctx)
		}
		if agent.Present(in.sys.Env) && installer.passOver(agent) == "" {
			titles = append(titles, agent.Title)
		}
	}
	in.sys.tell("")
	switch agents := strings.Join(titles, ", "); {
	case titles == nil:
		in.sys.tell("The hook is not installed, and no agent for it was found. 'rocheck install --host NAME' adds it.")
		in.sys.tell("%s", hostNames())
		return nil
	case in.dryRun:
		in.sys.tell("Would install the hook for %s.", agents)
		return nil
	case in.dialogue != nil:
		if wanted, _ := in.dialogue.confirm("Install the hook for "+agents+"?", true); !wanted { // to quit is to say no
			in.sys.tell("The policy takes effect once you run 'rocheck install'.")
			return nil
		}
	}
	return installer.run(ctx, in.sys, nil)
}

// checkHooks tells of a hook that was installed before there was a guard, and so misses some tools.
func (in *initializer) checkHooks(ctx context.Context) (err error) {
	if in.dryRun {
		return nil
	}
	d := doctor.Doctor{Env: in.sys.Env, Root: in.sources.Root, Dir: in.sources.Root}
	if d.Self, err = os.Executable(); err != nil {
		return err
	}
	for _, check := range d.Examine(ctx).Checks {
		if check.Status == doctor.Problem && (check.Topic == "hook" || check.Topic == "guard") {
			in.sys.tell("%s", check.Message)
			in.sys.tell("  fix: %s", check.Fix)
		}
	}
	return nil
}
