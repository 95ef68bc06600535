package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

var (
	gitLogOptions    = []*Options{&gitWalk, &gitPretty, &gitLogOnly, &gitCompare, &gitCompareValues, &gitPatch, &gitLogPatch, &gitUsage}
	gitReflogOptions = []*Options{&gitWalk, &gitPretty, &gitLogOnly, &gitCompare, &gitUsage}
)

var gitLog = &Command{
	Name:     "log",
	Summary:  "list commits",
	Style:    Permuted,
	Shared:   gitLogOptions,
	Rest:     Revision,
	Check:    checkRevisionFlags,
	Behavior: program.Behavior{Input: program.Ignores},
}

var gitShow = &Command{
	Name:     "show",
	Summary:  "print commits, tags, trees and files",
	Style:    Permuted,
	Shared:   gitLogOptions,
	Rest:     Revision,
	Check:    checkRevisionFlags,
	Behavior: program.Behavior{Input: program.Ignores},
}

var gitReflog = &Command{
	Name:    "reflog",
	others:  gitReflogOthers,
	Summary: "list where a reference has pointed",
	Style:   Permuted,
	Shared:  gitReflogOptions,
	Bare:    true,
	Rest:    Revision,
	Check:   checkRevisionFlags,
	Forbidden: []Forbidden{
		{Names: "delete drop expire write", Code: reason.CommandWrites, Does: "change the reflog"},
	},
	Subcommands: []*Command{
		{Name: "exists", Summary: "tell whether a reference has a reflog", Operands: []Kind{Text}},
		{Name: "list", Summary: "list the references that have a reflog"},
		{Name: "show", Summary: "list where a reference has pointed", Style: Permuted, Shared: gitReflogOptions, Rest: Revision, Check: checkRevisionFlags},
	},
}

var gitStash = &Command{
	Name:    "stash",
	Summary: "list and show stashes",
	Bare:    true,
	Check: func(call *Call) []reason.Finding {
		return []reason.Finding{reason.CommandWrites.At(call.Span, "%s would stash your changes", call.Name).WithHint("git stash list only reads")}
	},
	Forbidden: []Forbidden{
		{Names: "apply branch clear create drop export import pop push save store", Code: reason.CommandWrites, Does: "change the stashes or the work tree"},
		{Names: "-m --message -k --keep-index --staged", Code: reason.FlagWrites, Does: "stash your changes"},
	},
	Subcommands: []*Command{gitStashList, gitStashShow},
}

var gitStashList = &Command{
	Name:     "list",
	Summary:  "list the stashes",
	Style:    Permuted,
	Shared:   gitLogOptions,
	Check:    checkRevisionFlags,
	Behavior: program.Behavior{Model: program.Git},
}

var gitStashShow = &Command{
	Name:     "show",
	Summary:  "print the changes in a stash",
	Style:    Permuted,
	Flags:    []Flag{{Names: "--include-untracked --no-include-untracked --only-untracked", Role: GitSelects}},
	Shared:   []*Options{&gitCompare, &gitPatch, &gitUsage},
	Operands: []Kind{Revision},
	Behavior: program.Behavior{Model: program.Git},
}

var gitShortlog = &Command{
	Name:    "shortlog",
	Summary: "sum up commits by author",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-c --committer -n --numbered -s --summary -e --email"},
		{Names: "-w", Value: Text, Arity: Attached},
		{Names: "--group", Value: Source, Role: GitFormat},
	},
	Forbidden: []Forbidden{{Names: "--output", Code: reason.FlagWrites, Does: "write a file"}},
	Shared:    []*Options{&gitWalk, &gitPretty, &gitUsage},
	Rest:      Revision,
	Check:     checkRevisionFlags,
}

var gitRevList = &Command{
	Name:    "rev-list",
	Summary: "list or count commit ids",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "--count --quiet --header --timestamp --objects --object-names --no-object-names --commit-header --no-commit-header"},
		{Names: "--disk-usage", Value: Text, Arity: Attached},
	},
	Forbidden: []Forbidden{{Names: "--output", Code: reason.FlagWrites, Does: "write a file"}},
	Shared:    []*Options{&gitWalk, &gitPretty, &gitUsage},
	Rest:      Revision,
	Check:     checkRevisionFlags,
	Behavior:  program.Behavior{Output: program.CommitCount, OutputWith: "--count --all --no-merges --first-parent"},
}

var gitDiff = &Command{
	Name:    "diff",
	Summary: "compare the work tree, the index and commits",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "--cached --staged --merge-base --base --ours --theirs --ita-invisible-in-index --ita-visible-in-index", Role: GitSelects},
		{Names: "-c --cc", Role: GitMergePatch},
		{Names: "--no-index --oneline"},
	},
	Shared:   []*Options{&gitCompare, &gitCompareValues, &gitPatch, &gitUsage},
	Rest:     Revision,
	Check:    checkRevisionFlags,
	Behavior: program.Behavior{Input: program.Ignores},
}

var gitDiffFiles = &Command{
	Name:    "diff-files",
	Summary: "compare the work tree with the index",
	Style:   Permuted,
	Flags:   []Flag{{Names: "-q"}, {Names: "--diff-filter", Value: Text}},
	Shared:  []*Options{&gitCompare, &gitPlumbingPatch, &gitUsage},
	Rest:    Pathspec,
	Check:   checkRevisionFlags,
}

var gitDiffIndex = &Command{
	Name:    "diff-index",
	Summary: "compare the work tree or the index with a commit",
	Style:   Permuted,
	Flags:   []Flag{{Names: "--cached --merge-base -m", Role: GitSelects}, {Names: "--diff-filter", Value: Text}},
	Shared:  []*Options{&gitCompare, &gitPlumbingPatch, &gitUsage},
	Rest:    Revision,
	Check:   checkRevisionFlags,
}

var gitDiffTree = &Command{
	Name:    "diff-tree",
	Summary: "compare commits and trees",
	Style:   Permuted,
	Flags:   []Flag{{Names: "--root --merge-base -m", Role: GitSelects}, {Names: "--no-commit-id --always"}, {Names: "--diff-filter", Value: Text}},
	Shared:  []*Options{&gitPretty, &gitCompare, &gitPlumbingPatch, &gitUsage},
	Rest:    Revision,
	Check:   checkRevisionFlags,
}

var gitBlame = &Command{
	Name:    "blame annotate",
	Summary: "print a file with the commit that last changed each line",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-b -c -l -s -t -w -e --show-email -f --show-name -n --show-number -p --porcelain --line-porcelain --incremental"},
		{Names: "--root --show-stats --progress --no-progress --color-lines --color-by-age --minimal --first-parent --reverse --no-textconv"},
		{Names: "-M -C --abbrev", Value: Number, Arity: Attached},
		{Names: "-L --date --since --encoding --ignore-rev --diff-algorithm", Value: Text},
		{Names: "-S --contents --ignore-revs-file", Value: File},
	},
	Forbidden: []Forbidden{{Names: "--output", Code: reason.FlagWrites, Does: "write a file"}},
	Shared:    []*Options{&gitUsage},
	Rest:      Revision,
	Check:     checkRevisionFlags,
	Behavior:  program.Behavior{Input: program.Ignores},
}

var gitCherry = &Command{
	Name:    "cherry",
	Summary: "list the commits that upstream lacks",
	Style:   Permuted,
	Flags:   []Flag{{Names: "-v --verbose"}, {Names: "--abbrev", Value: Number, Arity: Attached}},
	Shared:  []*Options{&gitUsage},
	Rest:    Revision,
}

var gitMergeBase = &Command{
	Name:    "merge-base",
	Summary: "find common ancestors",
	Style:   Permuted,
	Flags:   []Flag{{Names: "-a --all --octopus --independent --is-ancestor --fork-point"}},
	Shared:  []*Options{&gitUsage},
	Rest:    Revision,
}

var gitShowBranch = &Command{
	Name:    "show-branch",
	Summary: "list branches with their commits",
	Style:   Permuted,
	Flags: []Flag{
		{Names: "-a --all -r --remotes --list --no-name --current --sha1-name --merge-base --independent --topo-order --date-order --topics --sparse --no-color"},
		{Names: "--color --more -g --reflog", Value: Text, Arity: Attached},
	},
	Shared: []*Options{&gitUsage},
	Rest:   Revision,
}

var gitNotes = &Command{
	Name:    "notes",
	others:  gitNotesOthers,
	Summary: "list and show the notes on commits",
	Bare:    true,
	Flags:   []Flag{{Names: "--ref", Value: Text}},
	Shared:  []*Options{&gitUsage},
	Forbidden: []Forbidden{
		{Names: "add append copy edit merge prune remove", Code: reason.CommandWrites, Does: "change the notes"},
	},
	Subcommands: []*Command{
		{Name: "get-ref", Summary: "print the reference that holds the notes"},
		{Name: "list", Summary: "list the notes", Operands: []Kind{Revision}},
		{Name: "show", Summary: "print the note on a commit", Operands: []Kind{Revision}},
	},
}
