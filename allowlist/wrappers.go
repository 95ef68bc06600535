package allowlist

import (
	"path"
	"strings"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// Roles of xargs.
const (
	NullSeparated Role = "null-separated"
	Placeholder   Role = "placeholder"
)

// RunsScript marks the -c of a shell.
const RunsScript Role = "runs-script"

// wrappers start another command, which is judged in turn.
var wrappers = []*Command{
	{
		Name: "env", Summary: "run a command with harmless settings", Style: Leading,
		Flags: []Flag{{Names: "-u --unset", Value: Source}},
		Forbidden: []Forbidden{
			{Names: "-S --split-string", Code: reason.FlagRuns, Does: "run a command that it splits by its own rules"},
			{Names: "-P", Code: reason.FlagRuns, Does: "search other folders for the program"},
			{Names: "-C --chdir", Code: reason.FlagReads, Does: "run the command in another folder", Hint: "use cd"},
		},
		Rest: Program, Check: checkUnset,
		Behavior: program.Behavior{Model: program.Env, Does: program.Passes},
	},
	{
		Name: "time", Summary: "run a command and print how long it took", Style: Leading,
		Flags:     []Flag{{Names: "-p"}},
		Forbidden: []Forbidden{{Names: "-o --output", Code: reason.FlagWrites, Does: "write a file"}},
		further: []Flag{
			{Names: "-o --output", Value: Output},
			{Names: "-a --append", does: program.Appends},
			{Names: "-f --format", Value: Text},
			{Names: "-v --verbose -q --quiet -l -h"},
		},
		Rest: Program,
	},
	{
		Name: "timeout gtimeout", Summary: "run a command with a time limit", Style: Leading,
		Flags: []Flag{
			{Names: "-v --verbose --foreground --preserve-status"},
			{Names: "-k --kill-after", Value: Number},
			{Names: "-s --signal", Value: Source},
		},
		Operands: []Kind{Number}, Rest: Program, Check: checkSignal,
	},
	{
		Name: "nice", Summary: "run a command at a lower priority", Style: Leading,
		Flags:    []Flag{{Names: "-n --adjustment", Value: Number}},
		Rest:     Program,
		Behavior: program.Behavior{Does: program.Passes},
	},
	{
		Name: "stdbuf", Summary: "run a command with different buffering", Style: Leading,
		Flags: []Flag{{Names: "-i --input -o --output -e --error", Value: Text}},
		Rest:  Program,
	},
	{
		Name: "xargs gxargs", Summary: "run a command on the names in its input", Style: Leading,
		Flags: []Flag{
			{Names: "-r --no-run-if-empty -t --verbose -x --exit"},
			{Names: "-n --max-args -L -P --max-procs", Value: Number},
			{Names: "-0 --null", Role: NullSeparated},
			{Names: "-d --delimiter", Value: Source, Role: Delimiter},
			{Names: "-I", Value: Source, Role: Placeholder},
			{Names: "-i --replace", Value: Source, Arity: Attached, Role: Placeholder},
		},
		Forbidden: []Forbidden{
			{Names: "-a --arg-file", Code: reason.FlagReads, Does: "take its arguments from a file"},
			{Names: "--process-slot-var", Code: reason.FlagRuns, Does: "set a variable for the command"},
		},
		Rest: Program, Check: supplyPlaceholder,
		Behavior: program.Behavior{Model: program.Xargs},
	},
	{
		Name: "bash sh", Summary: "run the commands given with -c, or check a script's syntax with -n", Style: Leading,
		Flags: []Flag{
			{Names: "-c", Role: RunsScript}, {Names: "-e -u -x --norc --noprofile"}, {Names: "-o", Value: Source, Arity: IfPresent},
			{Names: "-n --version", Role: program.ParsesOnly},
		},
		Forbidden: []Forbidden{
			{Names: "-l --login -i", Code: reason.FlagRuns, Does: "run your start-up files", Hint: "use -c alone"},
		},
		Operands: []Kind{Script}, Rest: Source, Check: checkShell,
		Env:      []string{"BASH_ENV", "ENV", "SHELLOPTS", "BASHOPTS"},
		Behavior: program.Behavior{Runners: runners{&shellRunner}, Model: program.Shell, Forms: shellForms, Inspect: program.ScriptSyntax},
	},
	{
		Name: "zsh", Summary: "check a script's syntax with -n, or print its version with the versions pack", Style: Words,
		Flags:    []Flag{{Names: "-n", Role: program.ParsesOnly}, {Names: "--version", Role: program.AsksVersion}},
		Operands: []Kind{File}, Check: checkZsh,
		Behavior: program.Behavior{Does: program.SomeForms, Inspect: program.ZshSyntax, Input: program.Ignores},
	},
}

// dispensable variables only style output or log in. Without others, such as HOME
// or PATH, a command would find other settings or programs than were judged.
const dispensable = "NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE COLORTERM LS_COLORS GREP_COLOR GREP_COLORS COLUMNS LINES TZ " +
	"GH_TOKEN GITHUB_TOKEN"

func checkUnset(call *Call) []reason.Finding {
	for _, use := range call.Flags {
		if !text.IsOneOf(use.Value.Text, dispensable) {
			return ask(reason.UnsafeAssignment.At(use.Value.Span, "the command may do something else without %s", use.Value.Text))
		}
	}
	return nil
}

// supplyPlaceholder gives xargs -i its default value.
func supplyPlaceholder(call *Call) []reason.Finding {
	for i, use := range call.Flags {
		if use.Role == Placeholder && use.Value.Kind == None {
			call.Flags[i].Value = Value{Arg: Arg{Text: "{}", Span: use.Span}, Kind: Source}
		}
	}
	return nil
}

// checkSignal refuses the signals that dump core, which writes a file.
func checkSignal(call *Call) []reason.Finding {
	for _, use := range call.Flags {
		if use.Value.Kind == Source && !text.IsOneOf(use.Value.Text, "TERM SIGTERM 15 KILL SIGKILL 9 INT SIGINT 2 HUP SIGHUP 1") {
			return ask(reason.BadArgument.At(use.Value.Span, "signal %s may leave a core file", use.Value.Text).
				WithHint("use TERM, KILL, INT or HUP"))
		}
	}
	return nil
}

// checkSyntaxOnly lets -n pass only on its own, since another option could undo it. The operands are then files.
func checkSyntaxOnly(call *Call) []reason.Finding {
	if use := call.Uses(program.ParsesOnly)[0]; len(call.Flags) > 1 || len(call.Operands) > 0 && strings.IndexAny(call.Operands[0].Text, "+-") == 0 {
		return ask(reason.UnknownFlag.At(use.Span, "%s passes only as the sole option of %s, since another option could make it run code", use.Name, call.Name))
	}
	// busybox's sh skips a long option, and goes on to run its script or its input.
	if use := call.Flags[0]; use.Name == "--version" && path.Base(call.Name) == "sh" {
		return ask(reason.UnknownFlag.At(use.Span, "some versions of sh ignore %s, and run commands", use.Name))
	}
	if len(call.Operands) > 0 {
		call.Operands[0].Kind = File
	}
	return nil
}

// checkZsh accepts --version alone, or -n before one script. After the script, a flag would be the script's own.
func checkZsh(call *Call) []reason.Finding {
	asksVersion := call.Has(program.AsksVersion) && call.Operands == nil
	parses := call.Has(program.ParsesOnly) && len(call.Operands) == 1 && call.leadingFlags == 1 && strings.IndexAny(call.Operands[0].Text, "+-") != 0
	if len(call.Flags) != 1 || !asksVersion && !parses {
		return ask(reason.CommandRuns.At(call.Span, "zsh passes only as zsh -n SCRIPT, or as zsh --version"))
	}
	return nil
}

func checkShell(call *Call) []reason.Finding {
	if call.Has(program.ParsesOnly) {
		return checkSyntaxOnly(call)
	}
	if !call.Has(RunsScript) || len(call.Operands) == 0 {
		return ask(reason.CommandRuns.At(call.Span, "%s without -c runs a script that is not on the line", call.Name))
	}
	for _, use := range call.Flags {
		// To a shell, the letters joined to -o are further flags.
		if use.Name == "-o" && (!use.Detached || !text.IsOneOf(use.Value.Text, harmlessOptions)) {
			return ask(reason.UnknownFlag.At(use.Value.Span, "this option may change how %s reads its script", call.Name))
		}
	}
	// A shell reads a lone - and words that start with + as options, and then runs the next word.
	if script := call.Operands[0]; script.Text == "-" || len(script.Text) > 0 && script.Text[0] == '+' {
		return ask(reason.UnknownFlag.At(script.Span, "%s takes %s for an option", call.Name, script.Text))
	}
	return nil
}
