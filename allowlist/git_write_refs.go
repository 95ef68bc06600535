package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// This file has the subcommands of git that change references, here or on a remote.

var gitChangeBranch = &Command{
	Name:  "branch",
	Style: Permuted,
	Flags: []Flag{
		{Names: "-d --delete", Role: program.GitDelete, does: program.Deletes},
		{Names: "-D", Role: program.GitDestroy, does: program.Deletes},
		{Names: "-f --force", Role: program.GitForce, does: program.Deletes},
		{Names: "-m --move -c --copy", Role: program.GitRename},
		{Names: "-M -C", Role: program.GitOverwrite, does: program.Deletes},
		{Names: "-u --set-upstream-to", Value: Text, Role: program.GitTracked},
		{Names: "--unset-upstream", Role: program.GitTracked},
		{Names: "-t --track", Value: Text, Arity: Attached},
		{Names: "-l --list --show-current", Role: program.GitLooksUp},
		{Names: "--contains --no-contains --merged --no-merged --points-at", Value: Text, Arity: IfPresent, Role: program.GitLooksUp},
		{Names: "-a --all -r --remotes -v --verbose -q --quiet --no-track --create-reflog"},
	},
	Shared:   []*Options{&gitRefFilter},
	Rest:     Source,
	Behavior: program.Behavior{Model: program.GitBranch, Does: gitWrites, Input: program.Ignores},
}

var gitChangeTag = &Command{
	Name:  "tag",
	Style: Permuted,
	Flags: []Flag{
		{Names: "-d --delete", Role: program.GitDestroy, does: program.Deletes},
		{Names: "-f --force", Role: program.GitForce, does: program.Deletes},
		{Names: "-a --annotate", Role: program.GitAnnotate},
		{Names: "-m --message", Value: Text, Role: program.GitMessage},
		{Names: "-F --file", Value: File, Role: program.GitMessage},
		{Names: "-e --edit", Role: program.GitEdit},
		{Names: "-s --sign", Role: program.GitSign},
		{Names: "-u --local-user", Value: Text, Role: program.GitSign},
		{Names: "--no-sign", Role: program.GitNoSign},
		{Names: "--cleanup", Value: Text},
		{Names: "-l --list", Role: program.GitLooksUp},
		{Names: "--contains --no-contains --merged --no-merged --points-at", Value: Text, Arity: IfPresent, Role: program.GitLooksUp},
	},
	Shared:   []*Options{&gitRefFilter},
	Rest:     Source,
	Behavior: program.Behavior{Model: program.GitTag, Does: gitWrites},
}

var gitWorktreeOthers = []*Command{
	{
		Name:  "add",
		Style: Permuted,
		Flags: []Flag{
			{Names: "-b", Value: Source, Role: program.GitNewBranch},
			{Names: "-B", Value: Source, Role: program.GitSetBranch},
			{Names: "-f --force", Role: program.GitForce},
			{Names: "-d --detach -q --quiet --checkout --no-checkout --track --no-track --lock"},
		},
		Operands: []Kind{Path, Revision},
		Behavior: program.Behavior{Model: program.GitWorktreeAdd, Does: gitWrites, Input: program.Ignores},
	},
	{
		Name: "remove", Style: Permuted, Flags: []Flag{{Names: "-f --force", Role: program.GitForce}}, Operands: []Kind{Path},
		Behavior: program.Behavior{Model: program.GitWorktreeRemove, Does: gitWrites | program.Deletes, Input: program.Ignores},
	},
	{
		Name: "prune", Flags: []Flag{{Names: "-n --dry-run", Role: program.GitDry}, {Names: "-v --verbose"}, {Names: "--expire", Value: Text}},
		Behavior: program.Behavior{Model: program.GitWorktreePrune, Does: gitWrites | program.Deletes, Input: program.Ignores},
	},
	{Name: "lock unlock move repair", Style: Verbatim, Rest: Text, Behavior: program.Behavior{Does: program.Writes}},
}

var gitRemoteOthers = []*Command{
	{
		Name: "add rename set-branches set-head set-url", Style: Verbatim, Rest: Text, further: []Flag{{Names: "-f --fetch -a --auto", does: program.Connects}},
		Behavior: program.Behavior{Model: program.GitRecords, Does: program.Writes},
	},
	{Name: "remove rm", Rest: Text, Behavior: program.Behavior{Model: program.GitRecords, Does: program.Writes | program.Deletes}},
	{Name: "prune update", Style: Permuted, Flags: []Flag{{Names: "-p --prune"}}, Rest: Source, Behavior: program.Behavior{Model: program.GitFetch, Does: program.Writes | program.Connects}},
	{Name: "show", Style: Permuted, Operands: []Kind{Source}, Behavior: program.Behavior{Model: program.GitAsksRemote, Does: program.Exact | program.Connects}},
}

var gitReflogOthers = []*Command{{
	Name: "delete drop expire", Style: Permuted, Rest: Text, Behavior: gitExpiring,
	Flags: []Flag{{Names: "-n --dry-run", Role: program.GitDry}, {Names: "--all"}, {Names: "--expire --expire-unreachable", Value: Text, Arity: Attached}},
}}

var gitNotesOthers = []*Command{{
	Name: "add append copy edit merge prune remove", Style: Verbatim, Rest: Text, further: []Flag{{Names: "-f --force", does: program.Deletes}},
	Behavior: program.Behavior{Model: program.GitRecords, Does: program.Writes},
}}

var gitMerging = Options{Flags: []Flag{
	{Names: "--ff-only", Role: program.GitFastOnly},
	{Names: "--ff --no-ff --squash --commit --no-commit --autostash --allow-unrelated-histories", Role: program.GitMerges},
	{Names: "--no-verify", Role: program.GitNoVerify},
	{Names: "-X --strategy-option", Value: Text},
	{Names: "--no-edit -n --stat --no-stat"},
}}

var gitMerge = &Command{
	Name:     "merge",
	Style:    Permuted,
	Flags:    []Flag{{Names: "--abort", Role: program.GitAbort}, {Names: "--continue --quit"}, {Names: "-m --message", Value: Text}},
	Shared:   []*Options{&gitMerging, &gitQuiet},
	Rest:     Revision,
	Behavior: program.Behavior{Model: program.GitMerge, Does: gitWrites, Input: program.Ignores},
}

var gitFetching = Options{Flags: []Flag{
	{Names: "--all", Role: program.GitAll},
	{Names: "-f --force", Role: program.GitForce},
	{Names: "--dry-run -p --prune -t --tags --no-tags --unshallow --no-recurse-submodules -4 -6"},
	{Names: "--depth --deepen --shallow-since -j --jobs", Value: Text},
}}

var gitUploadPack = []Forbidden{{Names: "--upload-pack", Code: reason.FlagRuns, Does: "run a program in place of git's server"}}

var gitFetch = &Command{
	Name:      "fetch",
	Style:     Permuted,
	Flags:     []Flag{{Names: "-n -P --prune-tags --atomic"}},
	Shared:    []*Options{&gitFetching, &gitQuiet},
	Rest:      Source,
	Forbidden: gitUploadPack,
	Behavior:  program.Behavior{Model: program.GitFetch, Does: gitWrites | program.Connects, Input: program.Ignores},
}

var gitPull = &Command{
	Name:      "pull",
	Style:     Permuted,
	Flags:     []Flag{{Names: "-r --rebase", Value: Text, Arity: Attached}, {Names: "--no-rebase"}},
	Shared:    []*Options{&gitFetching, &gitMerging, &gitQuiet},
	Rest:      Source,
	Forbidden: gitUploadPack,
	Behavior:  program.Behavior{Model: program.GitPull, Does: gitWrites | program.Connects, Input: program.Ignores},
}

var gitPush = &Command{
	Name:  "push",
	Style: Permuted,
	Flags: []Flag{
		{Names: "-f --force", Role: program.GitForce, does: program.Deletes},
		{Names: "-d --delete --prune", Role: program.GitDelete, does: program.Deletes},
		{Names: "--mirror", Role: program.GitDestroy, does: program.Deletes},
		{Names: "-n --dry-run", Role: program.GitDry},
		{Names: "--no-verify", Role: program.GitNoVerify},
		{Names: "--force-with-lease", Value: Text, Arity: Attached},
		{Names: "-o --push-option", Value: Text},
		{Names: "-u --set-upstream --all --branches --tags --follow-tags --no-follow-tags --force-if-includes --atomic --porcelain --verify -4 -6"},
	},
	Shared:   []*Options{&gitQuiet},
	Rest:     Source,
	Behavior: program.Behavior{Model: program.GitPush, Does: program.Exact | program.Sends, Input: program.Ignores},
}

var gitClone = &Command{
	Name:  "clone",
	Style: Permuted,
	Flags: []Flag{
		{Names: "--bare --mirror", Role: program.GitBare},
		{Names: "--recursive --recurse-submodules", Value: Text, Arity: Attached, Role: program.GitRecurses},
		{Names: "-b --branch -o --origin --depth --shallow-since --filter -j --jobs", Value: Text},
		{Names: "--single-branch --no-single-branch --no-tags -n --no-checkout --sparse --shallow-submodules --no-hardlinks"},
	},
	Shared:    []*Options{&gitQuiet},
	Operands:  []Kind{Source, Path},
	Forbidden: gitUploadPack,
	Behavior:  program.Behavior{Model: program.GitClone, Does: gitWrites | program.Connects, Input: program.Ignores},
}

var gitLsRemote = &Command{
	Name:     "ls-remote",
	Style:    Leading,
	Flags:    []Flag{{Names: "-b --branches --heads -t --tags --refs --symref --exit-code -q --quiet"}},
	Operands: []Kind{Source},
	Rest:     Text,
	Behavior: program.Behavior{Model: program.GitAsksRemote, Does: program.Exact | program.Connects, Input: program.Ignores},
}
