package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/state"
	"github.com/rocheck/rocheck/internal/text"
)

func statusCommand() command {
	return command{
		name:    "status",
		summary: "Show whether approval is on, and how many calls were approved",
		details: `Prints one line, which fits in a status line. A pane is one session of an agent,
and has its own switch. Without --pane, this shows the default for new panes and
the number of calls approved in all of them. A switch that cannot be read is off.`,
		examples: []string{"rocheck status", `rocheck status --pane "$ROCHECK_PANE"`, "rocheck status --list"},
		setup: func(flags *pflag.FlagSet) action {
			pane := addPaneFlag(flags, "show the pane with this `ID`, not the default")
			list := flags.Bool("list", false, "list the panes too, the latest first")
			asJSON := flags.Bool("json", false, "print JSON")
			return func(_ context.Context, sys *System, _ []string) error {
				if *list && *pane != "" {
					return errors.New("give --list or --pane, not both")
				}
				status, err := readStatus(state.Open(sys.Env), *pane, *list)
				if err != nil {
					sys.warn("status", err.Error())
				}
				if *pane == "" {
					warnIfNoHook(sys, "status")
				}
				if *asJSON {
					return text.JSONEncoder(sys.Stdout).Encode(status)
				}
				return status.print(sys.Stdout)
			}
		},
	}
}

// A switchStatus is that of one pane, or without Pane that of the default.
type switchStatus struct {
	Pane     string         `json:"pane,omitempty"`
	On       bool           `json:"on"`
	Approved int64          `json:"approved"`
	Used     time.Time      `json:"used,omitzero"`
	Panes    []switchStatus `json:"panes,omitzero"`
}

func paneStatus(pane state.Switch) switchStatus {
	return switchStatus{Pane: pane.Pane, On: pane.On, Approved: pane.Count, Used: pane.Used.Truncate(time.Second)}
}

// readStatus returns what the hook would go by, even with an error.
func readStatus(store state.Store, id string, list bool) (switchStatus, error) {
	if id != "" {
		pane, _, err := store.Lookup(id)
		return paneStatus(pane), err
	}
	on, defaultErr := store.Default()
	panes, total, err := store.Panes()
	status := switchStatus{On: on, Approved: total}
	if list {
		status.Panes = make([]switchStatus, len(panes))
		for i, pane := range panes {
			status.Panes[i] = paneStatus(pane)
		}
	}
	return status, errors.Join(defaultErr, err)
}

func (s switchStatus) print(w io.Writer) error {
	scope := ""
	if s.Pane == "" {
		scope = " for new panes"
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s%s, %d auto-approved\n", onOff(s.On), scope, s.Approved)
	if len(s.Panes) > 0 {
		fmt.Fprint(table, "\nSWITCH\tAPPROVED\tLAST USED\tPANE\n")
	}
	for _, pane := range s.Panes {
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\n", onOff(pane.On), pane.Approved, pane.Used.Format(time.DateTime), text.Visible(pane.Pane))
	}
	return table.Flush()
}
