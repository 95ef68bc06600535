package reason

// Codes about the command as a whole.
const (
	ReadOnly      Code = "read-only"
	TooLong       Code = "too-long"
	TooComplex    Code = "too-complex"
	StrictProfile Code = "strict-profile"
	InternalError Code = "internal-error"
)

var verdictCodes = []Info{
	{
		Code:  ReadOnly,
		Title: "The command only reads inside the project",
		Explanation: "This is the code of every command whose verdict is allow. Under bash and under zsh, the command writes nothing, " +
			"runs only programs in rocheck's table, uses no network, and reads neither a secret nor anything outside the " +
			"project.",
		Effect: NoEffect,
		Passes: Example{Command: "grep -rn TODO src | head"},
	},
	{
		Code:  TooLong,
		Title: "The command is longer than 4 KiB",
		Explanation: "rocheck does not try to prove that a longer command only reads, and it never approves one by its beginning alone. " +
			"The guard still checks a command of up to 64 KiB. Split the command into shorter ones.",
		Effect: Unproved,
		Asks:   Example{Command: "cat go.mod go.mod ...", Given: "4,097 bytes in all"},
		Passes: Example{Command: "cat go.mod"},
	},
	{
		Code:  TooComplex,
		Title: "Judging the command would take too much work",
		Explanation: "rocheck limits the depth of nesting, the size of a brace expansion, the rounds of a loop and the time for one " +
			"verdict, so that the hook answers quickly whatever it is sent. This command exceeds one of those limits.",
		Effect: Unproved,
		Asks:   Example{Command: "echo {1..100000}"},
		Passes: Example{Command: "echo {1..10}"},
	},
	{
		Code:  StrictProfile,
		Title: "The strict profile accepts only one plain command",
		Explanation: "Under --profile strict, a command must be a program followed by plain words. It may have no quote, backslash, glob, " +
			"expansion, redirection, assignment or second command. A path may not be absolute, start with ~ or climb out with " +
			"`..`.",
		Effect: Unproved,
		Asks:   Example{Command: "ls | head", Given: "--profile strict"},
		Passes: Example{Command: "ls -la src", Given: "--profile strict"},
	},
	{
		Code:  InternalError,
		Title: "rocheck failed while judging",
		Explanation: "Something went wrong inside rocheck, so it does not approve the command. Please report this, with the command and " +
			"the message.",
		Effect: Unproved,
		Asks:   Example{Given: "a fault in rocheck"},
		Passes: Example{Command: "ls"},
	},
}
