package allowlist

import (
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

const (
	asAnotherUser = "run a command as another user"
	cannotFollow  = "run commands that rocheck cannot follow"

	launches = program.Launches | program.NeverReads
	elevates = program.Elevates | launches
)

// inlineSource is the form of a program that takes shell source with -c, as well as a command.
var inlineSource = forms{{Words: "-c|--command", Runs: program.ShellWords, Inline: "-c --command", Skip: anyOperands}}

// launchers start a command that stands among their arguments.
var launchers = []*Command{
	{
		Name: "sudo doas", Summary: asAnotherUser, Style: Leading, Rest: Program,
		Flags: []Flag{
			{Names: "-A -b -E -H -k -K -n -P -S --preserve-env --set-home --non-interactive --stdin"},
			{Names: "-u --user -g --group -p --prompt -C -T", Value: Text},
		},
		Behavior: program.Behavior{Does: elevates, Code: reason.CommandRuns, Why: asAnotherUser},
	},
	{
		Name: "su pkexec", Summary: asAnotherUser, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: elevates, Forms: inlineSource, Code: reason.CommandRuns, Why: asAnotherUser},
	},
	{
		Name: "sudoedit sg runuser gosu run0 nsenter chroot setpriv", Summary: asAnotherUser, Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: elevates},
	},
	{
		Name: "exec builtin nohup setsid", Summary: "run a command", Style: Leading, Rest: Program,
		Behavior: program.Behavior{Does: launches, Code: reason.CommandRuns, Why: cannotFollow},
	},
	{
		Name: "busybox toybox noglob nocorrect", Summary: "run a command", Style: Leading, Rest: Program,
		Behavior: program.Behavior{Does: launches},
	},
	{
		// A policy may describe these as wrappers, whose command is then judged in turn.
		Name:    "ionice caffeinate strace taskset chrt unshare unbuffer chronic xcrun rtk dotenv direnv",
		Summary: "run a command in another setting", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: direnvMisuses, Does: program.Launches},
	},
	{
		Name: "conda mamba micromamba", Summary: "manage environments", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.Launches, Forms: forms{
			{Words: "run", Runs: program.Argv, Valued: environmentValues},
			{Words: "init", Harm: configures, Does: "change your shell's start-up files", Safer: tryDryRun},
			{},
		}},
	},
	{
		Name: "asdf pdm pipenv", Summary: "run a command in an environment", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Runners: runners{&environmentRunner}, Does: program.Launches, Forms: environmentForms},
	},
	{
		Name: "cross-env dotenv-cli dotenvx env-cmd", Summary: "run a command with further variables", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.RunsCode | program.Launches},
	},
	{
		Name:    "nix-shell devbox wsl adb volta nvm pyenv rbenv aws-vault ddev concurrently nodemon hyperfine valgrind xvfb-run",
		Summary: "run a command, in some of its uses", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: starterMisuses, Runners: runners{&scriptRunner}, Does: program.RunsCode},
	},
	{
		Name: "flock", Summary: "run a command while holding a lock", Style: Permuted, Rest: Text,
		Flags:    []Flag{{Names: "-c --command", Value: Text, does: program.Interprets}},
		Behavior: program.Behavior{Does: program.Launches},
	},
	{
		Name: "kill pkill killall", Summary: "stop processes", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.Signals | program.NeverReads, Code: reason.CommandWrites, Why: "stop processes"},
	},
}
