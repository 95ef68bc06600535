package reason

// Codes of `rocheck lint`. They are about an agent's permission rules or a policy, and never a verdict's.
const (
	RuleRunsCode    Code = "rule-runs-code"
	RuleDestroys    Code = "rule-destroys"
	RuleSends       Code = "rule-sends"
	RuleCredential  Code = "rule-credential" //nolint:gosec // the name of a code
	RuleUnreadable  Code = "rule-unreadable"
	RuleAccepted    Code = "rule-accepted"
	RuleNarrowed    Code = "rule-narrowed"
	RuleCovered     Code = "rule-covered"
	RuleTask        Code = "rule-task"
	RuleDuplicate   Code = "rule-duplicate"
	RuleShadowed    Code = "rule-shadowed"
	RuleFragment    Code = "rule-fragment"
	RulePolicyEntry Code = "rule-policy-entry"
)

const (
	lintError = "An error of `rocheck lint`. "
	lintNote  = "A note of `rocheck lint`. "
	witnessed = " The finding gives one such command. Narrow the rule, or accept it in your policy with `[[accept]]` and a reason."
)

var ruleCodes = []Info{
	{
		Code:  RuleRunsCode,
		Title: "An agent's rule lets it run any code",
		Explanation: lintError + "The rule allows a command that runs a program or code of the agent's choosing, " +
			"so it amounts to allowing everything." + witnessed,
		Effect: Runs,
		Asks:   Example{Given: "the agent's settings allow Bash(python:*)"},
	},
	{
		Code:  RuleDestroys,
		Title: "An agent's rule allows a command that cannot be undone",
		Explanation: lintError + "The rule allows a command that the guard's class `irreversible` would prompt for: " +
			"it discards unsaved work, destroys data or publishes something." + witnessed,
		Effect: Writes,
		Asks:   Example{Given: "the agent's settings allow Bash(git checkout:*)"},
	},
	{
		Code:        RuleSends,
		Title:       "An agent's rule lets it send data away",
		Explanation: lintError + "The rule allows a command that sends content to another machine, or changes something there." + witnessed,
		Effect:      Network,
		Asks:        Example{Given: "the agent's settings allow Bash(curl:*)"},
	},
	{
		Code:  RuleCredential,
		Title: "An agent's rule holds a credential",
		Explanation: lintError + "An agent saves a whole command as a rule when you tell it not to prompt again, with any password or token in it. " +
			"rocheck prints *** in its place. Remove the rule, and change the credential if the file was ever shared.",
		Effect: Secret,
		Asks:   Example{Given: "the agent's settings allow Bash(PGPASSWORD=hunter2 psql)"},
	},
	{
		Code:  RuleUnreadable,
		Title: "A file of an agent's rules cannot be loaded",
		Explanation: lintError + "The file is malformed, or has something that its agent does not accept, such as a comment in Claude " +
			"Code's settings. The agent then ignores all of the file's rules, even the deny rules. The message names " +
			"the cause.",
		Effect: Unproved,
		Asks:   Example{Given: "Claude Code's settings have a trailing comma"},
	},
	{
		Code:        RuleAccepted,
		Title:       "A policy accepts an agent's rule",
		Explanation: lintNote + "The rule would be an error, but an `[[accept]]` entry in a policy names it. The finding gives that entry's reason.",
		Effect:      Unproved,
		Asks:        Example{Given: "the agent's settings allow Bash(node:*), and your policy accepts that"},
	},
	{
		Code:  RuleNarrowed,
		Title: "An agent's rule is safer than it looks",
		Explanation: lintNote + "The rule's text allows a harmful command, but the agent prompts for that command all the same. " +
			"Another version of the agent may not.",
		Effect: Unproved,
		Asks:   Example{Given: "the agent's settings allow Bash(eval:*)"},
	},
	{
		Code:  RuleCovered,
		Title: "rocheck can replace an agent's rule with a narrower check",
		Explanation: lintNote + "rocheck can approve the safe uses of this command by itself, as proved reads or with a pack or a grant, " +
			"and it checks the files and flags each time. Once your policy has what the hint names, `rocheck lint " +
			"--fix` removes the rule.",
		Effect: NoEffect,
		Asks:   Example{Given: "the agent's settings allow Bash(ls:*)"},
	},
	{
		Code:  RuleTask,
		Title: "An agent's rule could be a task",
		Explanation: lintNote + "The rule runs the project's own code. If you list the command under `tasks` in a policy, it still passes, " +
			"except with an argument that swaps in another program or leaves the project. `rocheck lint --fix` then " +
			"removes the rule.",
		Effect: Runs,
		Asks:   Example{Given: "the agent's settings allow Bash(go test:*)"},
	},
	{
		Code:  RuleDuplicate,
		Title: "An agent's rule is there twice",
		Explanation: lintNote + "Another rule says the same, perhaps in another spelling. If both are allow rules, `rocheck lint --fix` " +
			"removes the later one.",
		Effect: NoEffect,
		Asks:   Example{Given: "the agent's settings allow Bash(make test:*) and Bash(make test *)"},
	},
	{
		Code:  RuleShadowed,
		Title: "Another rule makes an agent's rule redundant",
		Explanation: lintNote + "Every command that the rule matches is already allowed by a wider rule, or stopped by a rule that takes " +
			"precedence. `rocheck lint --fix` removes it, unless the wider rule should itself be removed.",
		Effect: NoEffect,
		Asks:   Example{Given: "the agent's settings allow Bash(go test:*) and Bash(go test ./...)"},
	},
	{
		Code:  RuleFragment,
		Title: "An agent's rule is only a piece of a command",
		Explanation: lintNote + "Agents sometimes save a piece of a loop or a here-document as a rule. No command matches such a rule, and " +
			"`rocheck lint --fix` removes it.",
		Effect: NoEffect,
		Asks:   Example{Given: "the agent's settings allow Bash(done)"},
	},
	{
		Code:  RulePolicyEntry,
		Title: "An entry of a policy does nothing",
		Explanation: lintNote + "The entry is listed twice, can match nothing, or accepts a rule that no longer needs accepting. Correct " +
			"it or remove it.",
		Effect: NoEffect,
		Asks:   Example{Given: `your policy has ask = ["git log", "git log"]`},
	},
}
