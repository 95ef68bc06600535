package reason

// Codes about programs, their flags and their operands.
const (
	UnknownProgram    Code = "unknown-program"
	UnknownSubcommand Code = "unknown-subcommand"
	UnknownFlag       Code = "unknown-flag"
	BadArgument       Code = "bad-argument"
	CommandWrites     Code = "command-writes"
	CommandRuns       Code = "command-runs"
	CommandNetwork    Code = "command-network"
	CommandReveals    Code = "command-reveals"
	FlagWrites        Code = "flag-writes"
	FlagRuns          Code = "flag-runs"
	FlagNetwork       Code = "flag-network"
	FlagReads         Code = "flag-reads"
	FlagReveals       Code = "flag-reveals"
	OperandWrites     Code = "operand-writes"
	ProgramPath       Code = "program-path"
	ShadowedProgram   Code = "shadowed-program"
	ToolEnvironment   Code = "tool-environment"
	PackOff           Code = "pack-off"
)

var commandCodes = []Info{
	{
		Code:        UnknownProgram,
		Title:       "The program, or this use of it, is not in the table",
		Explanation: "Only programs whose flags rocheck knows can pass. `rocheck list` shows them, and a [[command]] entry in a policy adds one.",
		Effect:      Unproved,
		Asks:        Example{Command: "myco status"},
		Passes:      Example{Command: "ls"},
	},
	{
		Code:        UnknownSubcommand,
		Title:       "The subcommand is not in the table",
		Explanation: "Each subcommand has its own entry. One without an entry may be an alias or a plugin, and so do anything.",
		Effect:      Unproved,
		Asks:        Example{Command: "git lg"},
		Passes:      Example{Command: "git log"},
	},
	{
		Code:  UnknownFlag,
		Title: "The flag is not in the table",
		Explanation: "Only listed spellings pass. An abbreviation never does, since what it stands for changes between versions. " +
			"`rocheck list PROGRAM` shows the accepted flags.",
		Effect: Unproved,
		Asks:   Example{Command: "sort --rev data.csv"},
		Passes: Example{Command: "sort --reverse data.csv"},
	},
	{
		Code:        BadArgument,
		Title:       "An argument does not have the form that the table expects",
		Explanation: "A value is missing or malformed, or there is an operand too many, so rocheck cannot tell how the program will read the line.",
		Effect:      Unproved,
		Asks:        Example{Command: "printf %d many"},
		Passes:      Example{Command: "printf %d 3"},
	},
	{
		Code:        CommandWrites,
		Title:       "The command changes files or other state",
		Explanation: "Creating, changing or deleting is what this program or subcommand is for.",
		Effect:      Writes,
		Asks:        Example{Command: "rm data.csv"},
		Passes:      Example{Command: "ls data.csv"},
	},
	{
		Code:  CommandRuns,
		Title: "The command runs code",
		Explanation: "No interpreter, build tool or package manager passes by default, not even with --version: " +
			"many load the project's configuration or download a toolchain first. The versions pack has those that do not.",
		Effect: Runs,
		Asks:   Example{Command: "go version"},
		Passes: Example{Command: "cat go.mod"},
	},
	{
		Code:        CommandNetwork,
		Title:       "The command uses the network",
		Explanation: "Even a request that only fetches can carry what the agent has read to another machine.",
		Effect:      Network,
		Asks:        Example{Command: "curl https://example.com"},
		Passes:      Example{Command: "cat README.md"},
	},
	{
		Code:        CommandReveals,
		Title:       "The command prints the environment or a credential",
		Explanation: "What a command prints goes into the agent's transcript, and from there to its model.",
		Effect:      Secret,
		Asks:        Example{Command: "env"},
		Passes:      Example{Command: "env LC_ALL=C ls"},
	},
	{
		Code:        FlagWrites,
		Title:       "A flag makes the program write",
		Explanation: "The program only reads in its usual forms, but with this flag it creates, changes or deletes something.",
		Effect:      Writes,
		Asks:        Example{Command: "sort -o sorted.csv data.csv"},
		Passes:      Example{Command: "sort data.csv"},
	},
	{
		Code:        FlagRuns,
		Title:       "A flag makes the program run another",
		Explanation: "With this flag the program starts a command, or loads code, that rocheck has not judged.",
		Effect:      Runs,
		Asks:        Example{Command: "rg --pre=./unpack TODO src"},
		Passes:      Example{Command: "rg TODO src"},
	},
	{
		Code:        FlagNetwork,
		Title:       "A flag makes the program use the network",
		Explanation: "With this flag the program contacts another machine, or sends it more than a request to read.",
		Effect:      Network,
		Asks:        Example{Command: "gh api -f title=x repos/o/r/issues", Given: `packs = ["gh"]`},
		Passes:      Example{Command: "gh api repos/o/r/issues", Given: `packs = ["gh"]`},
	},
	{
		Code:        FlagReads,
		Title:       "A flag makes the program read files that the line does not name",
		Explanation: "The flag takes names from a file, or moves the program to another folder, so what it opens cannot be checked.",
		Effect:      Outside,
		Asks:        Example{Command: "sort --files0-from=list"},
		Passes:      Example{Command: "sort data.csv"},
	},
	{
		Code:        FlagReveals,
		Title:       "A flag makes the program print a secret",
		Explanation: "With this flag the program shows a token, or the environment of a process.",
		Effect:      Secret,
		Asks:        Example{Command: "gh auth status --show-token", Given: `packs = ["gh"]`},
		Passes:      Example{Command: "gh pr list", Given: `packs = ["gh"]`},
	},
	{
		Code:        OperandWrites,
		Title:       "An operand makes the program write",
		Explanation: "Some programs take a further operand as the file to write, or as the name of something to create.",
		Effect:      Writes,
		Asks:        Example{Command: "uniq data.csv out.csv"},
		Passes:      Example{Command: "uniq data.csv"},
	},
	{
		Code:        ProgramPath,
		Title:       "The program is given by a path",
		Explanation: "A file's name says nothing about what it does. Only a bare name, or a path into a system bin folder, is judged by the table.",
		Effect:      Runs,
		Asks:        Example{Command: "./cat README.md"},
		Passes:      Example{Command: "/bin/cat README.md"},
	},
	{
		Code:        ShadowedProgram,
		Title:       "Something else would run under the program's name",
		Explanation: "PATH finds the name inside the project, where an agent can write, or an exported shell function has that name.",
		Effect:      Runs,
		Hazard:      true,
		Asks:        Example{Command: "wc -l README.md", Given: "PATH starts with the project's bin folder, which holds a wc"},
		Passes:      Example{Command: "/usr/bin/wc -l README.md"},
	},
	{
		Code:  ToolEnvironment,
		Title: "An inherited variable changes what the program does",
		Explanation: "Variables such as CDPATH, RIPGREP_CONFIG_PATH and POSIXLY_CORRECT add flags or change how arguments are read, " +
			"so the line no longer says what will happen.",
		Effect: Unproved,
		Hazard: true,
		Asks:   Example{Command: "cd src && ls", Given: "CDPATH is set"},
		Passes: Example{Command: "cd ./src && ls", Given: "CDPATH is set"},
	},
	{
		Code:        PackOff,
		Title:       "The program belongs to a pack that is off",
		Explanation: "A pack widens what allow means, to the network or to the rest of the machine, so your policy has to turn it on.",
		Effect:      Unproved,
		Asks:        Example{Command: "gh pr list"},
		Passes:      Example{Command: "gh pr list", Given: `packs = ["gh"]`},
	},
}
