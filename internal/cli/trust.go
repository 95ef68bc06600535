package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/policy"
)

func trustCommand() command {
	return command{
		name:    "trust",
		summary: "Approve what this project's .rocheck.toml allows",
		details: `An agent can write a project's .rocheck.toml, so whatever that file allows is
ignored until you trust it. Its restrictions apply at once. This command shows what
the file would allow, waits for you to confirm if there is a terminal, and records
the file's exact contents. Any later edit ends the trust.

It goes through each such file from the work tree's root down to the current folder.
With --root, it takes only the one in that folder. A linked git work tree shares the
trust of the main one, as long as its copy of the file is identical.`,
		examples: []string{"rocheck trust --dry-run", "rocheck trust", "rocheck trust --revoke"},
		setup: func(flags *pflag.FlagSet) action {
			dryRun := flags.Bool("dry-run", false, "only show what the policy would loosen")
			revoke := flags.Bool("revoke", false, "withdraw your trust")
			rootFlag := addRootFlag(flags)
			return func(_ context.Context, sys *System, _ []string) error {
				root, dir, err := locate(*rootFlag, "")
				switch {
				case err != nil:
					return err
				case *revoke && *dryRun:
					return errors.New("give --revoke or --dry-run, not both")
				}
				sources, folders := policy.Sources{Env: sys.Env, Root: root, Dir: dir}, []string{root}
				if *rootFlag == "" {
					folders = sources.ProjectFolders()
				}
				if *revoke {
					return revokeTrust(sys, sources, folders)
				}
				return grantTrust(sys, sources, folders, *dryRun)
			}
		},
	}
}

// grantTrust goes through the policies in folders, and trusts each by itself.
func grantTrust(sys *System, sources policy.Sources, folders []string, dryRun bool) (result error) {
	var layers []*policy.Layer
	for _, dir := range slices.Backward(folders) {
		switch layer := policy.ProjectLayer(sources, dir); {
		case layer == nil:
		case layer.Fault != nil:
			return layer.Fault
		default:
			layers = append(layers, layer)
		}
	}
	if layers == nil {
		return fmt.Errorf("there is no %s in %s", policy.ProjectFile, sources.Root)
	}
	managed, _ := policy.LoadManaged(sys.Env) // a fault leaves the limits
	answers := bufio.NewScanner(sys.Stdin)
	for _, layer := range layers {
		showLoosenings(sys, sources, layer)
		sys.warn("trust", managed.Limits.Cuts(layer)...)
		switch {
		case dryRun, !layer.Loosens(), layer.Trust == policy.Trusted:
		case isTerminal(sys.Stdin) && !confirmTrust(sys, answers):
			fmt.Fprintln(sys.Stdout, "Not trusted.")
			result = errNegative
		default:
			if err := layer.Pin(sources); err != nil {
				return err
			}
			fmt.Fprintln(sys.Stdout, "Trusted, until the file changes or you run 'rocheck trust --revoke'.")
		}
	}
	return result
}

func showLoosenings(sys *System, sources policy.Sources, layer *policy.Layer) {
	sys.warn("trust", layer.Warnings...)
	switch {
	case !layer.Loosens():
		sys.tell("%s loosens nothing, so it needs no trust.", layer.Path)
	case layer.Trust == policy.Lapsed:
		sys.tell("%s has changed since you trusted it (+ marks what is new). It would:", layer.Path)
	case layer.Inherits != "":
		sys.tell("%s is the same as the file that you trusted in %s, so it is trusted to:", layer.Path, layer.Inherits)
	case layer.Trust == policy.Trusted:
		sys.tell("%s is trusted to:", layer.Path)
	default:
		sys.tell("%s is not trusted yet. It would:", layer.Path)
	}
	for _, loosening := range layer.Loosenings(sources) {
		mark := " "
		if loosening.New {
			mark = "+"
		}
		sys.tell("%s %s", mark, loosening.Text)
	}
}

func confirmTrust(sys *System, answers *bufio.Scanner) bool {
	fmt.Fprint(sys.Stderr, "Trust it? [y/N] ")
	answers.Scan()
	answer := strings.ToLower(strings.TrimSpace(answers.Text()))
	return answer == "y" || answer == "yes"
}

func revokeTrust(sys *System, sources policy.Sources, folders []string) error {
	found := false
	for _, dir := range folders {
		revoked, err := policy.Revoke(sources, dir)
		if err != nil {
			return err
		}
		if layer := policy.ProjectLayer(sources, dir); layer != nil && layer.Inherits != "" {
			return fmt.Errorf("the policy of %s has its trust from the main work tree: run 'rocheck trust --revoke' in %s", dir, layer.Inherits)
		}
		if revoked {
			found = true
			sys.tell("The policy of %s is no longer trusted.", dir)
		}
	}
	if !found {
		sys.tell("The policy of %s was not trusted.", sources.Root)
	}
	return nil
}
