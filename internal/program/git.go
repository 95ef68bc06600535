package program

// The models of git's subcommands that do more than read, in package gitwrite.
const (
	GitAdd            Model = "git-add"
	GitCommit         Model = "git-commit"
	GitRemove         Model = "git-remove"
	GitMove           Model = "git-move"
	GitRestore        Model = "git-restore"
	GitCheckout       Model = "git-checkout"
	GitSwitch         Model = "git-switch"
	GitReset          Model = "git-reset"
	GitClean          Model = "git-clean"
	GitStash          Model = "git-stash"
	GitStashSave      Model = "git-stash-save" // its operands are the message
	GitStashApply     Model = "git-stash-apply"
	GitStashPop       Model = "git-stash-pop"
	GitStashDrop      Model = "git-stash-drop"
	GitStashClear     Model = "git-stash-clear"
	GitBranch         Model = "git-branch"
	GitTag            Model = "git-tag"
	GitWorktreeAdd    Model = "git-worktree-add"
	GitWorktreeRemove Model = "git-worktree-remove"
	GitWorktreePrune  Model = "git-worktree-prune"
	GitMerge          Model = "git-merge"
	GitInit           Model = "git-init"
	GitConfig         Model = "git-config"
	GitApply          Model = "git-apply"
	GitFetch          Model = "git-fetch"
	GitPull           Model = "git-pull"
	GitPush           Model = "git-push"
	GitClone          Model = "git-clone"
	GitAsksRemote     Model = "git-asks-remote"

	// These are described only by how far they reach.

	GitReplays  Model = "git-replays"  // it may change any tracked file, as revert does
	GitRebase   Model = "git-rebase"   // the same, and it replaces commits
	GitRecords  Model = "git-records"  // it changes only git's own folder
	GitExpires  Model = "git-expires"  // it may drop what only the reflog still holds
	GitRewrites Model = "git-rewrites" // it replaces the history

	// Of these, only what they may lose is described.

	GitCheckoutIndex Model = "git-checkout-index"
	GitReadTree      Model = "git-read-tree"
	GitUpdateRef     Model = "git-update-ref"
)

// The roles of their flags.
const (
	GitDry        = "git-dry"         // it only tells what it would do
	GitLooksUp    = "git-looks-up"    // the operands are names to list
	GitForce      = "git-force"       // it overrides git's own refusal
	GitDelete     = "git-delete"      // the operands are references to delete
	GitDestroy    = "git-destroy"     // both of those
	GitRename     = "git-rename"      // the last operand is a branch's new name
	GitOverwrite  = "git-overwrite"   // the same, even if that name is taken
	GitAll        = "git-all"         // every file, or every remote
	GitTracked    = "git-tracked"     // only tracked files
	GitUntracked  = "git-untracked"   // untracked files too
	GitIgnored    = "git-ignored"     // ignored files too
	GitIndex      = "git-index"       // it works on the index
	GitWorkTree   = "git-work-tree"   // it works on the work tree
	GitSoft       = "git-soft"        // it works on neither
	GitCareful    = "git-careful"     // it changes files, but stops at unsaved ones
	GitMerges     = "git-merges"      // it merges unsaved changes into what it checks out
	GitFrom       = "git-from"        // its value is the revision that contents come from
	GitNewBranch  = "git-new-branch"  // its value is a branch to create
	GitSetBranch  = "git-set-branch"  // the same, or one to move
	GitOrphan     = "git-orphan"      // the same, with no history
	GitDetach     = "git-detach"      // HEAD will be on no branch
	GitMessage    = "git-message"     // it spares the editor
	GitEdit       = "git-edit"        // it opens the editor
	GitAnnotate   = "git-annotate"    // the tag needs a message
	GitTrailer    = "git-trailer"     // settings may name a program for its value
	GitSign       = "git-sign"        // it runs the signing program
	GitNoSign     = "git-no-sign"     // it does not, whatever the settings
	GitAmend      = "git-amend"       // it replaces the last commit
	GitNoVerify   = "git-no-verify"   // it skips the hooks that check
	GitFastOnly   = "git-fast-only"   // it only moves the branch forward
	GitAbort      = "git-abort"       // it gives up what is under way
	GitRepeated   = "git-repeated"    // a probe has to be given it too
	GitUserFile   = "git-user-file"   // it changes the user's settings
	GitSystemFile = "git-system-file" // it changes the machine's settings
	GitNamedFile  = "git-named-file"  // it changes the file that is its value
	GitRemoves    = "git-removes"     // it needs no value to change a setting
	GitBare       = "git-bare"        // the new repository has no work tree
	GitRecurses   = "git-recurses"    // it goes into submodules
)
