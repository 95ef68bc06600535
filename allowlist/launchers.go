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
		Name:    "ionice caffeinate strace taskset chrt unshare unbuffer chronic xcrun rtk dotenv",
		Summary: "run a command in a changed environment", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.Launches},
	},
	{
		Name: "direnv", Summary: "run a command with a folder's variables", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: direnvMisuses, Does: program.Launches, Forms: forms{{Words: "exec *", Runs: program.Argv}}},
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
		Name: "aws-vault", Summary: "run a command with a profile's credentials", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: starterMisuses, Runners: runners{&scriptRunner}, Does: program.RunsCode, Forms: forms{
			{Words: "exec", Runs: program.Argv, Skip: 1},
			{Words: "export", Harm: reveals, Does: printsCredential},
		}},
	},
	{
		Name: "ddev", Summary: "run a project in containers", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: starterMisuses, Runners: runners{&scriptRunner}, Does: program.RunsCode, Forms: forms{
			{Words: "exec", Runs: program.ShellWords, Elsewhere: true, Valued: "-s --service -d --dir"},
			{Words: "artisan|drush|wp|mysql|psql", Runs: program.OwnArgv, Elsewhere: true},
			{Words: "delete", Harm: destroys, Does: destroysDatabase},
		}},
	},
	{
		Name: "shx", Summary: "run a portable copy of a command", Style: Leading, Rest: Program,
		Behavior: program.Behavior{Does: program.RunsCode | program.Launches},
	},
	{
		Name:    "adb concurrently nodemon hyperfine valgrind xvfb-run",
		Summary: "run a command, in some of its uses", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: starterMisuses, Runners: runners{&scriptRunner}, Does: program.RunsCode},
	},
	{
		Name: "wsl", Summary: "run a command in Linux", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: starterMisuses, Runners: runners{&scriptRunner}, Does: program.RunsCode, Forms: forms{
			{Words: "--unregister", Harm: destroys, Does: "delete a virtual machine, with its disk"},
		}},
	},
	{
		Name: "nix-shell", Summary: "run a command in an environment", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: starterMisuses, Runners: runners{&scriptRunner}, Does: program.RunsCode, Forms: forms{
			{Words: "--run|--command", Runs: program.ShellWords, Inline: "--run --command", Skip: anyOperands},
		}},
	},
	{
		Name: "devbox volta nvm pyenv rbenv", Summary: "run a command with a chosen version", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Misuses: starterMisuses, Runners: runners{&scriptRunner}, Does: program.RunsCode, Forms: forms{
			{Words: "exec|run", Runs: program.Argv, Valued: "--node"},
		}},
	},
	{
		Name: "flock", Summary: "run a command while holding a lock", Style: Permuted, Rest: Text,
		Flags:    []Flag{{Names: "-c --command", Value: Text, does: program.Interprets}},
		Behavior: program.Behavior{Does: program.Launches},
	},
	{
		Name: "kill pkill killall", Summary: "stop processes", Style: Verbatim, Rest: Text,
		Behavior: program.Behavior{Does: program.NeverReads, Code: reason.CommandWrites, Why: "stop processes"},
	},
}
