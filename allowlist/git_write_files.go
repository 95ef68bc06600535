package allowlist

import "github.com/rocheck/rocheck/internal/program"

// This file has the subcommands of git that change the index or the work tree.

const gitWrites = program.Exact | program.Writes

var gitAdd = &Command{
	Name:  "add stage",
	Style: Permuted,
	Flags: []Flag{
		{Names: "-A --all --no-ignore-removal", Role: program.GitAll},
		{Names: "-u --update", Role: program.GitTracked},
		{Names: "-f --force", Role: program.GitForce},
		{Names: "-n --dry-run", Role: program.GitDry},
		{Names: "-v --verbose -N --intent-to-add --ignore-errors --ignore-removal --no-all --sparse"},
		{Names: "--chmod", Value: Text},
	},
	Rest:     Pathspec,
	Behavior: program.Behavior{Model: program.GitAdd, Does: gitWrites, Input: program.Ignores},
}

var gitCommit = &Command{
	Name:  "commit",
	Style: Permuted,
	Flags: []Flag{
		{Names: "-m --message -C --reuse-message", Value: Text, Role: program.GitMessage},
		{Names: "-F --file", Value: File, Role: program.GitMessage},
		{Names: "--no-edit", Role: program.GitMessage},
		{Names: "--fixup", Value: Source, Role: program.GitMessage},
		{Names: "-e --edit", Role: program.GitEdit},
		{Names: "-c --reedit-message", Value: Text, Role: program.GitEdit},
		{Names: "-a --all", Role: program.GitAll},
		{Names: "--amend", Role: program.GitAmend},
		{Names: "-n --no-verify", Role: program.GitNoVerify},
		{Names: "-S --gpg-sign", Value: Text, Arity: Attached, Role: program.GitSign},
		{Names: "--no-gpg-sign", Role: program.GitNoSign},
		{Names: "--dry-run --short --porcelain --long", Role: program.GitDry},
		{Names: "--trailer", Value: Text, Role: program.GitTrailer},
		{Names: "-q --quiet -s --signoff --no-signoff --allow-empty --allow-empty-message --reset-author -o --only -i --include --status --no-status"},
		{Names: "--author --date --cleanup --squash", Value: Text},
	},
	Rest:     Pathspec,
	Behavior: program.Behavior{Model: program.GitCommit, Does: gitWrites},
}

var gitRm = &Command{
	Name:  "rm",
	Style: Permuted,
	Flags: []Flag{
		{Names: "-f --force", Role: program.GitForce},
		{Names: "-n --dry-run", Role: program.GitDry},
		{Names: "--cached", Role: program.GitIndex},
		{Names: "-r -q --quiet --ignore-unmatch --sparse"},
	},
	Rest:     Pathspec,
	Behavior: program.Behavior{Model: program.GitRemove, Does: gitWrites | program.Deletes, Input: program.Ignores},
}

var gitMv = &Command{
	Name:  "mv",
	Style: Permuted,
	Flags: []Flag{
		{Names: "-f --force", Role: program.GitForce},
		{Names: "-n --dry-run", Role: program.GitDry},
		{Names: "-k -v --verbose"},
	},
	Rest:     Path,
	Behavior: program.Behavior{Model: program.GitMove, Does: gitWrites, Input: program.Ignores},
}

var gitRestore = &Command{
	Name:  "restore",
	Style: Permuted,
	Flags: []Flag{
		{Names: "-s --source", Value: Revision, Role: program.GitFrom},
		{Names: "-S --staged", Role: program.GitIndex},
		{Names: "-W --worktree", Role: program.GitWorkTree},
		{Names: "--ours --theirs --ignore-unmerged --no-overlay"},
	},
	Shared:   []*Options{&gitQuiet},
	Rest:     Pathspec,
	Behavior: program.Behavior{Model: program.GitRestore, Does: gitWrites | program.Deletes, Input: program.Ignores},
}

var gitSwitching = Options{Flags: []Flag{
	{Names: "-f --force --discard-changes", Role: program.GitForce, does: program.Deletes},
	{Names: "-d --detach", Role: program.GitDetach},
	{Names: "-m --merge", Role: program.GitMerges},
	{Names: "-t --track", Value: Text, Arity: Attached},
	{Names: "--no-track --guess --no-guess --no-recurse-submodules"},
}}

var gitCheckout = &Command{
	Name:  "checkout",
	Style: Permuted,
	Flags: []Flag{
		{Names: "-b", Value: Source, Role: program.GitNewBranch},
		{Names: "-B", Value: Source, Role: program.GitSetBranch, does: program.Deletes},
		{Names: "--orphan", Value: Source, Role: program.GitOrphan},
		{Names: "--ours --theirs"},
	},
	Shared:   []*Options{&gitSwitching, &gitQuiet},
	Rest:     Revision,
	Behavior: program.Behavior{Model: program.GitCheckout, Does: gitWrites, Input: program.Ignores},
}

var gitSwitch = &Command{
	Name:  "switch",
	Style: Permuted,
	Flags: []Flag{
		{Names: "-c --create", Value: Source, Role: program.GitNewBranch},
		{Names: "-C --force-create", Value: Source, Role: program.GitSetBranch, does: program.Deletes},
	},
	Shared:   []*Options{&gitSwitching, &gitQuiet},
	Operands: []Kind{Revision},
	Behavior: program.Behavior{Model: program.GitSwitch, Does: gitWrites, Input: program.Ignores},
}

var gitReset = &Command{
	Name:  "reset",
	Style: Permuted,
	Flags: []Flag{
		{Names: "--hard", Role: program.GitForce, does: program.Deletes},
		{Names: "--soft", Role: program.GitSoft},
		{Names: "--keep", Role: program.GitCareful},
		{Names: "--mixed", Role: program.GitIndex},
		{Names: "-q --quiet -N --intent-to-add --refresh --no-refresh --no-recurse-submodules"},
	},
	Rest:     Revision,
	Behavior: program.Behavior{Model: program.GitReset, Does: gitWrites, Input: program.Ignores},
}

var gitCleanFiles = &Command{
	Name:  "clean",
	Style: Permuted,
	Flags: []Flag{
		{Names: "-n --dry-run", Role: program.GitDry},
		{Names: "-d -x -X -f --force", Role: program.GitRepeated},
		{Names: "-e --exclude", Value: Source, Role: program.GitRepeated},
		{Names: "-q --quiet"},
	},
	Rest:     Pathspec,
	Behavior: program.Behavior{Model: program.GitClean, Does: gitWrites | program.Deletes, Input: program.Ignores},
}

var gitStashing = Options{Flags: []Flag{
	{Names: "-m --message", Value: Text},
	{Names: "-u --include-untracked", Role: program.GitUntracked},
	{Names: "-a --all", Role: program.GitIgnored},
	{Names: "-k --keep-index -S --staged", Role: program.GitIndex},
	{Names: "-q --quiet --no-keep-index"},
}}

var gitUnstashing = []Flag{{Names: "-q --quiet --index"}}

var gitStashChanges = &Command{
	Name:        "stash",
	Style:       Permuted,
	Bare:        true,
	Shared:      []*Options{&gitStashing},
	Rest:        Pathspec,
	Subcommands: []*Command{gitStashList, gitStashShow},
	others: []*Command{
		{Name: "push", Style: Permuted, Shared: []*Options{&gitStashing}, Rest: Pathspec},
		{Name: "save", Style: Permuted, Shared: []*Options{&gitStashing}, Rest: Text, Behavior: program.Behavior{Model: program.GitStashSave}},
		{Name: "pop", Style: Permuted, Flags: gitUnstashing, Operands: []Kind{Revision}, Behavior: program.Behavior{Model: program.GitStashPop}},
		{Name: "apply", Style: Permuted, Flags: gitUnstashing, Operands: []Kind{Revision}, Behavior: program.Behavior{Model: program.GitStashApply}},
		{Name: "drop", Style: Permuted, Flags: gitUnstashing, Operands: []Kind{Revision}, Behavior: program.Behavior{Model: program.GitStashDrop, Does: program.Deletes}},
		{Name: "clear", Behavior: program.Behavior{Model: program.GitStashClear, Does: program.Deletes}},
		{Name: "branch create store export import", Style: Verbatim, Rest: Text, Behavior: program.Behavior{Model: program.GitReplays}},
	},
	Behavior: program.Behavior{Model: program.GitStash, Does: program.Exact, Input: program.Ignores},
}

var gitApply = &Command{
	Name:  "apply",
	Style: Permuted,
	Flags: []Flag{
		{Names: "--check --stat --numstat --summary", Role: program.GitDry},
		{Names: "--cached", Role: program.GitIndex},
		{Names: "--index", Role: program.GitWorkTree},
		{Names: "-R --reverse --recount --unidiff-zero --allow-empty", Role: program.GitRepeated},
		{Names: "-p --directory --include --exclude", Value: Source, Role: program.GitRepeated},
		{Names: "--ignore-whitespace --ignore-space-change -v --verbose -q --quiet"},
		{Names: "--whitespace -C", Value: Text},
	},
	Rest:     File,
	Behavior: program.Behavior{Model: program.GitApply, Does: gitWrites},
}
