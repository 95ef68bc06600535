package cli

import (
	"context"
	"os"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/doctor"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

func doctorCommand() command {
	return command{
		name:    "doctor",
		summary: "Find out why rocheck is not working, and how to fix it",
		details: `Sends a test call through each installed hook. It also checks that approval is
switched on, that the policies load, that git's settings let reads pass in this
project, and that no alias in your shell's start-up files replaces a known program.
It reads those files without running them. Exits 1 if it finds a problem.`,
		examples: []string{"rocheck doctor", "rocheck doctor --json"},
		setup: func(flags *pflag.FlagSet) action {
			asJSON := flags.Bool("json", false, "print the report as JSON")
			judge := addJudgeFlags(flags)
			return func(ctx context.Context, sys *System, _ []string) error {
				return runDoctor(ctx, sys, judge, *asJSON)
			}
		},
	}
}

func runDoctor(ctx context.Context, sys *System, judge *judgeFlags, asJSON bool) (err error) {
	d := doctor.Doctor{Env: sys.Env, PolicyFiles: judge.policyFiles, Profile: judge.profile}
	if d.Self, err = os.Executable(); err != nil {
		return err
	}
	if d.Dir, err = folder(""); err != nil {
		return err
	}
	d.Root = world.FindRoot(d.Dir)
	report := d.Examine(ctx)
	if asJSON {
		err = text.JSONEncoder(sys.Stdout).Encode(report)
	} else {
		err = report.Print(sys.Stdout, sys.columns())
	}
	if err == nil && !report.Healthy() {
		return errNegative
	}
	return err
}
