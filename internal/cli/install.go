package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/host/install"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/world"
)

func installCommand() command {
	return command{
		name:    "install",
		summary: "Add the hook to the settings of your agents",
		details: "The hook makes an agent consult rocheck before each tool call. Without --host, it is\n" +
			"added to every agent that is found on this machine, except Codex.\n" +
			"With --managed, it is added to every agent that has managed settings, found or not.\n" +
			"Everything else in a settings file stays as it is, and a backup is saved.\n" +
			"Run it again to change the flags: the new hook replaces the old.\n\n" + hostNames(),
		examples: []string{"rocheck install --dry-run", "rocheck install --guard", "rocheck install --host codex --project", "rocheck install --managed --host claude --print"},
		setup: func(flags *pflag.FlagSet) action {
			in := installer{setupFlags: addSetupFlags(flags)}
			flags.BoolVar(&in.print, "print", false, "print each file as it would be, and change nothing")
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
	print   bool
	guards  bool // the policy has a guard
}

func (in *installer) run(_ context.Context, sys *System, _ []string) error {
	agents, scope, err := in.scope(sys)
	if err != nil {
		return err
	}
	if err := in.completeOptions(sys); err != nil {
		return err
	}
	agents = in.choose(sys, agents)
	if len(agents) == 0 {
		return errors.New("found no agent to install for: name one with --host\n" + hostNames())
	}
	for _, agent := range agents {
		if failure := in.install(sys, agent, scope, len(agents) > 1); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: nothing changed: %w", agent.Title, failure))
		}
	}
	if err == nil && !in.dryRun {
		in.advise(sys)
	}
	return err
}

// choose returns the agents to install for.
func (in *installer) choose(sys *System, agents []*install.Target) (chosen []*install.Target) {
	for _, agent := range agents {
		if in.hosts == nil && !in.managed && !agent.Present(sys.Env) {
			continue
		}
		if why := in.passOver(agent); why != "" {
			in.remarks(sys).tell("%s: skipped, since %s", agent.Title, why)
		} else {
			chosen = append(chosen, agent)
		}
	}
	return chosen
}

// remarks returns where to talk to the person. Under --print, standard output is for the files.
func (in *installer) remarks(sys *System) *System {
	if in.print {
		return &System{Stdout: sys.Stderr, Env: sys.Env}
	}
	return sys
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
	if in.managed && in.judge.policyFiles == nil {           // the administrator's own policy is nobody else's
		rules, _ = policy.LoadManaged(sys.Env)
	}
	in.guards, in.options.Stops = rules.Guard != nil, rules.Guard != nil || rules.Deny != nil
	for _, file := range in.judge.policyFiles {
		if file, err = filepath.Abs(file); err != nil {
			return err
		}
		in.options.Policies = append(in.options.Policies, file)
	}
	if in.options.Program = "rocheck"; !in.project {
		in.options.Program, err = ownPath()
	}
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
	case in.managed && agent.ManagedFiles() == nil:
		return "it has no managed settings for hooks"
	case agent.OnlyByName:
		return "it prompts for a read only to leave its sandbox or on your own rule; add --host " + agent.Name + " to allow those"
	case !agent.Grants && !in.options.Guard && !in.options.Stops:
		return "it ignores an allow; add --guard, or set guard in your policy, to give it the guard"
	}
	return ""
}

func (in *installer) install(sys *System, agent *install.Target, scope install.Scope, oneOfSeveral bool) error {
	options := in.options
	options.Shell = agent.HookShell(sys.Env)
	if !agent.Grants {
		if in.hosts != nil && (options.Desk || options.Unattended) {
			return errors.New("--desk and --unattended need an agent that lets a hook approve calls")
		}
		options.Guard, options.Desk, options.Unattended = options.Guard || !options.Stops, false, false
	}
	change, err := agent.Install(sys.Env, scope, options)
	if err != nil {
		return err
	}
	switch {
	case in.print:
		if oneOfSeveral {
			sys.tell("==> %s <==", change.File)
		}
		fmt.Fprintf(sys.Stdout, "%s\n", bytes.TrimRight(change.Contents(), "\r\n"))
		sys = in.remarks(sys)
		sys.tell("%s: would install in %s", agent.Title, change.File)
	case !change.Needed():
		sys.tell("%s: already installed in %s", agent.Title, change.File)
	default:
		if err := in.apply(sys, agent, change, "installed in", "would install in"); err != nil {
			return err
		}
	}
	sys.tell("  hook: %s", agent.Line(options))
	if in.project && options.Shell != "" && !options.Desk && !options.Unattended && !strings.Contains(agent.Line(options), "exit 0") {
		sys.tell("  No line that every system can start looks for rocheck first, so this hook fails where rocheck is absent.")
	}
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
	sys = in.remarks(sys)
	if strings.Contains(in.options.Program, "go-build") {
		sys.tell("This rocheck is a temporary build from 'go run'. Install it with 'go install', and run this again.")
	}
	if in.project {
		in.adviseOnSharing(sys)
	}
	if in.managed {
		if err := files.OnlyRootWrites(in.options.Program); err != nil {
			sys.tell("Every user's agent will run this rocheck, but %v. Move it to a folder of root's, and run this again.", err)
		}
	}
	if in.print {
		return
	}
	if in.options.Desk {
		sys.tell("Start rocheck-desk to answer the cards.")
	}
	sys.tell("Restart your agents to load the hook. 'rocheck doctor' checks it.")
}

func (in *installer) adviseOnSharing(sys *System) {
	if in.options.Desk || in.options.Unattended {
		sys.tell("The hook finds rocheck on PATH. With --desk or --unattended, an agent may stop every call where rocheck is absent.")
	} else {
		sys.tell("The hook finds rocheck on PATH, and does nothing where it is absent, so you can commit it.")
	}
	if in.options.Policies != nil {
		sys.tell("But --policy names a path on this machine: share %s instead.", policy.ProjectFile)
	}
	if world.LookPath(sys.Env, "", "rocheck") == "" {
		sys.tell("rocheck is not on your own PATH: add its folder.")
	}
}
