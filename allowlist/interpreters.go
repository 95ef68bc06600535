package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

const (
	runsCode   = "run code"
	interprets = program.Interprets | program.NeverReads
)

var shellScript = Options{Flags: []Flag{{Names: "-c", Role: RunsScript}, {Names: "-e -u -x -l -i -f"}}}

// interpreters run code that stands in a file, on the line or in their input.
var interpreters = []*Command{
	{
		Name: "zsh dash ksh fish source .", Summary: "run a shell script", Style: Leading, Rest: Text, Shared: []*Options{&shellScript},
		Behavior: program.Behavior{Model: program.Shell, Does: program.NeverReads, Code: reason.CommandRuns, Why: cannotFollow},
	},
	{
		Name: "pwsh", Summary: "run a PowerShell script", Style: Leading, Rest: Text,
		Behavior: program.Behavior{Model: program.Shell, Does: program.NeverReads, Code: reason.CommandRuns, Why: runsCode},
	},
	{
		Name: "ash mksh oksh yash posh rbash csh tcsh nu elvish xonsh powershell cmd", Summary: "run a shell script",
		Style: Leading, Rest: Text, Shared: []*Options{&shellScript},
		Behavior: program.Behavior{Model: program.Shell, Does: program.NeverReads},
	},
	{
		Name: "eval trap alias hash watch parallel", Summary: "run shell source", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: interprets, Code: reason.CommandRuns, Why: cannotFollow},
	},
	{
		Name: "script screen at batch expect", Summary: "run shell source", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: interprets},
	},
	{
		Name: "tmux", Summary: "run shell source in another terminal", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.Interprets},
	},
	{
		Name: "autoload bindkey chdir declare disable emulate enable export fc float functions getopts integer let local " +
			"mapfile popd print pushd r readarray readonly rehash repeat return setopt shift shopt typeset " +
			"ulimit umask unalias unset unsetopt zmodload",
		Summary: "change how the shell reads the rest of the line", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: interprets},
	},
	{
		Name: "python python2 python3", Summary: runsCode, Style: Leading, Rest: Text,
		Flags:    []Flag{{Names: "-m", does: program.Launches}},
		Behavior: program.Behavior{Does: program.RunsCode | program.NeverReads, Code: reason.CommandRuns, Why: runsCode},
	},
	{
		Name: "node tsx ruby perl php lua java osascript", Summary: runsCode, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode | program.NeverReads, Code: reason.CommandRuns, Why: runsCode},
	},
	{
		Name: "deno bun", Summary: runsCode, Style: Permuted, Rest: Text, further: publishing,
		Behavior: program.Behavior{Does: program.RunsCode | launches, To: packageRegistry, Code: reason.CommandRuns, Why: runsCode},
	},
	{
		Name: "nodejs ts-node pypy luajit tclsh wish rscript julia groovy", Summary: runsCode, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode | program.NeverReads},
	},
}
