package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/host/install"
	"github.com/rocheck/rocheck/internal/state"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

// This file has what on, off and status share.

const paneDetails = `Each session of an agent has its own switch, and rocheck calls that session a pane.
Its id is the session's id, or the variable ROCHECK_PANE if that is set.
'rocheck status --list' shows the ids.

Without --pane, this sets the default for new panes. A session that is already
running keeps its setting. The guard and [[deny]] entries work either way.`

// addPaneFlag returns where the pane's id will be, "" standing for the default.
func addPaneFlag(flags *pflag.FlagSet, usage string) *string {
	pane := new(string)
	flags.Func("pane", usage, func(id string) error {
		if id == "" { // an unset variable must not change the default instead
			return errors.New("the id is empty")
		}
		*pane = id
		return nil
	})
	return pane
}

// setSwitch is both on and off.
func setSwitch(flags *pflag.FlagSet, on bool) action {
	pane := addPaneFlag(flags, "switch the pane with this `ID`, not the default")
	return func(_ context.Context, sys *System, _ []string) error {
		if *pane == "" {
			return setDefault(sys, on)
		}
		store := state.Open(sys.Env)
		_, known, _ := store.Lookup(*pane) // a switch that cannot be read is about to be replaced
		if err := store.Set(*pane, on); err != nil {
			return err
		}
		fmt.Fprintf(sys.Stdout, "%s in pane %s", onOff(on), text.Visible(*pane))
		if !known {
			fmt.Fprint(sys.Stdout, ", which the hook has not seen yet")
		}
		fmt.Fprintln(sys.Stdout)
		return nil
	}
}

func setDefault(sys *System, on bool) error {
	store := state.Open(sys.Env)
	if err := store.SetDefault(on); err != nil {
		return err
	}
	fmt.Fprintf(sys.Stdout, "%s for new panes\n", onOff(on))
	if on {
		warnIfNoHook(sys, "on")
	}
	panes, _, err := store.Panes()
	for _, pane := range panes {
		if pane.On != on {
			fmt.Fprintf(sys.Stdout, "Panes that are %s stay so. 'rocheck status --list' names them, and 'rocheck %s --pane ID' switches one.\n",
				onOff(!on), onOff(on))
			break
		}
	}
	return err
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// warnIfNoHook keeps "on" from promising what nothing would deliver.
func warnIfNoHook(sys *System, subcommand string) {
	dir, _ := folder("") // without one, only the user's settings count
	for _, agent := range install.All() {
		if hooks, err := agent.Installed(sys.Env, world.FindRoot(dir)); len(hooks) > 0 || err != nil {
			return
		}
	}
	sys.warn(subcommand, "no agent has the hook here, so nothing is approved: run 'rocheck install'")
}
