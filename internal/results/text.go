package results

import (
	"fmt"
	"io"

	"github.com/rocheck/rocheck/internal/text"
)

// writeText sets each entry of several lines apart with a blank one.
func writeText(w io.Writer, report Report) error {
	crowded := false
	for _, e := range report.shown() {
		if crowded && len(e.Details) > 0 {
			fmt.Fprintln(w)
		}
		fmt.Fprintln(w, text.LogLine(e.place()+": "+e.Headline))
		for _, line := range e.Details {
			fmt.Fprintln(w, text.LogLine("  "+line))
		}
		if crowded = len(e.Details) == 0; !crowded {
			fmt.Fprintln(w)
		}
	}
	if crowded {
		fmt.Fprintln(w)
	}
	_, err := fmt.Fprintln(w, report.summary())
	return err
}
