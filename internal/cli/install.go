package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/host/install"
	"github.com/rocheck/rocheck/internal/world"
)

func installCommand() command {
	return command{
		name:    "install",
		summary: "Add the hook to the settings of your agents",
		details: "Without --host it finds the agents that are present, but leaves out Codex.\n" +
			"It adds hooks only, keeps all else in the file as it is, and saves a backup.\n" +
			"Run it again to change the flags: the new hook replaces the old.\n\n" + hostNames(),
		examples: []string{"rocheck install --dry-run", "rocheck install --guard", "rocheck install --host codex --project"},
		setup: func(flags *pflag.FlagSet) action {
			in := installer{setupFlags: addSetupFlags(flags)}
			addModeFlags(flags, &in.options.Guard, &in.options.Desk, &in.options.Unattended)
			in.judge = addJudgeFlags(flags)
			return in.run
		},
	}
}

type installer struct {
	*setupFlags
	judge   *judgeFlags
	options install.Options
	guards  bool // the policy has a guard
}

func (in *installer) run(_ context.Context, sys *System, _ []string) error {
	agents, root, err := in.scope(sys)
	if err != nil {
		return err
	}
	if err := in.completeOptions(sys); err != nil {
		return err
	}
	tried := 0
	for _, agent := range agents {
		if in.hosts == nil && !agent.Present(sys.Env) {
			continue
		}
		if why := in.passOver(agent); why != "" {
			sys.tell("%s: skipped, since %s", agent.Title, why)
			continue
		}
		tried++
		if failure := in.install(sys, agent, root); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: nothing changed: %w", agent.Title, failure))
		}
	}
	switch {
	case tried == 0:
		return errors.New("found no agent to install for: name one with --host\n" + hostNames())
	case err == nil && !in.dryRun:
		in.advise(sys)
	}
	return err
}

func (in *installer) completeOptions(sys *System) (err error) {
	in.options.Profile = in.judge.profile
	if in.judge.policyFiles != nil {
		if _, err := in.judge.load(sys, "", ""); err != nil {
			return err
		}
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	rules, _ := in.judge.load(sys, world.FindRoot(dir), dir) // a fault leaves the restrictions
	in.guards, in.options.Stops = rules.Guard != nil, rules.Guard != nil || rules.Deny != nil
	for _, file := range in.judge.policyFiles {
		if file, err = filepath.Abs(file); err != nil {
			return err
		}
		in.options.Policies = append(in.options.Policies, file)
	}
	in.options.Program, err = ownPath()
	return err
}

// ownPath prefers the name on PATH to the file behind it, which a package
// manager moves at each upgrade.
func ownPath() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if onPath := world.LookPath(os.Environ(), "", "rocheck"); filepath.IsAbs(onPath) && files.Same(self, onPath) {
		return onPath, nil
	}
	return self, nil
}

// passOver says why a host that was found, not named, is left alone.
func (in *installer) passOver(agent *install.Target) string {
	switch {
	case in.hosts != nil:
		return ""
	case agent.OnlyByName:
		return "it prompts for a read only to leave its sandbox or on your own rule; add --host " + agent.Name + " to allow those"
	case !agent.Grants && !in.options.Guard && !in.options.Stops:
		return "it ignores an allow; add --guard, or set guard in your policy, to give it the guard"
	}
	return ""
}

func (in *installer) install(sys *System, agent *install.Target, root string) error {
	options := in.options
	if !agent.Grants {
		if in.hosts != nil && (options.Desk || options.Unattended) {
			return errors.New("--desk and --unattended need a host that heeds an allow")
		}
		options.Guard, options.Desk, options.Unattended = options.Guard || !options.Stops, false, false
	}
	change, err := agent.Install(sys.Env, root, options)
	if err != nil {
		return err
	}
	if !change.Needed() {
		sys.tell("%s: already installed in %s", agent.Title, change.File)
	} else if err := in.apply(sys, agent, change, "installed in", "would install in"); err != nil {
		return err
	}
	sys.tell("  hook: %s", agent.Line(options))
	if agent.Caveat != "" {
		sys.tell("  %s", agent.Caveat)
	}
	if (options.Desk || options.Unattended) && !agent.FailsClosed {
		sys.tell("  If the hook times out or is gone, its own permission rules may decide: keep them in force.")
	}
	if (options.Guard || in.guards) && !agent.Guards && !options.Desk && !options.Unattended {
		sys.tell("  It cannot be made to prompt, so the guard does nothing there.")
	}
	return nil
}

// advise says what is left for the user to do.
func (in *installer) advise(sys *System) {
	if strings.Contains(in.options.Program, "go-build") {
		sys.tell("This rocheck is a temporary build from 'go run'. Install it with 'go install', and run this again.")
	}
	if in.project {
		sys.tell("The hook names rocheck by its path on this machine, so take care before you commit it.")
	}
	if in.options.Desk {
		sys.tell("Start rocheck-desk to answer the cards.")
	}
	sys.tell("Restart your agents to load the hook. 'rocheck doctor' checks it.")
}
