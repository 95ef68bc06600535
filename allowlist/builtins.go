package allowlist

import (
	"strings"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// Roles of the shell's own commands.
const (
	Physical  Role = "physical"  // cd and pwd resolve links
	Delimiter Role = "delimiter" // read and xargs split their input at another byte
	Describes Role = "describes" // command only says what a name would run
)

// builtins are read alike by bash and zsh. Several of them evaluate an operand
// as arithmetic, which can run code, so the analyzer looks at their values too.
var builtins = []*Command{
	{
		Name: "true false", Summary: "do nothing, and succeed or fail", Builtin: true, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.AlsoProgram},
	},
	{Name: ":", Summary: "do nothing, and succeed", Builtin: true, Style: Verbatim, Rest: Text},
	{
		Name: "echo", Summary: "print the arguments", Builtin: true, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Model: program.Echo, Does: program.AlsoProgram},
	},
	{
		Name: "printf", Summary: "print the arguments in a format", Builtin: true, Style: Verbatim,
		Operands: []Kind{Source}, Rest: Text,
		Behavior: program.Behavior{Model: program.Printf, Does: program.AlsoProgram},
	},
	{
		Name: "test [", Summary: "compare texts or numbers, or look at a path", Builtin: true, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Model: program.Test, Does: program.AlsoProgram},
	},
	{
		Name: "pwd", Summary: "print the working directory", Builtin: true, Style: Leading,
		Flags:    []Flag{{Names: "-L"}, {Names: "-P", Role: Physical}},
		Behavior: program.Behavior{Model: program.PrintDir, Does: program.AlsoProgram},
	},
	{
		Name: "cd", Summary: "change the working directory", Builtin: true, Style: Leading,
		Flags:    []Flag{{Names: "-P", Role: Physical}},
		Operands: []Kind{Source},
		Behavior: program.Behavior{Model: program.ChangeDir},
	},
	{
		Name: "read", Summary: "read a line into variables", Builtin: true, Style: Leading,
		Flags:    []Flag{{Names: "-r"}, {Names: "-d", Value: Source, Role: Delimiter}},
		Rest:     Source,
		Behavior: program.Behavior{Model: program.ReadLine},
	},
	{
		Name: "exit", Summary: "end the shell", Builtin: true, Style: Verbatim, Operands: []Kind{Text},
		Behavior: program.Behavior{Model: program.Exit},
	},
	{
		Name: "break continue", Summary: "leave a loop, or skip to its next round", Builtin: true, Style: Verbatim, Operands: []Kind{Text},
		Behavior: program.Behavior{Model: program.Break},
	},
	{
		Name: "pushd", Summary: "change the working directory, and remember the previous one", Builtin: true, Style: Verbatim, Operands: []Kind{Source},
		Behavior: program.Behavior{Model: program.PushDir},
	},
	{
		Name: "popd", Summary: "go back to the folder that pushd left", Builtin: true, Style: Verbatim,
		Behavior: program.Behavior{Model: program.PopDir},
	},
	{
		Name: "shift", Summary: "drop the first arguments", Builtin: true, Style: Verbatim, Operands: []Kind{Source},
		Behavior: program.Behavior{Model: program.Shift},
	},
	{
		Name: "return", Summary: "leave a function", Builtin: true, Style: Verbatim, Operands: []Kind{Text},
		Behavior: program.Behavior{Model: program.Return},
	},
	{
		Name: "ulimit", Summary: "print the limits of the shell", Builtin: true, Style: Leading,
		Flags:    []Flag{{Names: "-a -H -S -c -d -f -n -s -t -u -v"}},
		Behavior: program.Behavior{Model: program.Limits},
	},
	{
		Name: "umask", Summary: "print the mask for the modes of new files", Builtin: true, Style: Leading,
		Flags:    []Flag{{Names: "-S"}},
		Behavior: program.Behavior{Model: program.Limits},
	},
	{
		Name: "hash", Summary: "tell whether programs are on PATH", Builtin: true, Style: Verbatim, Rest: Source, Check: checkHash,
		Behavior: program.Behavior{Model: program.Hash, Does: program.SomeForms},
	},
	{Name: "wait", Summary: "wait for the background jobs", Builtin: true, Style: Verbatim},
	{
		Name: "set", Summary: "stop at errors, or trace commands", Builtin: true, Style: Verbatim,
		Rest: Source, Check: checkSet,
		Behavior: program.Behavior{Model: program.SetOptions, Forms: forms{{Words: "$", Harm: program.PrintsEnvironment}}},
	},
	{
		Name: "type", Summary: "say what a name would run", Builtin: true, Style: Leading,
		Flags:    []Flag{{Names: "-a -p -P -t"}},
		Rest:     Source,
		Behavior: program.Behavior{Model: program.Type},
	},
	{
		Name: "command", Summary: "run a command, skipping functions, or say what a name would run", Builtin: true, Style: Leading,
		Flags:    []Flag{{Names: "-v -V", Role: Describes}},
		Rest:     Program,
		Behavior: program.Behavior{Model: program.Command},
	},
}

// harmlessOptions of a shell only end a script early or trace it.
const harmlessOptions = "errexit nounset pipefail xtrace"

// checkSet accepts the harmless options, by name or by letter.
func checkSet(call *Call) []reason.Finding {
	if len(call.Operands) == 0 {
		return ask(reason.CommandReveals.At(call.Span, "set alone would print every variable"))
	}
	for words := call.Operands; len(words) > 0; words = words[1:] {
		word := words[0]
		switch letters := strings.TrimLeft(word.Text[min(1, len(word.Text)):], "eux"); {
		case len(word.Text) < 2 || word.Text[0] != '-' && word.Text[0] != '+':
		case letters == "":
			continue
		case letters == "o" && len(words) > 1 && text.IsOneOf(words[1].Text, harmlessOptions):
			words = words[1:]
			continue
		}
		return ask(reason.UnknownFlag.At(word.Span, "set %s may change how the shell reads later words", word.Text))
	}
	return nil
}

// checkHash refuses a flag and NAME=PATH, with which bash and zsh point a name at another program.
func checkHash(call *Call) []reason.Finding {
	for _, operand := range call.Operands {
		if strings.HasPrefix(operand.Text, "-") || !text.ConsistsOf(operand.Text, text.Letters+text.Digits+"+-._") {
			return ask(reason.CommandRuns.At(call.Span, "with %s, hash may make a name run another program", operand.Text))
		}
	}
	return nil
}
