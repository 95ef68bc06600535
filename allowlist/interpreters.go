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

var shellForms = forms{
	{Words: "-s", Runs: program.InputScript},
	{Runs: program.Script, Inline: "-c -Command", Valued: "-o -O -eo -euo -euxo --rcfile"},
}

var scriptForms = forms{
	{Words: "artisan|*/artisan|*bin/console|ace|*bin/rails|*bin/rake|*/.bin/*", Runs: program.OwnArgv},
	{Runs: program.Script, Inline: "-e -E -p -r --eval --print"},
}

// editingForms are those of the interpreters that can edit files in place.
var editingForms = forms{
	{Words: "*bin/rails|*bin/rake", Runs: program.OwnArgv},
	{Words: "-i|-pi.bak|-pi.orig -p|-n|-e|-E|-pi.bak|-pi.orig", Edits: true, Runs: program.Script, Inline: "-e -E"},
	{Runs: program.Script, Inline: "-e -E -p -r"},
}

// interpreters run code that stands in a file, on the line or in their input.
var interpreters = []*Command{
	{
		Name: "zsh dash ksh fish source .", Summary: "run a shell script", Style: Leading, Rest: Text, Shared: []*Options{&shellScript},
		Behavior: program.Behavior{Model: program.Shell, Forms: shellForms, Does: program.NeverReads, Code: reason.CommandRuns, Why: cannotFollow},
	},
	{
		Name: "pwsh", Summary: "run a PowerShell script", Style: Leading, Rest: Text,
		Behavior: program.Behavior{Model: program.Shell, Forms: shellForms, Does: program.NeverReads, Code: reason.CommandRuns, Why: runsCode},
	},
	{
		Name: "ash mksh oksh yash posh rbash csh tcsh nu elvish xonsh powershell cmd", Summary: "run a shell script",
		Style: Leading, Rest: Text, Shared: []*Options{&shellScript},
		Behavior: program.Behavior{Misuses: cmdMisuses, Model: program.Shell, Forms: shellForms, Does: program.NeverReads},
	},
	{
		Name: "eval watch", Summary: "run shell source", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: interprets, Forms: forms{{Runs: program.ShellWords, Valued: "-n --interval"}}, Code: reason.CommandRuns, Why: cannotFollow},
	},
	{
		Name: "trap", Summary: "run shell source later", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: trapMisuses, Model: program.Trap, Does: interprets, Code: reason.CommandRuns, Why: cannotFollow},
	},
	{
		Name: "alias hash", Summary: "run shell source", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: interprets, Code: reason.CommandRuns, Why: cannotFollow},
	},
	{
		Name: "parallel", Summary: "run shell source", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: parallelMisuses, Does: interprets, Code: reason.CommandRuns, Why: cannotFollow, Forms: forms{
			{Words: "--dry-run"},
			{Runs: program.Argv, Repeats: true, Valued: "-j --jobs -P --max-procs -n --max-args -N -L --halt --joblog --timeout --delay --retries"},
		}},
	},
	{
		Name: "script screen expect", Summary: "run shell source", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: screenMisuses, Does: interprets},
	},
	{
		Name: "tmux", Summary: "run shell source in another terminal", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: tmuxMisuses, Does: program.Interprets},
	},
	{
		Name: "autoload bindkey chdir disable emulate enable fc float functions getopts integer let local " +
			"mapfile popd print pushd r readarray readonly rehash repeat return setopt shift shopt " +
			"ulimit umask unalias unset unsetopt zmodload",
		Summary: "change how the shell reads the rest of the line", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: interprets},
	},
	{
		Name: "declare export typeset", Summary: "set or print variables", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: interprets, Forms: forms{
			{Words: "-f|-F"},
			{Words: "-p", Harm: program.PrintsEnvironment},
			{Words: "*"},
			{Harm: program.PrintsEnvironment},
		}},
	},
	{
		Name: "python python2 python3", Summary: runsCode, Style: Leading, Rest: Text,
		Flags: []Flag{{Names: "-m", does: program.Launches}},
		Behavior: program.Behavior{Misuses: pythonMisuses, Runners: runners{&pythonRunner}, Does: program.RunsCode | program.NeverReads, Code: reason.CommandRuns, Why: runsCode, Forms: forms{
			{Words: "manage.py|*/manage.py", Runs: program.OwnArgv},
			{Words: "-m=*", Runs: program.Argv, Valued: "-W -X"},
			{Runs: program.Script, Inline: "-c", Valued: "-W -X"},
		}},
	},
	{
		Name: "node tsx php lua java osascript", Summary: runsCode, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: perlMisuses, Runners: runners{&nodeRunner, &phpRunner, &rubyRunner, &scriptRunner}, Does: program.RunsCode | program.NeverReads, Forms: scriptForms, Code: reason.CommandRuns, Why: runsCode},
	},
	{
		Name: "perl ruby", Summary: runsCode, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: perlMisuses, Runners: runners{&nodeRunner, &phpRunner, &rubyRunner, &scriptRunner}, Does: program.RunsCode | program.NeverReads, Forms: editingForms, Code: reason.CommandRuns, Why: runsCode},
	},
	{
		Name: "deno bun", Summary: runsCode, Style: Permuted, Rest: Text, further: publishing,
		Behavior: program.Behavior{Misuses: bunMisuses, Runners: runners{&bunRunner, &denoRunner}, Does: program.RunsCode | launches, To: packageRegistry, Forms: scriptRunnerForms, Code: reason.CommandRuns, Why: runsCode},
	},
	{
		Name: "nodejs ts-node pypy luajit tclsh wish rscript julia groovy", Summary: runsCode, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Runners: runners{&nodeRunner, &scriptRunner}, Does: program.RunsCode | program.NeverReads, Forms: scriptForms},
	},
	{
		Name:    "R ipython irb elixir iex erl ghci scala jshell py jupyter gdb lldb vi vim nvim emacs",
		Summary: "run code or commands that its arguments may give", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: consoleMisuses, Runners: runners{&scriptRunner}, Does: program.RunsCode},
	},
}
