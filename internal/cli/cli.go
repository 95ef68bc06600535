// Package cli is rocheck's command line, one file per subcommand.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/pflag"
)

// The exit statuses.
const (
	exitOK       = 0
	exitNegative = 1 // an ask, or a regression
	exitUsage    = 2 // bad usage or input
)

// errNegative ends a subcommand that has printed an ask or a failure.
var errNegative = errors.New("negative result")

// A command is a subcommand's definition. Help, completions and the manual page derive from it.
type command struct {
	name     string
	operands string // for the usage line: "[CODE]"
	summary  string
	details  string
	examples []string

	// setup declares the flags, and returns what to run once they are parsed.
	setup func(*pflag.FlagSet) action

	// neverFails makes every error exit 0, for the hook: hosts read 2 as a block.
	neverFails bool

	// misused, if set, runs in place of the action when the arguments are wrong.
	misused func(sys *System, args []string, cause error)
}

type action func(ctx context.Context, sys *System, operands []string) error

func commands() []command {
	return []command{
		initCommand(),
		checkCommand(), explainCommand(), listCommand(), testCommand(), diffCommand(), lintCommand(), trustCommand(),
		hookCommand(), installCommand(), uninstallCommand(), doctorCommand(),
		onCommand(), offCommand(), statusCommand(), logCommand(), auditCommand(),
	}
}

func findCommand(name string) (command, bool) {
	if name == "hook" { // it starts before every tool call, so it does not wait for the others to be defined
		return hookCommand(), true
	}
	for _, c := range commands() {
		if c.name == name {
			return c, true
		}
	}
	return command{}, false
}

// Main runs rocheck with args, less the program's name, and returns its exit status.
func Main(ctx context.Context, sys *System, args []string) int {
	if len(args) == 0 {
		printOverview(sys.Stderr)
		return exitUsage
	}
	name, args := args[0], args[1:]
	switch {
	case name == "help" && len(args) > 0 && args[0] != "help" && !isFlag(args[0]):
		name, args = args[0], []string{"--help"}
	case name == "help" || name == "--help" || name == "-h":
		printOverview(sys.Stdout)
		return exitOK
	case name == "version" || name == "--version":
		fmt.Fprintln(sys.Stdout, "rocheck", Version())
		return exitOK
	}
	subcommand, found := findCommand(name)
	if !found {
		fmt.Fprintf(sys.Stderr, "rocheck: %s\nRun 'rocheck --help' for the commands.\n", notACommand(name))
		return exitUsage
	}
	out := &watchedWriter{Writer: sys.Stdout}
	err := subcommand.run(ctx, &System{Stdin: sys.Stdin, Stdout: out, Stderr: sys.Stderr, Env: sys.Env}, args)
	if out.err != nil && (err == nil || errors.Is(err, errNegative)) {
		err = out.err
	}
	return subcommand.exitStatus(sys, err)
}

func (c command) flags() (*pflag.FlagSet, action) {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	return flags, c.setup(flags)
}

func (c command) run(ctx context.Context, sys *System, args []string) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	flags, act := c.flags()
	switch err = flags.Parse(args); {
	case errors.Is(err, pflag.ErrHelp):
		c.printHelp(sys.Stdout, flags)
		return nil
	case err != nil:
		err = suggestFlag(err, flags)
	case c.operands == "" && flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	default:
		return act(ctx, sys, flags.Args())
	}
	if c.misused != nil {
		c.misused(sys, args, err)
	}
	return fmt.Errorf("%w (see 'rocheck %s --help')", err, c.name)
}

func (c command) exitStatus(sys *System, err error) int {
	if err == nil {
		return exitOK
	}
	status := exitNegative
	if !errors.Is(err, errNegative) {
		status = exitUsage
		sys.warn(c.name, err.Error())
	}
	if c.neverFails {
		return exitOK
	}
	return status
}
