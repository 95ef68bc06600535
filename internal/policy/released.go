package policy

import (
	"github.com/rocheck/rocheck/internal/program"
)

// The names in this file are those that the first release had rules for, and that
// no policy could ever describe. Never add to them: a user may have described any
// other name, and that policy has to load however the table grows.

const releasedPrograms = program.FirstReaders

const releasedRefusals = ". alias apt apt-get bazel brew builtin bun bundle bunx cargo cc chgrp chmod chown clang cmake composer corepack cp " +
	"curl dash dd deno dig doas docker dotnet eval exec fish ftp gcc gem go gradle hash install java just kill killall " +
	"ksh ln lua mail make mise mkdir mkfifo mktemp mv mvn nc ncat netcat ninja nix node nohup npm npx nslookup osascript " +
	"parallel patch perl php ping pip pip3 pipx pkexec pkill pnpm pnpx podman poetry printenv pwsh pytest python python2 " +
	"python3 rm rmdir rsync ruby rustc rustup scp sendmail setsid sftp shred socat source split ssh su sudo swift tee " +
	"telnet touch trap trash truncate tsc tsx unlink uv uvx watch wget yarn zip zsh"

// releasedSubcommands returns the subcommands that a built-in entry accepted and forbade.
func releasedSubcommands(parent string) (accepted, forbidden string) {
	switch parent {
	case "git":
		return "annotate blame branch cat-file check-attr check-ignore check-ref-format cherry clean config count-objects describe " +
				"diff diff-files diff-index diff-tree for-each-ref grep log ls-files ls-tree merge-base name-rev notes reflog remote " +
				"rev-list rev-parse shortlog show show-branch show-ref stash status symbolic-ref tag version worktree",
			"add am apply bisect checkout cherry-pick clone commit commit-tree credential difftool fast-import fetch " +
				"filter-branch format-patch gc help hook init ls-remote maintenance merge merge-file mergetool mv pack-refs prune " +
				"pull push read-tree rebase repack replace request-pull rerere reset restore revert rm send-email sparse-checkout " +
				"stage submodule switch update-index update-ref verify-commit verify-tag whatchanged write-tree"
	case "git config":
		return "get list", "edit remove-section rename-section set unset"
	case "git notes":
		return "get-ref list show", "add append copy edit merge prune remove"
	case "git reflog":
		return "exists list show", "delete drop expire write"
	case "git remote":
		return "get-url", "add prune remove rename rm set-branches set-head set-url show update"
	case "git stash":
		return "list show", "apply branch clear create drop export import pop push save store"
	case "git worktree":
		return "list", "add lock move prune remove repair unlock"
	case "tar":
		return "tJf tJvf tf tjf tjvf tvf tvzf tzf tzvf ztf ztvf", "cf cvf cvzf czf czvf xf xvf xvzf xzf xzvf"
	case "gh":
		return "api auth cache gist issue label pr release repo ruleset run search status version workflow", ""
	case "gh pr":
		return "checks diff list ls status view", "checkout close comment create edit merge ready reopen review"
	case "gh issue":
		return "list ls status view", "close comment create delete edit reopen"
	case "gh run":
		return "list ls view watch", "cancel delete download rerun"
	case "gh workflow":
		return "list ls view", "disable enable run"
	case "gh release":
		return "list ls view", "create delete download edit upload"
	case "gh repo":
		return "list ls view", "clone create delete edit fork"
	case "gh cache":
		return "list ls", ""
	case "gh label":
		return "list ls", ""
	case "gh ruleset":
		return "list ls view", ""
	case "gh gist":
		return "list ls view", ""
	case "gh search":
		return "code commits issues prs repos", ""
	case "gh auth":
		return "status", "token"
	}
	return "", ""
}
