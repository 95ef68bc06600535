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
		Code:  UnknownProgram,
		Title: "The program, or this use of it, is not in the table",
		Explanation: "rocheck has a built-in table of programs and their flags, and can prove only those to be reads. `rocheck list` " +
			"shows them. To add one of your own, describe it with a [[command]] entry in a policy.",
		Effect: Unproved,
		Asks:   Example{Command: "myco status"},
		Passes: Example{Command: "ls"},
	},
	{
		Code:  UnknownSubcommand,
		Title: "The subcommand is not in the table",
		Explanation: "rocheck knows this program, but not this subcommand. An unknown subcommand may be an alias or a plugin, so it could " +
			"do anything.",
		Effect: Unproved,
		Asks:   Example{Command: "git lg"},
		Passes: Example{Command: "git log"},
	},
	{
		Code:  UnknownFlag,
		Title: "The flag is not in the table",
		Explanation: "A flag passes only in the spellings that rocheck lists. An abbreviation never passes, since what it stands for can " +
			"change between versions of the program. `rocheck list PROGRAM` shows the accepted flags.",
		Effect: Unproved,
		Asks:   Example{Command: "sort --rev data.csv"},
		Passes: Example{Command: "sort --reverse data.csv"},
	},
	{
		Code:  BadArgument,
		Title: "An argument does not have the form that the table expects",
		Explanation: "A value is missing or malformed, or the command has too many arguments. So rocheck cannot tell how the program will " +
			"read them.",
		Effect: Unproved,
		Asks:   Example{Command: "printf %d many"},
		Passes: Example{Command: "printf %d 3"},
	},
	{
		Code:  CommandWrites,
		Title: "The command changes files or other state",
		Explanation: "The purpose of this program or subcommand is to create, change or delete something. A grant in your policy can let " +
			"ordinary edits and local git work pass.",
		Effect: Writes,
		Asks:   Example{Command: "rm data.csv"},
		Passes: Example{Command: "ls data.csv"},
	},
	{
		Code:  CommandRuns,
		Title: "The command runs code",
		Explanation: "Interpreters, build tools and package managers run code that rocheck cannot see. Even with --version, many of them " +
			"first load the project's configuration or download a toolchain. For tools that do neither, the versions pack " +
			"allows printing the version. To let a command such as your tests pass, list it under `tasks` in your policy.",
		Effect: Runs,
		Asks:   Example{Command: "go version"},
		Passes: Example{Command: "cat go.mod"},
	},
	{
		Code:  CommandNetwork,
		Title: "The command uses the network",
		Explanation: "The command would contact another machine. Even a request that only fetches something can carry what the agent has " +
			"read, in its address or its headers.",
		Effect: Network,
		Asks:   Example{Command: "curl https://example.com"},
		Passes: Example{Command: "cat README.md"},
	},
	{
		Code:  CommandReveals,
		Title: "The command prints the environment or a credential",
		Explanation: "Whatever a command prints goes into the agent's transcript, and from there to its model. This command would print " +
			"environment variables or a credential.",
		Effect: Secret,
		Asks:   Example{Command: "env"},
		Passes: Example{Command: "env LC_ALL=C ls"},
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
		Code:  FlagReads,
		Title: "A flag makes the program read files that the line does not name",
		Explanation: "The flag makes the program take file names from a file, or work in another folder. So rocheck cannot check which " +
			"files it would open.",
		Effect: Outside,
		Asks:   Example{Command: "sort --files0-from=list"},
		Passes: Example{Command: "sort data.csv"},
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
		Title:       "An extra argument makes the program write",
		Explanation: "Some programs take an extra argument as the file to write, or as the name of something to create.",
		Effect:      Writes,
		Asks:        Example{Command: "uniq data.csv out.csv"},
		Passes:      Example{Command: "uniq data.csv"},
	},
	{
		Code:  ProgramPath,
		Title: "The program is given by a path",
		Explanation: "A file named cat could contain any program. So rocheck recognises a program only by its bare name, or by a path " +
			"into a system folder such as /usr/bin.",
		Effect: Runs,
		Asks:   Example{Command: "./cat README.md"},
		Passes: Example{Command: "/bin/cat README.md"},
	},
	{
		Code:  ShadowedProgram,
		Title: "Something else would run under the program's name",
		Explanation: "The name would not start the program that rocheck knows. Either PATH finds it inside the project, where an agent " +
			"can write, or an exported shell function has that name.",
		Effect: Runs,
		Hazard: true,
		Asks:   Example{Command: "wc -l README.md", Given: "PATH starts with the project's bin folder, which holds a wc"},
		Passes: Example{Command: "/usr/bin/wc -l README.md"},
	},
	{
		Code:  ToolEnvironment,
		Title: "An inherited variable changes what the program does",
		Explanation: "Variables such as CDPATH, RIPGREP_CONFIG_PATH and POSIXLY_CORRECT add flags to a program, or change how it reads " +
			"its arguments. The command's text then no longer says what will happen.",
		Effect: Unproved,
		Hazard: true,
		Asks:   Example{Command: "cd src && ls", Given: "CDPATH is set"},
		Passes: Example{Command: "cd ./src && ls", Given: "CDPATH is set"},
	},
	{
		Code:  PackOff,
		Title: "The program belongs to a pack that is off",
		Explanation: "A pack is an optional set of further reads, which may use the network or look at the rest of the machine. Each is " +
			"off until you list it under `packs` in your policy.",
		Effect: Unproved,
		Asks:   Example{Command: "gh pr list"},
		Passes: Example{Command: "gh pr list", Given: `packs = ["gh"]`},
	},
}
