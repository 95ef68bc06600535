package cli

import (
	"slices"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/policy"
)

// judgeFlags are the flags of every subcommand that judges.
type judgeFlags struct {
	profile     analyzer.Profile
	policyFiles []string
}

func addJudgeFlags(flags *pflag.FlagSet) *judgeFlags {
	f := new(judgeFlags)
	flags.TextVar(&f.profile, "profile", analyzer.Standard, "judge by this `PROFILE`: standard or strict")
	f.addPolicyFlag(flags)
	return f
}

func (f *judgeFlags) addPolicyFlag(flags *pflag.FlagSet) {
	flags.Func("policy", "read this `FILE` in place of your personal policy; may be repeated", func(file string) error {
		if file != "" && !slices.Contains(f.policyFiles, file) {
			f.policyFiles = append(f.policyFiles, file)
		}
		return nil
	})
}

// load returns the policy for a command that starts in dir, in the project at root.
func (f *judgeFlags) load(sys *System, root, dir string) (*policy.Policy, error) {
	return policy.Load(f.sources(sys, root, dir))
}

func (f *judgeFlags) sources(sys *System, root, dir string) policy.Sources {
	return policy.Sources{Env: sys.Env, Root: root, Dir: dir, Files: f.policyFiles}
}
