package report

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/state"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// Logged writes a line of the log: the call, and below it the reason.
func (p Printer) Logged(d state.Decision) {
	colour := yellow
	if d.Action == "allow" {
		colour = green
	}
	call := d.Command
	if call == "" {
		call = "(" + d.Tool + ")"
	}
	p.printf("%s  %s %s\n", d.Time.Local().Format(time.DateTime), p.paint(colour, pad(text.Visible(d.Action), len("refuse "))), text.Visible(call))
	p.printf("%s%s\n", indent, p.paint(faint, text.Visible(whyDecided(d))))
}

func whyDecided(d state.Decision) string {
	code, rule := d.Cause, d.Rule
	if d.By == "analyzer" || d.By == "policy" { // the others decide whatever the verdict
		code = cmp.Or(code, d.Code)
	}
	var title string
	if info, known := reason.Lookup(code); known {
		title = info.Title + " [" + string(code) + "]"
	}
	if d.Layer != "" {
		rule += ", in " + policy.Origin(d.Layer).Title()
	}
	parts := []string{"by " + d.By, cmp.Or(title, string(code)), rule}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; ")
}
