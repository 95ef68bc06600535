package reason

// Codes about the programs given to sed, awk and jq.
const (
	ScriptWrites   Code = "script-writes"
	ScriptRuns     Code = "script-runs"
	ScriptReads    Code = "script-reads"
	ScriptReveals  Code = "script-reveals"
	ScriptFile     Code = "script-file"
	ScriptUnproved Code = "script-unproved"
)

var scriptCodes = []Info{
	{
		Code:        ScriptWrites,
		Title:       "A script writes a file",
		Explanation: "sed's w command and awk's print with > create or overwrite the file that they name.",
		Effect:      Writes,
		Asks:        Example{Command: "sed -n '1w first.csv' data.csv"},
		Passes:      Example{Command: "sed -n 1p data.csv"},
	},
	{
		Code:        ScriptRuns,
		Title:       "A script runs a command",
		Explanation: "In sed, the e command hands text to a shell. So do system() and pipes in awk. In gawk, @ loads code or calls a function by name.",
		Effect:      Runs,
		Asks:        Example{Command: `awk '{ print | "sort" }' data.csv`},
		Passes:      Example{Command: "awk '{ print }' data.csv | sort"},
	},
	{
		Code:  ScriptReads,
		Title: "A script opens files of its own choice",
		Explanation: "rocheck checks only the files that are given as arguments. A script can open others: with sed's r command, with " +
			"awk's getline < or ARGV, or with jq's modules.",
		Effect: Outside,
		Asks:   Example{Command: "sed '$r go.mod' data.csv"},
		Passes: Example{Command: "sed -n p data.csv go.mod"},
	},
	{
		Code:        ScriptReveals,
		Title:       "A script reads the environment",
		Explanation: "awk's ENVIRON and jq's env and $ENV hold every inherited variable, tokens included.",
		Effect:      Secret,
		Asks:        Example{Command: "jq -n env.HOME"},
		Passes:      Example{Command: `jq -n --arg home "$HOME" '$home'`},
	},
	{
		Code:        ScriptFile,
		Title:       "The script comes from a file",
		Explanation: "rocheck judges a script only if it is written in the command. A script in a file could change before it runs.",
		Effect:      Unproved,
		Asks:        Example{Command: "awk -f report.awk data.csv"},
		Passes:      Example{Command: "awk '{ print $1 }' data.csv"},
	},
	{
		Code:  ScriptUnproved,
		Title: "rocheck cannot prove that a script only prints",
		Explanation: "A sed, awk or jq script passes only if rocheck knows everything that it uses, and all common versions of the tool " +
			"read it the same way. This one is malformed, calls an unknown function, or has text that one version runs as code " +
			"and another takes for data.",
		Effect: Unproved,
		Asks:   Example{Command: "sed 's/[[:alpha:]/]/x/' data.csv"},
		Passes: Example{Command: "sed 's|[[:alpha:]/]|x|' data.csv"},
	},
}
