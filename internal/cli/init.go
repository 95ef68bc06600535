package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/policyedit"
	"github.com/rocheck/rocheck/internal/propose"
)

func initCommand() command {
	return command{
		name:    "init",
		summary: "Set rocheck up for this project: routine work passes, and real harm prompts",
		details: `Proposes a policy, which is a file that says what an agent may do without a prompt.
Your own policy gets further reads, edits, local git work and the guard, which
forces a prompt before real harm. The project's policy gets the commands that test
and build it, as found in its build files. On a terminal you choose among them.

It only adds to those files, marks the project's as trusted, and offers to install
the hook. It runs none of the project's code, and is safe to run again.`,
		examples: []string{"rocheck init", "rocheck init --dry-run", "rocheck init --yes"},
		setup: func(flags *pflag.FlagSet) action {
			in := new(initializer)
			flags.BoolVarP(&in.yes, "yes", "y", false, "accept the proposal and install the hook, without asking")
			flags.BoolVar(&in.dryRun, "dry-run", false, "say what --yes would do, and change nothing")
			flags.BoolVar(&in.noHook, "no-hook", false, "leave the agents' settings alone")
			in.root = addRootFlag(flags)
			return in.run
		},
	}
}

type initializer struct {
	yes, dryRun, noHook bool
	root                *string

	sys      *System
	sources  policy.Sources
	proposal *propose.Proposal
	dialogue *dialogue // nil if nobody is asked
}

func (in *initializer) run(ctx context.Context, sys *System, _ []string) error {
	root, _, err := locate(*in.root, "")
	if err != nil {
		return err
	}
	in.sys, in.sources = sys, policy.Sources{Env: sys.Env, Root: root}
	if in.proposal, err = propose.New(ctx, in.sources, func(message string) { sys.warn("init", message) }); err != nil {
		return err
	}
	accepted := in.yes || in.dryRun
	if !accepted && isTerminal(sys.Stdin) {
		in.dialogue = newDialogue(sys)
	}
	err = in.choose(accepted)
	if errors.Is(err, errQuit) {
		sys.tell("Nothing was changed.")
		return errNegative
	} else if err != nil {
		return err
	}
	if err := in.write(); err != nil {
		return err
	}
	hookErr := in.offerHook(ctx)
	return errors.Join(hookErr, in.tellShare(ctx))
}

// choose shows the proposal, and lets the user change it.
func (in *initializer) choose(accepted bool) error {
	if err := in.reviewUntrusted(); err != nil {
		return err
	}
	list := newItemList(in.sys, in.proposal)
	list.show(in.sources)
	switch {
	case accepted:
	case in.dialogue == nil:
		return errors.New("there is no terminal to ask on, so nothing was changed: --yes accepts this proposal")
	case len(in.proposal.Items) > 0:
		return in.dialogue.chooseItems(list)
	}
	return nil
}

// reviewUntrusted shows what the project's file already loosens. Only a person at a terminal can trust that.
func (in *initializer) reviewUntrusted() error {
	file := in.proposal.Project
	if file == nil || file.Trusted() {
		return nil
	}
	showLoosenings(in.sys, in.sources, file.Original)
	defer in.sys.tell("")
	if in.dialogue == nil {
		return nil
	}
	trusts, err := in.dialogue.confirm("Trust it?", false)
	if trusts {
		file.Trust()
	}
	return err
}

// write saves neither file unless both can take their entries.
func (in *initializer) write() (err error) {
	added := map[*policyedit.File]int{}
	for _, file := range in.proposal.Files() {
		if added[file], err = in.proposal.Apply(file); err != nil {
			return err
		}
	}
	for _, file := range in.proposal.Files() {
		if !in.dryRun {
			if err := file.Save(); err != nil {
				return fmt.Errorf("cannot save the policy: %w", err)
			}
		}
		in.tellWritten(file, added[file])
	}
	return nil
}

func (in *initializer) tellWritten(file *policyedit.File, entries int) {
	added, trusted := "Added", "It is trusted"
	if in.dryRun {
		added, trusted = "Would add", "It would be trusted"
	}
	if entries > 0 {
		in.sys.tell("%s %s to %s.", added, countedEntries(entries), file.Layer.Path)
	}
	switch {
	case file.Layer.Origin == policy.User, !file.Layer.Loosens():
	case !file.Trusted():
		in.sys.tell("%s stays untrusted, so nothing that it loosens counts. To review it, run 'rocheck trust'.", policy.ProjectFile)
	case file.Changed():
		in.sys.tell("%s until it changes. After an edit, run 'rocheck trust'.", trusted)
	case !file.Original.InForce():
		in.sys.tell("%s is trusted until it changes.", policy.ProjectFile)
	}
}

func countedEntries(n int) string {
	if n == 1 {
		return "1 entry"
	}
	return fmt.Sprintf("%d entries", n)
}
