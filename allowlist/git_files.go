package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

var gitStatus = &Command{
	Name:    "status",
	Summary: "list changed and untracked files",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-s --short --no-short --long -b --branch --no-branch -z --null --show-stash --ahead-behind --no-ahead-behind --renames --no-renames --no-column"},
		{Names: "--porcelain -u --untracked-files --ignored --ignore-submodules --column -M --find-renames", Value: Text, Arity: Attached},
		{Names: "-v --verbose", Role: GitPatch},
	},
	Shared:   []*Options{&gitUsage},
	Rest:     Pathspec,
	Behavior: program.Behavior{Input: program.Ignores},
}

var gitGrep = &Command{
	Name:    "grep",
	Summary: "search tracked files",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-e", Value: Text, Role: GivesFirstOperand},
		{Names: "-f", Value: File, Role: GivesFirstOperand},
		{Names: "--cached --untracked --no-index --exclude-standard --no-recurse-submodules --no-textconv -r --recursive --no-recursive"},
		{Names: "-E --extended-regexp -G --basic-regexp -F --fixed-strings -P --perl-regexp -i --ignore-case -w --word-regexp -v --invert-match"},
		{Names: "--and --or --not --all-match -a --text -I"},
		{Names: "-l --files-with-matches --name-only -L --files-without-match", Role: GitSummary},
		{Names: "-n --line-number --no-line-number --column -h -H --full-name -z --null -o --only-matching -c --count -q --quiet"},
		{Names: "--break --heading --no-heading --no-color -p --show-function -W --function-context " + BareNumber},
		{Names: "-A --after-context -B --before-context -C --context -m --max-count --max-depth --threads", Value: Number},
		{Names: "--color", Value: Text, Arity: Attached},
	},
	Forbidden: []Forbidden{
		{Names: "-O --open-files-in-pager", Code: reason.FlagRuns, Does: "run a pager or any other program", Hint: "-l prints the names"},
		{Names: "--textconv", Code: reason.FlagRuns, Does: "run the configured converters"},
		{Names: "--recurse-submodules", Code: reason.FlagRuns, Does: "enter each submodule, which has its own configuration", Hint: "use git -C SUBMODULE"},
		{Names: "--no-exclude-standard", Code: reason.FlagReads, Does: "search ignored files too"},
	},
	Operands: []Kind{Text},
	Rest:     Revision,
	Behavior: program.Behavior{Input: program.Ignores},
}

var gitLsFiles = &Command{
	Name:    "ls-files",
	Summary: "list tracked or untracked files",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-c --cached -o --others -i --ignored --exclude-standard --directory --no-empty-directory --full-name", Role: GitSelects},
		{Names: "-x --exclude", Value: Text, Role: GitSelects},
		{Names: "-d --deleted -m --modified -k --killed -u --unmerged --resolve-undo --error-unmatch --deduplicate --sparse"},
		{Names: "-z -t -v -f -s --stage --eol --debug"},
		{Names: "--abbrev", Value: Number, Arity: Attached},
		{Names: "--format --with-tree", Value: Text},
		{Names: "-X --exclude-from", Value: File},
	},
	Forbidden: []Forbidden{
		{Names: "--recurse-submodules", Code: reason.FlagRuns, Does: "enter each submodule, which has its own configuration", Hint: "use git -C SUBMODULE"},
	},
	Shared:   []*Options{&gitUsage},
	Rest:     Pathspec,
	Behavior: program.Behavior{Input: program.Ignores},
}

var gitLsTree = &Command{
	Name:    "ls-tree",
	Summary: "list the files in a commit",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-d -r -t -z -l --long --name-only --name-status --object-only --full-name --full-tree"},
		{Names: "--abbrev", Value: Number, Arity: Attached},
		{Names: "--format", Value: Text},
	},
	Shared:   []*Options{&gitUsage},
	Operands: []Kind{Revision},
	Rest:     Pathspec,
}

var gitCatFile = &Command{
	Name:    "cat-file",
	Summary: "print an object, or its type or size",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-p --mailmap --use-mailmap --batch-all-objects --buffer --unordered -z"},
		{Names: "-e -s -t", Role: GitSummary},
		{Names: "--batch-check", Value: Text, Arity: Attached, Role: GitSummary},
	},
	Forbidden: []Forbidden{
		{Names: "--batch --batch-command", Code: reason.FlagReads, Does: "print whichever objects its input names", Hint: "use git show REVISION:PATH"},
		{Names: "--filters --textconv", Code: reason.FlagRuns, Does: "run the configured filters"},
	},
	Shared: []*Options{&gitUsage},
	Rest:   Revision,
}

var gitCheckAttr = &Command{
	Name:     "check-attr",
	Summary:  "print the attributes of paths",
	Style:    Permuted,
	Flags:    []Flag{{Names: "-a --all", Role: GivesFirstOperand}, {Names: "--cached --stdin -z"}},
	Shared:   []*Options{&gitUsage},
	Operands: []Kind{Text},
	Rest:     Pathspec,
}

var gitCheckIgnore = &Command{
	Name:    "check-ignore",
	Summary: "tell which paths are ignored, and by which rule",
	Style:   Permuted,
	Flags:   []Flag{{Names: "-q --quiet -v --verbose -n --non-matching --no-index --stdin -z"}},
	Shared:  []*Options{&gitUsage},
	Rest:    Pathspec,
}

var gitClean = &Command{
	Name:    "clean",
	Summary: "with -n, list the untracked files that it would delete",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-n --dry-run", Role: gitDryRun},
		{Names: "-d -x -X -f --force -q --quiet"},
		{Names: "-e --exclude", Value: Text},
	},
	Rest: Pathspec,
	Check: func(call *Call) []reason.Finding {
		if call.Has(gitDryRun) {
			return nil
		}
		return []reason.Finding{reason.CommandWrites.At(call.Span, "%s would delete untracked files", call.Name).WithHint("add -n to list them")}
	},
}

var gitCountObjects = &Command{
	Name:    "count-objects",
	Summary: "print the size of the object store",
	Flags:   []Flag{{Names: "-v --verbose -H --human-readable"}},
	Shared:  []*Options{&gitUsage},
}

var gitWorktree = &Command{
	Name:    "worktree",
	Summary: "list the work trees",
	others:  gitWorktreeOthers,
	Forbidden: []Forbidden{
		{Names: "add lock move prune remove repair unlock", Code: reason.CommandWrites, Does: "change the work trees"},
	},
	Subcommands: []*Command{{
		Name:    "list",
		Summary: "list the work trees",
		Flags:   []Flag{{Names: "--porcelain -v --verbose -z"}, {Names: "--expire", Value: Text}},
		Shared:  []*Options{&gitUsage},
	}},
}
