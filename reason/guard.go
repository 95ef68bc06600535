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
		Explanation: "The guard's class `irreversible` prompts when a command would delete or replace work that git cannot restore, " +
			"and reaches it through a folder, a glob, a search or git. For a file that the command names directly, it prompts " +
			"only if that is a secret, a database file, `.git` or work outside the project. It also prompts for a deletion whose " +
			"target is not known. If you commit or stash the work first, the same command does not prompt.",
		Effect: Writes,
		Asks:   Example{Command: "git reset --hard", Given: `guard = ["irreversible"], and README.md has an edit`},
		Passes: Example{Command: "git stash && git reset --hard", Given: `guard = ["irreversible"], and README.md has an edit`},
	},
	{
		Code:  LeaksSecret,
		Title: "A secret would be printed, copied, committed or sent",
		Explanation: "The guard's class `secrets` prompts when the contents of a secret would reach the agent, an ordinary file, an " +
			"archive, a commit or another machine. It does not prompt if the secret is only handed to a program, or is copied to " +
			"a name that is also secret.",
		Effect: Secret,
		Asks:   Example{Command: "cp .env notes.txt", Given: `guard = ["secrets"], and the project holds a .env`},
		Passes: Example{Command: "cp .env .env.bak", Given: `guard = ["secrets"], and the project holds a .env`},
	},
}
