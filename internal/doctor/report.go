package doctor

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/rocheck/rocheck/internal/report"
	"github.com/rocheck/rocheck/internal/text"
)

// A Report is what an examination found.
type Report struct {
	Checks []Check `json:"checks"`
}

// Healthy reports whether no check found a problem.
func (r Report) Healthy() bool {
	return !slices.ContainsFunc(r.Checks, func(c Check) bool { return c.Status == Problem })
}

// Print writes the report for a person, on a terminal that is width columns wide.
// A fix stays on one line, so that it can be copied.
func (r Report) Print(out io.Writer, width int) error {
	const columns, indent, narrowestMessage = "%-8s %-8s %s\n", 18, 30
	w, problems := bufio.NewWriter(out), 0
	for _, c := range r.Checks {
		status, topic := c.Status, c.Topic
		for _, line := range report.Wrap(c.Message, max(width-indent, narrowestMessage)) {
			fmt.Fprintf(w, columns, status, topic, line)
			status, topic = "", ""
		}
		if c.Fix != "" {
			fmt.Fprintf(w, columns, "", "", "fix: "+text.Visible(c.Fix))
		}
		if c.Status == Problem {
			problems++
		}
	}
	if problems == 0 {
		fmt.Fprintln(w, "\nFound no problems.")
	} else {
		fmt.Fprintf(w, "\nFound %s.\n", text.Counted(problems, "problem"))
	}
	return w.Flush()
}
