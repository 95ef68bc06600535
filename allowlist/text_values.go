package allowlist

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// The roles of date's flags.
const (
	keepsClock   Role = "keeps-clock"    // BSD's -j, which the others refuse
	readsAnyTime Role = "reads-any-time" // to BSD, its value is the format of a time to set
)

// valueTools work out what they print from their arguments.
var valueTools = []*Command{
	{
		Name:    "basename gbasename",
		Summary: "print the last part of a path, without looking at it",
		Flags: []Flag{
			{Names: "-s --suffix", Value: Text},
			{Names: "-a --multiple -z --zero"},
			{Names: "--help --version"},
		},
		Style:    Leading,
		Rest:     Text,
		Behavior: program.Behavior{Input: program.Ignores, Output: program.BaseName},
	},
	{
		Name:     "dirname gdirname",
		Summary:  "print all but the last part of a path, without looking at it",
		Flags:    []Flag{{Names: "-z --zero"}, {Names: "--help --version"}},
		Rest:     Text,
		Behavior: program.Behavior{Input: program.Ignores, Output: program.DirName},
	},
	{
		Name:    "seq gseq",
		Summary: "print a run of numbers",
		Style:   Leading,
		Flags: []Flag{
			{Names: "-f --format -s --separator", Value: Text},
			{Names: "-w --equal-width"},
			{Names: BareNumber}, // a negative start
			{Names: "--help --version"},
		},
		Rest:     Text,
		Behavior: program.Behavior{Output: program.Sequence},
	},
	{
		Name: "printenv", Summary: "print variables that are known to hold no secret", Style: Verbatim, Rest: Source, Check: checkPrintenv,
		Behavior: program.Behavior{Does: program.SomeForms, Input: program.Ignores},
	},
	{
		Name:    "expr",
		Summary: "evaluate an expression",
		Style:   Verbatim,
		Rest:    Text,
	},
	{
		Name:    "bc",
		Summary: "calculate, in a language that can only print",
		Flags:   []Flag{{Names: "-l --mathlib -q --quiet -s --standard -w --warn"}, {Names: "--help --version"}},
		Rest:    File,
		Env:     []string{"BC_ENV_ARGS"},
	},
	{
		Name:    "factor",
		Summary: "print prime factors",
		Flags:   []Flag{{Names: "--help --version"}},
		Rest:    Text,
	},
	{
		Name:    "numfmt gnumfmt",
		Summary: "convert numbers to and from units",
		Flags: []Flag{
			{Names: "--from --to --from-unit --to-unit --round --invalid", Value: Text},
			{Names: "--format --padding --suffix --field -d --delimiter", Value: Text},
			{Names: "--header", Value: Number, Arity: Attached},
			{Names: "--grouping -z --zero-terminated"},
			{Names: "--help --version"},
		},
		Rest: Text,
	},
	{
		Name:    "yes",
		Summary: "repeat a line",
		Flags:   []Flag{{Names: "--help --version"}},
		Rest:    Text,
	},
	{
		Name:    "sleep",
		Summary: "wait",
		Flags:   []Flag{{Names: "--help --version"}},
		Rest:    Number,
	},
	{
		Name:    "cal",
		Summary: "print a calendar",
		Flags:   []Flag{{Names: "-3 -y -j"}},
		Rest:    Text,
	},
	{
		Name:    "date gdate",
		Summary: "print a date",
		Flags: []Flag{
			{Names: "-u --utc --universal -R --rfc-email --debug"},
			{Names: "-I --iso-8601", Value: Text, Arity: Attached},
			{Names: "-d --date", Value: Text, date: true},
			{Names: "-v --rfc-3339", Value: Text},
			{Names: "-r --reference", Value: Path}, // to BSD, also seconds
			{Names: "-f --file", Value: File, Role: readsAnyTime},
			{Names: "-j", Role: keepsClock},
			{Names: "--help --version"},
		},
		Forbidden: []Forbidden{
			{Names: "-s --set", Code: reason.FlagWrites, Does: "set the clock"},
		},
		Rest:     Text,
		Check:    checkDate,
		Behavior: program.Behavior{Model: program.Dates, Input: program.Ignores, Output: program.PlainWords},
	},
}

// checkDate lets only one +FORMAT operand pass, since any other is a time to set.
func checkDate(call *Call) []reason.Finding {
	if call.Has(keepsClock) && len(call.Stray) == 0 {
		return nil
	}
	operands := call.Operands
	if call.Has(readsAnyTime) {
		operands = slices.Concat(operands, call.Stray)
	}
	for i, operand := range operands {
		if i > 0 || operand.Loose || !strings.HasPrefix(operand.Text, "+") {
			return ask(reason.OperandWrites.At(operand.Span, "date may take this operand for the time to set").
				WithHint("give one format, which starts with +, after the flags"))
		}
	}
	return nil
}

// checkPrintenv requires a name that is sure to be there, since with none it prints every variable.
func checkPrintenv(call *Call) []reason.Finding {
	if len(call.Operands) == 0 || call.Operands[0].Loose {
		return ask(reason.CommandReveals.At(call.Span, "printenv with no name would print the environment"))
	}
	return checkOperands(call, "a variable that holds no secret", program.IsPlainVariable)
}
