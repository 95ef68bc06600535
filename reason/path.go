package reason

// Codes about what a command would open.
const (
	OutsideProject Code = "outside-project"
	LinkOutside    Code = "link-outside"
	SecretFile     Code = "secret-file"
	SecretReached  Code = "secret-reached"
	UnresolvedPath Code = "unresolved-path"
	WalkLimit      Code = "walk-limit"
	UnsafeRoot     Code = "unsafe-root"
)

var pathCodes = []Info{
	{
		Code:  OutsideProject,
		Title: "A path lies outside the project",
		Explanation: "Every path has to lead to a place inside the project, even if nothing is there or the command only lists it. To let " +
			"an agent read other folders, list them under `read-roots` in your policy.",
		Effect: Outside,
		Asks:   Example{Command: "cat ../notes.txt"},
		Passes: Example{Command: "cat src/../README.md"},
	},
	{
		Code:  LinkOutside,
		Title: "A link leads out of the project",
		Explanation: "The path looks as if it were inside the project, but it goes through a symbolic link that leads outside. Or the " +
			"program would follow such a link while it searches a folder.",
		Effect: Outside,
		Hazard: true,
		Asks:   Example{Command: "grep -R TODO docs", Given: "docs/shared is a link to a folder outside"},
		Passes: Example{Command: "grep -r TODO docs", Given: "docs/shared is a link to a folder outside"},
	},
	{
		Code:  SecretFile,
		Title: "A path names a secret",
		Explanation: "A command may not name a file such as .env, a private key or a credentials file, whether directly or through a glob " +
			"or a link. The same goes for a small settings file that holds a private key or a token. Listing the folder that " +
			"holds a secret is fine. In your policy, `secrets` adds names and `not-secrets` makes exceptions. The `secrets-precise` " +
			"pack allows commands that use only the name, and reading such a file if it plainly holds no secret.",
		Effect: Secret,
		Hazard: true,
		Asks:   Example{Command: "cat .env"},
		Passes: Example{Command: "cat .env.example"},
	},
	{
		Code:  SecretReached,
		Title: "A search of a folder would open a secret",
		Explanation: "The command searches a folder that holds a secret, and nothing keeps the program from opening it. Exclude the " +
			"secret with one of the program's flags, or search a narrower folder.",
		Effect: Secret,
		Hazard: true,
		Asks:   Example{Command: "grep -r TOKEN .", Given: "the project holds a .env"},
		Passes: Example{Command: "grep -r --exclude=.env TOKEN .", Given: "the project holds a .env"},
	},
	{
		Code:  UnresolvedPath,
		Title: "A path cannot be followed to its end",
		Explanation: "rocheck cannot tell where the path leads. Its links form a loop, it is too long, or a folder on the way cannot be " +
			"entered.",
		Effect: Unproved,
		Asks:   Example{Command: "cat loop", Given: "loop is a link to itself"},
		Passes: Example{Command: "cat missing.txt"},
	},
	{
		Code:  WalkLimit,
		Title: "There are too many files to check",
		Explanation: "rocheck checks a glob or a recursive search file by file, and stops at a limit so that it answers quickly. It " +
			"cannot vouch for the files beyond that limit. Name smaller folders.",
		Effect: Unproved,
		Asks:   Example{Command: "ls */*/*/*/*/*/*", Given: "four links in the root lead back to it"},
		Passes: Example{Command: "ls */*"},
	},
	{
		Code:  UnsafeRoot,
		Title: "The folder cannot be a project's root",
		Explanation: "The project's root is /, your home folder or a folder that does not exist. Staying inside such a root would prove " +
			"nothing. Start the agent in a project's folder.",
		Effect: Outside,
		Asks:   Example{Command: "ls", Given: "the root is the home folder"},
		Passes: Example{Command: "ls"},
	},
}
