package reason

// Codes about what a repository makes a reading git command do.
const (
	GitConfigRuns   Code = "git-config-runs"
	GitConfigWrites Code = "git-config-writes"
	GitPartialClone Code = "git-partial-clone"
	GitSignature    Code = "git-signature"
	GitHook         Code = "git-hook"
	GitSubmodule    Code = "git-submodule"
	GitElsewhere    Code = "git-elsewhere"
	GitSecret       Code = "git-secret"
	GitUnnamedBlob  Code = "git-unnamed-blob"
	GitCredentials  Code = "git-credentials"
	GitProbeFailed  Code = "git-probe-failed"
)

var gitCodes = []Info{
	{
		Code:  GitConfigRuns,
		Title: "A git setting names a program to run",
		Explanation: "Git is configured with a file system monitor, an external diff, a textconv converter, a filter or a gpg program. " +
			"Even commands that only read can start those. By default, no git command passes while one is set. With the " +
			"git-precise pack, a command passes if it would not start that program.",
		Effect: Runs,
		Hazard: true,
		Asks:   Example{Command: "git diff", Given: "diff.external is set"},
		Passes: Example{Command: "git diff --no-ext-diff", Given: `diff.external is set, and packs = ["git-precise"]`},
	},
	{
		Code:  GitConfigWrites,
		Title: "A git setting makes a read write files",
		Explanation: "If a trace2 target is set, every git command appends to that file. And when Git LFS looks at one of its files, it " +
			"stores a copy under lfs.storage and installs any of its hooks that are missing.",
		Effect: Writes,
		Hazard: true,
		Asks:   Example{Command: "git rev-parse HEAD", Given: "trace2.eventTarget is set"},
		Passes: Example{Command: "cat .git/HEAD", Given: "trace2.eventTarget is set"},
	},
	{
		Code:  GitPartialClone,
		Title: "The repository is a partial clone",
		Explanation: "In a partial clone, a command that needs a missing object fetches it. That uses the network and runs programs such " +
			"as ssh. With the git-precise pack, commands that read no object pass. From git 2.45 on, so do commands that start " +
			"with git --no-lazy-fetch.",
		Effect: Network,
		Hazard: true,
		Asks:   Example{Command: "git log --stat", Given: "remote.origin.promisor is set"},
		Passes: Example{Command: "cat .git/HEAD", Given: "remote.origin.promisor is set"},
	},
	{
		Code:        GitSignature,
		Title:       "Git would check a signature",
		Explanation: "A %G placeholder, a signature field or log.showSignature makes git run gpg or ssh-keygen. Running gpg may also create its home folder.",
		Effect:      Runs,
		Hazard:      true,
		Asks:        Example{Command: "git log -1", Given: "log.showSignature is true"},
		Passes:      Example{Command: "git log -1 --no-show-signature", Given: "log.showSignature is true"},
	},
	{
		Code:  GitHook,
		Title: "Git would run the post-index-change hook",
		Explanation: "git status, git diff and git describe --dirty refresh the index, which makes git run this hook. It is the only git " +
			"hook that a read can start.",
		Effect: Runs,
		Hazard: true,
		Asks:   Example{Command: "git status", Given: "a post-index-change hook is installed"},
		Passes: Example{Command: "git --no-optional-locks status", Given: "a post-index-change hook is installed"},
	},
	{
		Code:  GitSubmodule,
		Title: "Git would enter a submodule",
		Explanation: "Inside a submodule, git uses the submodule's own configuration, which an agent can create from a few ordinary " +
			"files. With the git-precise pack, rocheck checks each submodule, and the command passes if git would start no " +
			"program there.",
		Effect: Runs,
		Hazard: true,
		Asks:   Example{Command: "git status", Given: "the repository has a submodule"},
		Passes: Example{Command: "git log --stat", Given: "the repository has a submodule"},
	},
	{
		Code:  GitElsewhere,
		Title: "Git would read a repository or work tree outside the project",
		Explanation: "A .git file, core.worktree, an alternate object store or a link leads git out of the project. Or a setting such as " +
			"core.attributesFile names a secret, or a file outside the project. A linked work tree passes, and so does a project " +
			"that is itself a submodule.",
		Effect: Outside,
		Hazard: true,
		Asks:   Example{Command: "git -C docs log", Given: "docs/.git is a file that points at a repository outside"},
		Passes: Example{Command: "git log -- docs", Given: "docs/.git is a file that points at a repository outside"},
	},
	{
		Code:  GitSecret,
		Title: "Git would print or search a secret file",
		Explanation: "The command does not name a secret, but one is among the files whose changes it would print, or that it would " +
			"search.",
		Effect: Secret,
		Hazard: true,
		Asks:   Example{Command: "git show", Given: "the last commit adds .env"},
		Passes: Example{Command: "git show -- ':(top,exclude).env'", Given: "the last commit adds .env"},
	},
	{
		Code:  GitUnnamedBlob,
		Title: "Git would print a file that is given by its id alone",
		Explanation: "An object id does not say which file it belongs to, so that file may be a secret. Name the file as REVISION:PATH " +
			"instead.",
		Effect: Secret,
		Hazard: true,
		Asks:   Example{Command: "git cat-file -p ce01362", Given: "ce01362 is the id of a file"},
		Passes: Example{Command: "git cat-file -p HEAD:README.md"},
	},
	{
		Code:  GitCredentials,
		Title: "Git would print a credential from its configuration",
		Explanation: "The command would print a remote's address or a setting, such as http.extraHeader, that holds a password or a " +
			"token.",
		Effect: Secret,
		Hazard: true,
		Asks:   Example{Command: "git remote -v", Given: "the address of origin holds a password"},
		Passes: Example{Command: "git remote", Given: "the address of origin holds a password"},
	},
	{
		Code:  GitProbeFailed,
		Title: "Git could not tell what the command would do",
		Explanation: "rocheck queries the real git about the repository, and did not get an answer. Git is missing, is older than 2.31, " +
			"failed or was too slow. Or the command covers more files or history than can be checked in time.",
		Effect: Unproved,
		Asks:   Example{Command: "git status", Given: ".git/config is broken"},
		Passes: Example{Command: "cat .git/HEAD", Given: ".git/config is broken"},
	},
}
