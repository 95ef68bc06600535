package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// codeTools search, count and check source code. ag and tokei skip files by rules
// of their own, so they are taken to open everything below their folders.
var codeTools = []*Command{
	{
		Name:    "ag",
		Summary: "search folders that hold no secret",
		Style:   Permuted,
		Flags: []Flag{
			{Names: "-i --ignore-case -s --case-sensitive -S --smart-case -w --word-regexp -Q --literal -F -v --invert-match"},
			{Names: "-c --count -l --files-with-matches -L --files-without-matches -o --only-matching --hidden -u --unrestricted"},
			{Names: "--column --group --nogroup --heading --noheading --numbers --nocolor --vimgrep --stats --version"},
			{Names: "--cc --cpp --css --go --html --java --js --json --markdown --php --python --ruby --rust --shell --ts --yaml"},
			{Names: "--csharp --kotlin --make --md --perl --py --sql --swift --toml --xml --list-file-types"},
			{Names: "-a --all-types -t --all-text -U --skip-vcs-ignores -n --norecurse -r --recurse -0 --null --print0 -H"},
			{Names: "--break --nobreak --filename --nofilename --nonumbers --color --silent --stats-only --fixed-strings"},
			{Names: "--after --before --context", Value: Number, Arity: Attached, Role: valueJoined},
			{Names: "-g", Value: Text, Role: GivesFirstOperand},
			{Names: "-A -B -C", Value: Number, Arity: IfPresent},
			{Names: "-m --max-count --depth", Value: Number},
			{Names: "-G --file-search-regex --ignore --ignore-dir", Value: Text},
		},
		Forbidden: []Forbidden{{Names: "--pager", Code: reason.FlagRuns, Does: "run a program on its output"}},
		Operands:  []Kind{Text},
		Rest:      Tree,
		Helpers:   []string{"sh", "git"}, // to ask for core.excludesFile
		Check:     checkAg,
		Behavior:  program.Behavior{Model: program.UsesGit, Does: program.SomeForms | program.ReadsSettings},
	},
	{
		Name:    "tokei",
		Summary: "count the lines of code in folders that hold no secret",
		Style:   Permuted,
		Flags: []Flag{
			{Names: "-f --files -C --compact --hidden --no-ignore --no-ignore-vcs --no-ignore-dot --no-ignore-parent -l --languages -V --version"},
			{Names: "-s --sort -r --rsort -o --output -e --exclude -t --type --types -n --num-format -c --columns", Value: Text},
		},
		Rest:  Tree,
		Check: supplyWorkingFolder,
	},
	{
		Name:    "shellcheck",
		Summary: "check shell scripts, without following what they source",
		Style:   Permuted,
		Flags: []Flag{
			{Names: "-f --format -s --shell -S --severity -e --exclude -i --include -o --enable -W --wiki-link-count", Value: Source},
			{Names: "-C --color", Value: Source, Arity: Attached},
			{Names: "-a --check-sourced --norc --list-optional -V --version"},
		},
		Forbidden: []Forbidden{{Names: "-x --external-sources", Code: reason.FlagReads, Does: "open the files that a script sources"}},
		Rest:      File,
		Env:       []string{"SHELLCHECK_OPTS", "GHCRTS"},
		Check:     checkNoRuntimeFlags,
		Behavior:  program.Behavior{Does: program.SomeForms, Inspect: program.ShellcheckRC},
	},
	{
		Name:    "shfmt",
		Summary: "print shell scripts formatted, or how they differ from that",
		Style:   Leading,
		Flags: []Flag{
			{Names: "-d --diff -l -s --simplify -bn -ci -sr -fn -kp -mn -p -f --version"},
			{Names: "--list --posix --minify --binary-next-line --case-indent --space-redirects --func-next-line --to-json -tojson"},
			{Names: "-i --indent", Value: Number},
			{Names: "-ln --language-dialect", Value: Text},
		},
		Forbidden: []Forbidden{{Names: "-w --write", Code: reason.FlagWrites, Does: "rewrite its files", Hint: dropToPrint}},
		Rest:      Tree,
		Check:     checkUnbundled,
		Behavior:  program.Behavior{Does: program.SomeForms},
	},
}

// checkAg requires plain counts, since ag takes any other word after -C for its pattern.
func checkAg(call *Call) []reason.Finding {
	for _, use := range call.Flags {
		if value := use.Value; use.Role == valueJoined && value.Kind == None || value.Kind == Number && (value.Unknown || !text.ConsistsOf(value.Text, text.Digits) || len(value.Text) > len("9999")) {
			return ask(valueDisputed(call, use, "give it a small number"))
		}
	}
	return supplyWorkingFolder(call)
}

func supplyWorkingFolder(call *Call) []reason.Finding {
	supplyOperand(call, ".", Tree)
	return nil
}

// checkNoRuntimeFlags refuses +RTS, after which a Haskell program takes flags that write.
func checkNoRuntimeFlags(call *Call) []reason.Finding {
	for _, value := range call.Values() {
		if value.Text == "+RTS" {
			return ask(reason.UnknownFlag.At(value.Span, "+RTS begins flags for the runtime of %s", call.Name))
		}
	}
	return nil
}
