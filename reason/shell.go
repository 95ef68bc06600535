package reason

// Codes about shell syntax, variables and redirections.
const (
	ParseError        Code = "parse-error"
	UnsupportedSyntax Code = "unsupported-syntax"
	AmbiguousSyntax   Code = "ambiguous-syntax"
	RedirectWrites    Code = "redirect-writes"
	UnknownValue      Code = "unknown-value"
	SecretVariable    Code = "secret-variable"
	UnsafeAssignment  Code = "unsafe-assignment"
	UnknownShell      Code = "unknown-shell"
)

var shellCodes = []Info{
	{
		Code:  ParseError,
		Title: "The command is not valid in its shell",
		Explanation: "rocheck could not parse the command, so it can prove nothing about it. The command may still do something: a shell " +
			"runs the lines before a syntax error, and zsh accepts some forms that bash does not.",
		Effect: Unproved,
		Asks:   Example{Command: "grep 'TODO README.md"},
		Passes: Example{Command: "grep 'TODO' README.md"},
	},
	{
		Code:  UnsupportedSyntax,
		Title: "The command uses syntax that rocheck does not understand",
		Explanation: "Coprocesses, extended globs, recursive functions and most parameter operators can run code, or change what later " +
			"words mean. A command can pass only if rocheck understands all of its syntax.",
		Effect: Unproved,
		Asks:   Example{Command: "coproc cat go.mod"},
		Passes: Example{Command: "cat go.mod"},
	},
	{
		Code:  AmbiguousSyntax,
		Title: "Shells read this text in different ways",
		Explanation: "The verdict allow has to be right for both bash and zsh. They read some text differently from each other, or from " +
			"rocheck's parser: control characters, `=word`, or a line continuation inside a word. Such text could hide a command " +
			"from rocheck.",
		Effect: Unproved,
		Asks:   Example{Command: "echo =ls"},
		Passes: Example{Command: "echo '=ls'"},
	},
	{
		Code:  RedirectWrites,
		Title: "A redirection writes a file",
		Explanation: "Output may be redirected to /dev/null, to standard output or to standard error. Redirecting it anywhere else " +
			"creates or changes a file.",
		Effect: Writes,
		Asks:   Example{Command: "ls >files.txt"},
		Passes: Example{Command: "ls 2>/dev/null"},
	},
	{
		Code:  UnknownValue,
		Title: "A word is not known until the command runs",
		Explanation: "Text that comes from a file, or from most programs, could turn out to be a flag, a secret's name or a path outside " +
			"the project. In double quotes, you may print it or compare it. You may not use it where it would decide what is " +
			"read or run.",
		Effect: Unproved,
		Asks:   Example{Command: `cat "$(head -1 README.md)"`},
		Passes: Example{Command: `echo "$(head -1 README.md)"`},
	},
	{
		Code:  SecretVariable,
		Title: "The command reads a variable from the environment",
		Explanation: "Environment variables often hold tokens, and the agent's shell may have variables that rocheck cannot see. So a " +
			"command may read only the variables that it sets itself, and a few harmless ones such as HOME, PWD, USER and PATH.",
		Effect: Secret,
		Asks:   Example{Command: `echo "$API_TOKEN"`},
		Passes: Example{Command: `echo "$PWD"`},
	},
	{
		Code:  UnsafeAssignment,
		Title: "An assignment could change the shell or a program",
		Explanation: "Variables such as PATH, IFS, GIT_DIR and zsh's `path` decide what runs and what is read. A command may put only " +
			"known, harmless settings into a program's environment, such as LC_ALL=C. It may set a shell variable only if the " +
			"name has no special meaning.",
		Effect: Runs,
		Asks:   Example{Command: "PATH=tools ls"},
		Passes: Example{Command: "LC_ALL=C ls"},
	},
	{
		Code:  UnknownShell,
		Title: "The command would run in a shell that rocheck does not understand",
		Explanation: "The same text means different things to different shells. rocheck understands bash, zsh, dash, sh and PowerShell, " +
			"and allows nothing for any other.",
		Effect: Unproved,
		Asks:   Example{Command: "ls", Given: "--shell fish"},
		Passes: Example{Command: "ls", Given: "--shell zsh"},
	},
}
