package allowlist

import "github.com/rocheck/rocheck/internal/program"

// gitOthers are the subcommands that do more than read. Package gitwrite asks the
// repository what they would change. Their traits say what holds where it cannot.
var gitOthers = []*Command{
	gitAdd, gitCommit, gitRm, gitMv, gitRestore, gitCheckout, gitSwitch, gitReset, gitCleanFiles, gitStashChanges, gitApply,
	gitChangeBranch, gitChangeTag, gitMerge, gitInit, gitChangeConfig, gitFetch, gitPull, gitPush, gitClone, gitLsRemote,
	{
		Name: "rebase", Style: Permuted, Rest: Text, Shared: []*Options{&gitReplayOptions},
		Flags: []Flag{
			{Names: "-x --exec", Value: Text, does: program.Interprets},
			{Names: "--onto", Value: Text},
			{Names: "-i --interactive", Role: program.GitEdit},
			{Names: "--autosquash --no-autosquash --autostash --root --update-refs --keep-base"},
		},
		Behavior: program.Behavior{Model: program.GitRebase, Does: program.Writes},
	},
	{
		Name: "am cherry-pick revert", Style: Permuted, Rest: Text, Shared: []*Options{&gitReplayOptions},
		Flags:    []Flag{{Names: "-n --no-commit -x -3 --3way -s --signoff"}, {Names: "-m --mainline", Value: Text}},
		Behavior: program.Behavior{Model: program.GitReplays, Does: program.Writes},
	},
	{
		Name: "bisect", Style: Verbatim, Rest: Text, further: []Flag{{Names: "run", does: program.Interprets}},
		Behavior: program.Behavior{Model: program.GitReplays, Does: program.Writes},
	},
	{
		Name: "update-index commit-tree write-tree pack-refs repack replace fast-import", Style: Verbatim, Rest: Text,
		further:  []Flag{{Names: "-d --delete", does: program.Deletes}},
		Behavior: program.Behavior{Model: program.GitRecords, Does: program.Writes},
	},
	{Name: "prune", Style: Permuted, Rest: Text, Flags: []Flag{{Names: "-n --dry-run", Role: program.GitDry}}, Behavior: gitExpiring},
	{
		Name: "gc", Style: Permuted,
		Flags:    []Flag{{Names: "--aggressive --auto -q --quiet --no-prune"}, {Names: "--prune", Value: Text, Arity: Attached, Role: program.GitForce}},
		Behavior: program.Behavior{Model: program.GitRecords, Does: program.Writes | program.Deletes},
	},
	{
		Name: "filter-branch filter-repo", Style: Permuted, Rest: Text, Flags: []Flag{{Names: "--dry-run --analyze", Role: program.GitDry}},
		Behavior: program.Behavior{Model: program.GitRewrites, Does: program.Writes | program.Deletes | program.RunsCode},
	},
	{
		Name: "update-ref", Style: Permuted, Rest: Source,
		Flags:    []Flag{{Names: "-d", Role: program.GitDelete, does: program.Deletes}, {Names: "-m", Value: Text}, {Names: "--no-deref --create-reflog"}},
		Behavior: program.Behavior{Model: program.GitUpdateRef, Does: program.Writes},
	},
	{
		Name: "checkout-index", Style: Permuted, Rest: Pathspec,
		Flags: []Flag{
			{Names: "-f --force", Role: program.GitForce},
			{Names: "-a --all", Role: program.GitAll},
			{Names: "--prefix", Value: Text, Role: program.GitNamedFile},
			{Names: "-u --index -q --quiet -n --no-create"},
		},
		Behavior: program.Behavior{Model: program.GitCheckoutIndex, Does: program.Writes},
	},
	{
		Name: "read-tree", Style: Permuted, Rest: Revision,
		Flags: []Flag{
			{Names: "--reset", Role: program.GitForce},
			{Names: "-u", Role: program.GitWorkTree},
			{Names: "-n --dry-run", Role: program.GitDry},
			{Names: "-m -i -v -q --quiet --empty"},
		},
		Behavior: program.Behavior{Model: program.GitReadTree, Does: program.Writes},
	},
	{Name: "format-patch bundle sparse-checkout merge-file rerere", Style: Verbatim, Rest: Text, Behavior: program.Behavior{Does: program.Writes}},
	{
		Name: "archive", Style: Permuted, Rest: Text,
		Flags: []Flag{
			{Names: "-o --output", Value: Output},
			{Names: "--format --prefix", Value: Text},
			{Names: "--remote", Value: Text, does: program.Connects},
		},
		Behavior: program.Behavior{Does: program.Writes},
	},
	{
		Name: "submodule lfs", Style: Verbatim, Rest: Text,
		further: []Flag{
			{Names: "add update pull fetch clone locks prune", does: program.Connects},
			{Names: "push lock unlock", does: program.Sends},
			{Names: "deinit", does: program.Deletes},
			{Names: "foreach", does: program.Interprets},
		},
		Behavior: program.Behavior{Does: program.Writes},
	},
	{
		Name: "send-pack send-email imap-send request-pull svn p4 subtree", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.Writes | program.Sends},
	},
}

var gitExpiring = program.Behavior{Model: program.GitExpires, Does: program.Writes | program.Deletes}

var gitQuiet = Options{Flags: []Flag{{Names: "-q --quiet --no-quiet -v --verbose --progress --no-progress"}}}

var gitReplayOptions = Options{Flags: []Flag{
	{Names: "--abort --skip", Role: program.GitAbort},
	{Names: "--continue --quit --no-edit -q --quiet -v --verbose"},
	{Names: "--no-verify", Role: program.GitNoVerify},
	{Names: "-X --strategy-option", Value: Text},
}}

var gitInit = &Command{
	Name:  "init",
	Style: Permuted,
	Flags: []Flag{
		{Names: "-q --quiet"},
		{Names: "--bare", Role: program.GitBare},
		{Names: "-b --initial-branch --object-format", Value: Text},
	},
	Operands: []Kind{Path},
	Behavior: program.Behavior{Model: program.GitInit, Does: program.Exact | program.Writes, Input: program.Ignores},
}

var gitConfigWrite = Options{Flags: []Flag{
	{Names: "--global", Role: program.GitUserFile},
	{Names: "--system", Role: program.GitSystemFile},
	{Names: "-f --file", Value: Path, Role: program.GitNamedFile},
	{Names: "--local --add --append --all --replace-all --fixed-value --bool --int --bool-or-int --path"},
	{Names: "-t --type --value --comment", Value: Text},
}}

// With --get and its like, the model finds that nothing changes.
var gitChangeConfig = &Command{
	Name:  "config",
	Style: Leading,
	Bare:  true,
	Flags: []Flag{
		{Names: "--unset --unset-all --remove-section", Role: program.GitRemoves},
		{Names: "-e --edit", Role: program.GitEdit},
		{Names: "-l --list --get --get-all --get-regexp --get-urlmatch", Role: program.GitLooksUp},
	},
	Shared:      []*Options{&gitConfigWrite, &gitConfigRead},
	Operands:    []Kind{Source, Text, Text},
	Subcommands: []*Command{gitConfigGet, gitConfigList},
	others: []*Command{
		{Name: "set rename-section", Style: Leading, Shared: []*Options{&gitConfigWrite}, Operands: []Kind{Source, Text}},
		{Name: "unset remove-section", Style: Leading, Shared: []*Options{&gitConfigWrite}, Operands: []Kind{Source}, Behavior: program.Behavior{Does: program.Deletes}},
		{Name: "edit", Shared: []*Options{&gitConfigWrite}, Behavior: program.Behavior{Does: program.RunsCode}},
	},
	Behavior: program.Behavior{Model: program.GitConfig, Does: program.Exact},
}
