package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// The roles of git's flags, which package gitsafety reads.
const (
	GitDirectory  Role = "git-directory"   // moves git to another folder
	GitSetting    Role = "git-setting"     // sets configuration
	GitSelects    Role = "git-selects"     // changes which commits, files or settings are shown
	GitLimits     Role = "git-limits"      // shows only some of the selected commits
	GitPatch      Role = "git-patch"       // prints the contents of files
	GitMergePatch Role = "git-merge-patch" // prints a patch, and chooses how merges are compared
	GitSummary    Role = "git-summary"     // replaces a patch that is printed by default
	GitFormat     Role = "git-format"      // a format or sort key, which may check signatures

	gitLists  Role = "git-lists"   // makes the operands patterns to look up, not names to create
	gitDryRun Role = "git-dry-run" // only tells what would be done
)

// The entry says only how git reads its arguments. What a repository makes it do
// is for package gitsafety. Every subcommand here but lfs comes with the oldest
// git supported, so no alias can stand in for it.
var gitTools = []*Command{{
	Name:    "git",
	Summary: "read a repository",
	Style:   Leading,
	Bare:    true,
	Flags: []Flag{
		{Names: "-P --no-pager --no-optional-locks --no-lazy-fetch --no-advice -v --version"},
		{Names: "-C", Value: Path, Role: GitDirectory},
		{Names: "-c", Value: Source, Role: GitSetting},
	},
	Forbidden: []Forbidden{
		{Names: "-p --paginate", Code: reason.FlagRuns, Does: "run a pager", Hint: "drop it"},
		{Names: "-h --help", Code: reason.FlagRuns, Does: "run a manual viewer", Hint: "git SUBCOMMAND -h prints the usage"},
		{Names: "--config-env --exec-path", Code: reason.FlagRuns, Does: "run any program that the line chooses"},
		{Names: "--git-dir --work-tree --bare", Code: reason.FlagReads, Does: "use another repository or work tree", Hint: "use git -C FOLDER"},
		{
			Names: "add am apply checkout cherry-pick commit commit-tree fast-import format-patch gc init merge merge-file " +
				"mv pack-refs prune read-tree rebase repack replace rerere reset restore revert rm sparse-checkout stage switch " +
				"update-index update-ref write-tree",
			Code: reason.CommandWrites, Does: "change the repository or its files",
		},
		{Names: "clone fetch ls-remote pull push request-pull send-email", Code: reason.CommandNetwork, Does: "contact another machine"},
		{Names: "bisect difftool filter-branch help hook maintenance mergetool verify-commit verify-tag", Code: reason.CommandRuns, Does: "run other programs"},
		{Names: "submodule", Code: reason.CommandRuns, Does: "run git in each submodule, which has its own configuration", Hint: "cat .gitmodules lists them"},
		{Names: "whatchanged", Code: reason.CommandRuns, Does: "run any alias of that name", Hint: "use git log --raw --no-merges"},
		{Names: "credential", Code: reason.CommandReveals, Does: "print or change a stored password"},
	},
	Subcommands: []*Command{
		gitBlame, gitBranch, gitCatFile, gitCheckAttr, gitCheckIgnore, gitCheckRefFormat, gitCherry, gitClean, gitConfig, gitCountObjects,
		gitDescribe, gitDiff, gitDiffFiles, gitDiffIndex, gitDiffTree, gitForEachRef, gitGrep, gitLog, gitLsFiles, gitLsTree,
		gitMergeBase, gitNameRev, gitNotes, gitReflog, gitRemote, gitRevList, gitRevParse, gitShortlog, gitShow, gitShowBranch,
		gitShowRef, gitStash, gitStatus, gitSymbolicRef, gitTag, gitVersion, gitWorktree,
		gitAddDryRun, gitApplyCheck, gitBisectLog, gitFormatPatch, gitFsck, gitHashObject, gitLFSVersion, gitMergeTree, gitPatchID,
		gitRangeDiff, gitShowIndex, gitSparseList, gitSubmoduleStatus, gitVar, gitVerifyPack,
	},
	others:   gitOthers,
	Behavior: program.Behavior{Misuses: gitMisuses, Model: program.Git, Does: program.ReadsSettings, To: "the git remote", Forms: gitForms},
}}

var gitUsage = Options{
	Flags:     []Flag{{Names: "-h"}},
	Forbidden: []Forbidden{{Names: "--help", Code: reason.FlagRuns, Does: "run a manual viewer", Hint: "-h prints the usage"}},
}

var gitVersion = &Command{
	Name:    "version",
	Summary: "print git's version",
	Flags:   []Flag{{Names: "--build-options"}},
}
