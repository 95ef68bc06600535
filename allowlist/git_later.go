package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// This file has the reading forms of git that the first release lacked. A line that
// does not match one is refused as if they were not here, and so keeps its code.

var gitLater = program.Behavior{Does: program.LaterForm}

var gitPlumbingPatch = Options{Flags: []Flag{
	{Names: "-p -u --patch --patch-with-raw --patch-with-stat --binary --check", Role: GitPatch, does: program.LaterForm},
	{Names: "-U --unified", Value: Number, Arity: Attached, Role: GitPatch, does: program.LaterForm},
}}

var gitAddDryRun = &Command{
	Name:     "add",
	Summary:  "with -n, list the files that it would stage",
	Style:    Permuted,
	Flags:    []Flag{{Names: "-n --dry-run", Role: gitDryRun}, {Names: "-A --all -u --update -v --verbose --ignore-missing"}},
	Rest:     Pathspec,
	Check:    checkDryRun,
	Behavior: gitLater,
}

var gitApplyCheck = &Command{
	Name:    "apply",
	Summary: "with --check or --stat, tell whether a patch applies and what it changes",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "--check --stat --numstat --summary", Role: gitDryRun},
		// With --index, even a check restores the files that are missing from the work tree.
		{Names: "-R --reverse --cached --recount --unidiff-zero --allow-empty --ignore-whitespace --ignore-space-change"},
		{Names: "-v --verbose -q --quiet -z"},
		{Names: "-p -C", Value: Number},
		{Names: "--whitespace --include --exclude", Value: Text},
	},
	Rest:     File,
	Check:    checkDryRun,
	Behavior: gitLater,
}

var gitFormatPatch = &Command{
	Name:    "format-patch",
	Summary: "with --stdout, print commits as mail",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "--stdout", Role: gitDryRun},
		{Names: BareNumber, Role: GitLimits},
		{Names: "--no-stat --no-signature --no-binary --numbered --no-numbered --keep-subject --zero-commit --no-renames"},
	},
	Operands: []Kind{Revision},
	Check:    func(call *Call) []reason.Finding { return append(checkDryRun(call), checkRevisionFlags(call)...) },
	Behavior: gitLater,
}

func checkDryRun(call *Call) []reason.Finding {
	if call.Has(gitDryRun) {
		return nil
	}
	return ask(reason.CommandWrites.At(call.Span, "%s would change the repository or its files", call.Name))
}

var gitRangeDiff = &Command{
	Name:    "range-diff",
	Summary: "compare two versions of a series of commits",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-s --no-patch --no-color --no-dual-color --left-only --right-only --no-notes"},
		{Names: "--color --stat", Value: Text, Arity: Attached},
		{Names: "--creation-factor", Value: Number},
	},
	Operands: []Kind{Revision, Revision, Revision},
	Behavior: gitLater,
}

var gitMergeTree = &Command{
	Name:     "merge-tree",
	Summary:  "with a base and two commits, print their merge",
	Style:    Permuted,
	Operands: []Kind{Revision, Revision, Revision},
	Check: func(call *Call) []reason.Finding {
		if len(call.Operands) == 3 && !call.Dashes {
			return nil
		}
		return ask(reason.CommandWrites.At(call.Span, "without a base, %s would store the merged files", call.Name))
	},
	Behavior: gitLater,
}

var gitHashObject = &Command{
	Name:     "hash-object",
	Summary:  "print the id that a file would have",
	Style:    Permuted,
	Flags:    []Flag{{Names: "--stdin --no-filters --literally"}, {Names: "-t", Value: Text}},
	Rest:     File,
	Behavior: gitLater,
}

var gitFsck = &Command{
	Name:    "fsck",
	Summary: "check the objects and how they connect",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "--dangling --no-dangling --unreachable --root --tags --cache --no-reflogs --name-objects"},
		{Names: "--full --no-full --connectivity-only --strict --progress --no-progress -v --verbose"},
	},
	Behavior: gitLater,
}

var gitVerifyPack = &Command{
	Name:     "verify-pack",
	Summary:  "check a pack, and list its objects",
	Style:    Permuted,
	Flags:    []Flag{{Names: "-v --verbose -s --stat-only"}},
	Rest:     File,
	Behavior: gitLater,
}

var (
	gitShowIndex = &Command{Name: "show-index", Summary: "list the pack index on its input", Behavior: gitLater}
	gitPatchID   = &Command{Name: "patch-id", Summary: "print the id of the patch on its input", Flags: []Flag{{Names: "--stable --unstable --verbatim"}}, Behavior: gitLater}
)

var gitVar = &Command{
	Name:     "var",
	Summary:  "print the user's identity, or the name of the editor, pager or first branch",
	Operands: []Kind{Source},
	Behavior: gitLater,
}

var gitSubmoduleStatus = &Command{
	Name:    "submodule",
	Summary: "list the submodules, with the git-precise pack",
	Bare:    true,
	Subcommands: []*Command{{
		Name: "status", Summary: "list the submodules and their commits", Style: Leading,
		Flags: []Flag{{Names: "--cached --recursive -q --quiet"}}, Rest: Pathspec,
	}},
	Behavior: gitLater,
}

var gitBisectLog = &Command{
	Name: "bisect", Summary: "show the progress of a bisection", Behavior: gitLater,
	Subcommands: []*Command{{Name: "log", Summary: "print the steps of the bisection so far"}},
}

var gitSparseList = &Command{
	Name: "sparse-checkout", Summary: "list what is checked out", Behavior: gitLater,
	Subcommands: []*Command{{Name: "list", Summary: "list the folders or patterns"}},
}

var gitLFSVersion = &Command{
	Name: "lfs", Summary: "print the version of Git LFS", Behavior: gitLater,
	Subcommands: []*Command{{Name: "version", Summary: "print the version"}},
}
