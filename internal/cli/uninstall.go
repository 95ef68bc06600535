package cli

import (
	"context"
	"errors"

	"github.com/spf13/pflag"
)

func uninstallCommand() command {
	return command{
		name:     "uninstall",
		summary:  "Take the hook out of the settings of your agents",
		details:  "It removes the hooks that run 'rocheck hook', and nothing else.\n\n" + hostNames(),
		examples: []string{"rocheck uninstall", "rocheck uninstall --host claude --project"},
		setup: func(flags *pflag.FlagSet) action {
			f := addSetupFlags(flags)
			return func(_ context.Context, sys *System, _ []string) error { return uninstall(sys, f) }
		},
	}
}

func uninstall(sys *System, f *setupFlags) error {
	agents, scope, err := f.scope(sys)
	if err != nil {
		return err
	}
	found := false
	for _, agent := range agents {
		changes, planErr := agent.Uninstall(sys.Env, scope)
		err = errors.Join(err, planErr)
		for _, change := range changes {
			found = true
			err = errors.Join(err, f.apply(sys, agent, change, "removed from", "would remove from"))
		}
	}
	switch {
	case found || err != nil:
	case f.managed:
		sys.tell("The hook is not in the managed settings.")
	case f.project:
		sys.tell("The hook is not in this project's settings.")
	default:
		sys.tell("The hook is not in your own settings. For a project's, add --project.")
	}
	return err
}
