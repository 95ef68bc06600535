package allowlist

import (
	"github.com/rocheck/rocheck/internal/awk"
	"github.com/rocheck/rocheck/internal/jq"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/sed"
	"github.com/rocheck/rocheck/reason"
)

const inlineTheScript = "put the script on the line"

// scriptTools take a script, which passes if it provably only prints.
var scriptTools = []*Command{
	{
		Name:    "sed gsed",
		Summary: "select and edit lines, with a script that only prints",
		// -l is left out: it takes a value in GNU sed only.
		Flags: []Flag{
			{Names: "-e --expression", Value: Source, Role: GivesFirstOperand},
			{Names: "-n --quiet --silent -E -r --regexp-extended"},
			{Names: "-s --separate -z --null-data -u --unbuffered --posix --sandbox --debug"},
			{Names: "--line-length", Value: Number},
			{Names: "--help --version"},
		},
		Forbidden: []Forbidden{
			{Names: "-i -I --in-place", Code: reason.FlagWrites, Does: "rewrite its files", Hint: dropToPrint},
			{Names: "-f --file", Code: reason.ScriptFile, Does: "run a script from a file", Hint: inlineTheScript},
		},
		Operands: []Kind{Source},
		Rest:     File,
		Check:    checkSed,
		Behavior: program.Behavior{Input: program.WithoutFile, Output: program.LineRange, OutputWith: "-n"},
	},
	{
		Name:    "awk gawk mawk nawk",
		Summary: "scan fields, with a program that only prints",
		Style:   Leading,
		// BWK awk skips a flag that it does not know, and so would run that flag's value.
		// Its older versions take --help for --, and would run the flag after it.
		Flags: []Flag{
			{Names: "-F -v", Value: Text},
			{Names: "--field-separator", Value: Text, Arity: Attached, Role: valueJoined},
			{Names: "--version"},
		},
		Forbidden: []Forbidden{
			{Names: "-f --file -E --exec", Code: reason.ScriptFile, Does: "run a program from a file", Hint: inlineTheScript},
			{Names: "-i --include -l --load", Code: reason.FlagRuns, Does: "load a library, such as the one that edits in place"},
			{Names: "-D --debug", Code: reason.FlagRuns, Does: "take debugger commands"},
			{Names: "-o --pretty-print -p --profile -d --dump-variables", Code: reason.FlagWrites, Does: "write a report"},
		},
		Operands: []Kind{Source},
		Rest:     File,
		Env:      []string{"GAWK_PERSIST_FILE"},
		Check:    checkAwk,
		Behavior: program.Behavior{Misuses: awkMisuses, Model: program.Awk, Forms: forms{{Words: "-i|--include=inplace*", Edits: true}}, Input: program.WithoutFile},
	},
	{
		Name:    "jq gojq",
		Summary: "query JSON, with a filter that sees only its input",
		Style:   Permuted,
		Flags: []Flag{
			{Names: "-n --null-input -R --raw-input -s --slurp --stream --stream-errors --seq"},
			{Names: "-r --raw-output --raw-output0 -j --join-output -a --ascii-output"},
			{Names: "-c --compact-output --tab -S --sort-keys -C --color-output -M --monochrome-output"},
			{Names: "-e --exit-status --unbuffered"},
			{Names: "--indent", Value: Number},
			{Names: "--arg --argjson", Value: Text, Second: Text},
			{Names: "--slurpfile --rawfile", Value: Text, Second: File},
			{Names: "--args --jsonargs"}, // the operands after these are still checked as files
			{Names: "-h --help -V --version"},
		},
		Forbidden: []Forbidden{
			{Names: "-f --from-file --run-tests", Code: reason.ScriptFile, Does: "run filters from a file", Hint: inlineTheScript},
			{Names: "-L --library-path", Code: reason.FlagReads, Does: "look for modules in a folder"},
		},
		Operands: []Kind{Source},
		Rest:     File,
		Check:    checkJq,
		Behavior: program.Behavior{Input: program.WithoutFile},
	},
}

func checkSed(call *Call) []reason.Finding { return checkSources(call, sed.Check) }
func checkAwk(call *Call) []reason.Finding {
	for _, use := range call.Uses(valueJoined) {
		if use.Value.Text == "" {
			return ask(reason.UnknownFlag.At(use.Span, "%s of %s passes only with its value after =", use.Name, call.Name))
		}
	}
	return checkSources(call, awk.Check)
}
func checkJq(call *Call) []reason.Finding { return checkSources(call, jq.Check) }

func checkSources(call *Call, check func(string, reason.Span) []reason.Finding) []reason.Finding {
	var findings []reason.Finding
	for _, value := range call.Values() {
		if value.Kind == Source {
			findings = append(findings, check(value.Text, value.Span)...)
		}
	}
	return findings
}
