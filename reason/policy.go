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
		Title: "The command is on a policy's ask list",
		Explanation: "The command is on a policy's `ask` list. rocheck never approves a line that has such a command anywhere in it, and " +
			"leaves it to the agent.",
		Effect: Unproved,
		Asks:   Example{Command: "git log --oneline", Given: `ask = ["git log"]`},
		Passes: Example{Command: "git status", Given: `ask = ["git log"]`},
	},
	{
		Code:  PolicyDeny,
		Title: "A policy denies the command",
		Explanation: "The command matches a `[[deny]]` entry in one of the policies, so the hook refuses it " +
			"and gives the agent the entry's message. Flags match by their meaning, so an entry with `--force` also matches `-f`.",
		Effect: Unproved,
		Asks:   Example{Command: "git log -p", Given: `[[deny]] has command = "git log --patch"`},
		Passes: Example{Command: "git log --oneline", Given: `[[deny]] has command = "git log --patch"`},
	},
	{
		Code:  PolicyUntrusted,
		Title: "The project's policy would allow more, but is not trusted",
		Explanation: "An agent can write a project's .rocheck.toml. So what that file allows counts only after you run `rocheck trust`, " +
			"and only until the file changes. This finding is added to those of a command that did not pass. It is never the " +
			"only reason.",
		Effect: Unproved,
		Asks:   Example{Given: "a command asks, and .rocheck.toml is new or has changed"},
		Passes: Example{Command: "ls"},
	},
	{
		Code:  PolicyBroken,
		Title: "A policy file has a fault",
		Explanation: "While a policy file cannot be loaded, rocheck allows nothing, since it does not know what the file was meant to " +
			"forbid. The message names the file and the line. `rocheck check` exits with 2. `rocheck check --batch` gives this " +
			"code for the command, and goes on to the next.",
		Effect: Unproved,
		Asks:   Example{Given: "any line of a batch, while .rocheck.toml has an unknown key"},
		Passes: Example{Command: "ls"},
	},
	{
		Code:  BadInput,
		Title: "A line of a batch holds no command",
		Explanation: "Each line given to `rocheck check --batch` must be a JSON object with a string named `command`. Any other line gets " +
			"this code, so that there is still one answer for each line.",
		Effect: Unproved,
		Asks:   Example{Given: `the line {"cmd": "ls"}`},
		Passes: Example{Command: "ls", Given: `the line {"command": "ls"}`},
	},
}
