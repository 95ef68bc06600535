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
		Code:        ParseError,
		Title:       "The command is not valid in its shell",
		Explanation: "A shell runs the lines before a syntax error, and zsh accepts forms that bash does not, so nothing is proved.",
		Effect:      Unproved,
		Asks:        Example{Command: "grep 'TODO README.md"},
		Passes:      Example{Command: "grep 'TODO' README.md"},
	},
	{
		Code:  UnsupportedSyntax,
		Title: "The command uses syntax that rocheck does not model",
		Explanation: "Coprocesses, extended globs, recursive functions and most parameter operators can run code " +
			"or change what later words mean. Only the forms that rocheck models can pass.",
		Effect: Unproved,
		Asks:   Example{Command: "coproc cat go.mod"},
		Passes: Example{Command: "cat go.mod"},
	},
	{
		Code:  AmbiguousSyntax,
		Title: "Shells read this text in different ways",
		Explanation: "An allow holds under bash and under zsh. Where the two disagree with each other or with the parser, " +
			"as on control characters, `=word` or a line continuation inside a word, a command could hide.",
		Effect: Unproved,
		Asks:   Example{Command: "echo =ls"},
		Passes: Example{Command: "echo '=ls'"},
	},
	{
		Code:        RedirectWrites,
		Title:       "A redirection writes a file",
		Explanation: "Output may go to /dev/null, to standard output or to standard error. Any other target is created or changed.",
		Effect:      Writes,
		Asks:        Example{Command: "ls >files.txt"},
		Passes:      Example{Command: "ls 2>/dev/null"},
	},
	{
		Code:  UnknownValue,
		Title: "A word is not known until the command runs",
		Explanation: "Text from a file or from most programs could turn out to be a flag, a secret's name or a path outside. " +
			"It may be printed or compared, in quotes, but not used where it would decide what is read or run.",
		Effect: Unproved,
		Asks:   Example{Command: `cat "$(head -1 README.md)"`},
		Passes: Example{Command: `echo "$(head -1 README.md)"`},
	},
	{
		Code:  SecretVariable,
		Title: "The command reads an inherited variable",
		Explanation: "Tokens live in the environment, and the shell's may hold more than rocheck's does. Only variables " +
			"set on the same line, and a short list such as HOME, PWD, USER and PATH, may be read.",
		Effect: Secret,
		Asks:   Example{Command: `echo "$API_TOKEN"`},
		Passes: Example{Command: `echo "$PWD"`},
	},
	{
		Code:  UnsafeAssignment,
		Title: "An assignment could change the shell or a program",
		Explanation: "Variables such as PATH, IFS, zsh's `path` and GIT_DIR decide what runs and what is read. A program may " +
			"be given only settings known to be harmless, such as LC_ALL=C, and the shell only names that mean nothing to it.",
		Effect: Runs,
		Asks:   Example{Command: "PATH=tools ls"},
		Passes: Example{Command: "LC_ALL=C ls"},
	},
	{
		Code:  UnknownShell,
		Title: "The command would run in a shell that rocheck does not model",
		Explanation: "The same text means different things to different shells. rocheck models bash, zsh, dash, sh and PowerShell, " +
			"and allows nothing for any other.",
		Effect: Unproved,
		Asks:   Example{Command: "ls", Given: "--shell fish"},
		Passes: Example{Command: "ls", Given: "--shell zsh"},
	},
}
