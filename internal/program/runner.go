package program

// A Runner is how a program that builds or tests a project reads its arguments, as far as that
// bears on a task. Lists are separated by spaces; in a list of phrases, by commas.
type Runner struct {
	Names string // those of the entry's programs that it describes; empty for all
	Style FlagStyle
	Flags []RunnerFlag

	// Operands says what the operands are, where no phrase below says otherwise.
	Operands Operand
	// Same maps a first operand to the words that it is short for: "t=run test".
	Same string
	// Takes are the subcommands whose operands are files and the like, and Filters those whose operands are text.
	Takes, Filters string
	// Runs are the subcommands after which comes the name of a script, or a file or package to run.
	Runs string
	// Starts are the subcommands after which comes another program, and Fetches those that would download it.
	// The word "." stands for the runner with no subcommand.
	Starts, Fetches string
	// Builtins are all its subcommands, if any other first operand is the name of a script.
	Builtins string

	// Manifest is the file that it seeks upwards, and in whose folder it then works.
	Manifest string
	// Workspace is the file that marks the top of a workspace, whose packages a flag may choose.
	Workspace string
	// Modules is the folder in which a program that it starts must be installed, since it would look elsewhere otherwise.
	Modules string
	// Installable says that a project may well have its own copy, among its dependencies.
	Installable bool
}

// A FlagStyle holds the ways in which a runner's flags may be spelt.
type FlagStyle uint8

// The styles.
const (
	Bundles     FlagStyle = 1 << iota // -sf FILE is -s -f FILE, and a value may be joined to its letter
	Abbreviates                       // a long flag may be cut short
	Colons                            // -p:VALUE and /p:VALUE
	Permutes                          // it also takes flags that stand after the program that it starts
)

// An Operand is the meaning of a runner's operands.
type Operand uint8

// The meanings.
const (
	Files      Operand = iota // files, or other arguments for the project's code
	Subcommand                // the first is one; the others are goals, unless it is listed
	Goals                     // each is something further to do
	ScriptFile                // the first is a file of code, which gets the others
)

// A RunnerFlag is some flags that mean the same to a task. A long name may have a *, and
// its case and dashes do not count.
type RunnerFlag struct {
	Names string
	Use   FlagUse
	// Only lists patterns, one of which each part of the value must match. With any other part the flag Swaps.
	Only string
}

// A FlagUse is what a flag, or its value, means to a task.
type FlagUse uint8

// The uses. From Valued on, the flag takes a value.
const (
	Switch  FlagUse = iota // it is an ordinary flag
	Quiet                  // it leaves the task the same, so it may stand among its words
	Jobs                   // the same, and a number may follow
	Mode                   // with it an interpreter checks or tests files, and needs no script
	Members                // it runs the task in every package of the workspace
	Replace                // it Swaps, and has no value

	Valued   // an ordinary argument
	Filter   // text, such as a pattern of tests' names
	Extra    // it is Quiet, and names further dependencies that the project declares
	Folder   // the folder to work in
	Member   // the packages of the workspace to work in
	Swaps    // another program, file of rules or goal
	Config   // a file of settings, which has to be committed
	Loads    // a name, or else a file of code or settings, which has to be committed
	Product  // a file or folder that is replaced
	Property // NAME=value
	Module   // a program, which gets the remaining arguments
)
