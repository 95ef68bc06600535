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
		Explanation: "A path has to end inside the project's root, whether or not it exists, and even if it is only listed. " +
			"`read-roots` in your policy adds folders that may be read.",
		Effect: Outside,
		Asks:   Example{Command: "cat ../notes.txt"},
		Passes: Example{Command: "cat src/../README.md"},
	},
	{
		Code:  LinkOutside,
		Title: "A link leads out of the project",
		Explanation: "The path reads as if it were inside, but it goes through a symbolic link that points elsewhere, " +
			"or the program follows such a link as it walks a folder.",
		Effect: Outside,
		Hazard: true,
		Asks:   Example{Command: "grep -R TODO docs", Given: "docs/shared is a link to a folder outside"},
		Passes: Example{Command: "grep -r TODO docs", Given: "docs/shared is a link to a folder outside"},
	},
	{
		Code:  SecretFile,
		Title: "A path names a secret",
		Explanation: "Files such as .env, private keys and credentials may not be named, directly or through a glob or a link. " +
			"Nor may a small settings file that holds a private key or a token. Listing the folder that holds one is fine. " +
			"`secrets` in your policy adds names, and `not-secrets` makes exceptions. " +
			"The `secrets-precise` pack allows using only the name, and reading a file that plainly holds no secret.",
		Effect: Secret,
		Hazard: true,
		Asks:   Example{Command: "cat .env"},
		Passes: Example{Command: "cat .env.example"},
	},
	{
		Code:  SecretReached,
		Title: "A recursive reader would open a secret",
		Explanation: "The command names a folder, and the program's own include, exclude, hidden and ignore rules " +
			"do not keep it from a secret in there.",
		Effect: Secret,
		Hazard: true,
		Asks:   Example{Command: "grep -r TOKEN .", Given: "the project holds a .env"},
		Passes: Example{Command: "grep -r --exclude=.env TOKEN .", Given: "the project holds a .env"},
	},
	{
		Code:        UnresolvedPath,
		Title:       "A path cannot be followed to its end",
		Explanation: "Its links form a loop, it is too long, or a folder on the way cannot be searched, so where it leads is not known.",
		Effect:      Unproved,
		Asks:        Example{Command: "cat loop", Given: "loop is a link to itself"},
		Passes:      Example{Command: "cat missing.txt"},
	},
	{
		Code:  WalkLimit,
		Title: "There are too many files to check",
		Explanation: "Globs and recursive readers are followed file by file, within a budget that keeps the verdict quick. " +
			"What lies beyond it is not known.",
		Effect: Unproved,
		Asks:   Example{Command: "ls */*/*/*/*/*/*", Given: "four links in the root lead back to it"},
		Passes: Example{Command: "ls */*"},
	},
	{
		Code:        UnsafeRoot,
		Title:       "The project's root is not a project",
		Explanation: "With / or the home folder as the root, staying inside would prove nothing. A root that is missing proves nothing either.",
		Effect:      Outside,
		Asks:        Example{Command: "ls", Given: "the root is the home folder"},
		Passes:      Example{Command: "ls"},
	},
}
