package reason

// Codes that only the guard gives, for files, git and variables.
const (
	LosesWork   Code = "loses-work"
	LeaksSecret Code = "leaks-secret"
)

var guardCodes = []Info{
	{
		Code:  LosesWork,
		Title: "Work would be lost for good",
		Explanation: "The guard's class `irreversible` prompts when a folder, a glob, a search or a git command would delete or replace " +
			"work that git cannot restore. A secret, a database file, `.git` and anything outside the project count even when they are named. " +
			"So does a deletion whose target is not known. Commit or stash the work first, and the same command is quiet.",
		Effect: Writes,
		Asks:   Example{Command: "git reset --hard", Given: `guard = ["irreversible"], and README.md has an edit`},
		Passes: Example{Command: "git stash && git reset --hard", Given: `guard = ["irreversible"], and README.md has an edit`},
	},
	{
		Code:  LeaksSecret,
		Title: "A secret would be printed, copied, committed or sent",
		Explanation: "The guard's class `secrets` prompts when the contents of a secret would reach " +
			"the agent, an ordinary file, an archive, a commit or another machine. Handing it to a program unprinted is quiet, as is a copy " +
			"to a name that is secret too.",
		Effect: Secret,
		Asks:   Example{Command: "cp .env notes.txt", Given: `guard = ["secrets"], and the project holds a .env`},
		Passes: Example{Command: "cp .env .env.bak", Given: `guard = ["secrets"], and the project holds a .env`},
	},
}
