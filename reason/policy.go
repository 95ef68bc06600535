package reason

// Codes that come from a policy, or from the way the command reached rocheck.
const (
	PolicyAsk       Code = "policy-ask"
	PolicyDeny      Code = "policy-deny"
	PolicyUntrusted Code = "policy-untrusted"
	PolicyBroken    Code = "policy-broken"
	BadInput        Code = "bad-input"
)

var policyCodes = []Info{
	{
		Code:  PolicyAsk,
		Title: "A policy says to ask first",
		Explanation: "The command is on the `ask` list of your policy or of the project's. " +
			"That list beats every allow, wherever on the line the command stands.",
		Effect: Unproved,
		Asks:   Example{Command: "git log --oneline", Given: `ask = ["git log"]`},
		Passes: Example{Command: "git status", Given: `ask = ["git log"]`},
	},
	{
		Code:  PolicyDeny,
		Title: "A policy denies the command",
		Explanation: "The command matches a `[[deny]]` entry of your policy or of the project's, so the hook refuses it, " +
			"and gives the agent the entry's message. Flags match by their meaning: `-f` is `--force`.",
		Effect: Unproved,
		Asks:   Example{Command: "git log -p", Given: `[[deny]] has command = "git log --patch"`},
		Passes: Example{Command: "git log --oneline", Given: `[[deny]] has command = "git log --patch"`},
	},
	{
		Code:  PolicyUntrusted,
		Title: "The project's policy would allow more, but is not trusted",
		Explanation: "An agent can write .rocheck.toml, so what it loosens counts only after `rocheck trust`, and lapses when the " +
			"file changes. This finding follows the others of a command that asks. It never makes one ask.",
		Effect: Unproved,
		Asks:   Example{Given: "a command asks, and .rocheck.toml is new or has changed"},
		Passes: Example{Command: "ls"},
	},
	{
		Code:  PolicyBroken,
		Title: "A policy file has a fault",
		Explanation: "Nothing is allowed while a policy file that applies cannot be loaded, since what it meant to forbid is unknown. " +
			"The message names the file and the line. `rocheck check --batch` answers so, and goes on; `rocheck check` exits 2.",
		Effect: Unproved,
		Asks:   Example{Given: "any line of a batch, while .rocheck.toml has an unknown key"},
		Passes: Example{Command: "ls"},
	},
	{
		Code:  BadInput,
		Title: "The line of a batch holds no command",
		Explanation: "Each line given to `rocheck check --batch` is a JSON object with a string named `command`. " +
			"Any other line gets this verdict, so that the answers after it keep their places.",
		Effect: Unproved,
		Asks:   Example{Given: `the line {"cmd": "ls"}`},
		Passes: Example{Command: "ls", Given: `the line {"command": "ls"}`},
	},
}
