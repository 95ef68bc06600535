package audit

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/rocheck/rocheck/internal/text"
)

// Print writes the report for a person.
func (r Report) Print(out io.Writer) error {
	w := bufio.NewWriter(out)
	fmt.Fprintf(w, "%s in %s", text.Counted(r.Calls, "call"), text.Counted(r.Files, "file"))
	if r.UnreadableLines > 0 {
		fmt.Fprintf(w, "; %d of %s could not be read", r.UnreadableLines, text.Counted(r.Lines, "line"))
	}
	fmt.Fprintln(w, ".")
	switch {
	case r.Calls == 0:
	case r.Suggestion != nil:
		r.printTotals(w)
		r.printSuggestion(w)
	default:
		r.printTotals(w)
		r.printHosts(w)
		r.printHazards(w)
		r.printAsks(w)
	}
	return w.Flush()
}

func (r Report) printTotals(w io.Writer) {
	fmt.Fprintf(w, "rocheck would allow %d (%d%%) and would ask about %d.\n", r.WouldAllow, 100*r.WouldAllow/r.Calls, r.WouldAsk)
	switch {
	case r.Recorded == 0:
		fmt.Fprintln(w, "Prompts are not recorded here, so how many that saves is unknown.")
	case r.SavedRefused > 0:
		fmt.Fprintf(w, "That saves %d of %s, among them %d that you refused.\n", r.PromptsSaved, text.Counted(r.Prompts, "recorded prompt"), r.SavedRefused)
	default:
		fmt.Fprintf(w, "That saves %d of %s.\n", r.PromptsSaved, text.Counted(r.Prompts, "recorded prompt"))
	}
	fmt.Fprintf(w, "The guard would prompt for %d (%.1f%%).\n", r.WouldPrompt, 100*float64(r.WouldPrompt)/float64(r.Calls))
	if r.WouldRefuse > 0 {
		fmt.Fprintf(w, "The policy would refuse %d.\n", r.WouldRefuse)
	}
	if r.InMissingFolders > 0 {
		fmt.Fprintf(w, "Judged in an empty project, since the folder is gone or unknown: %s.\n", text.Counted(r.InMissingFolders, "call"))
	}
}

func (r Report) printHosts(w io.Writer) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\nAGENT\tCALLS\tWOULD ALLOW\tWOULD ASK\tPROMPTS\tSAVED\n")
	for _, h := range r.Hosts {
		prompts := "not recorded\t-"
		if h.Recorded > 0 {
			prompts = fmt.Sprintf("%d\t%d", h.Prompts, h.PromptsSaved)
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%s\n", text.Visible(shorten(h.Host)), h.Calls, h.WouldAllow, h.WouldAsk, prompts)
	}
	_ = table.Flush() // the writer below it keeps the error
}

func (r Report) printHazards(w io.Writer) {
	if len(r.Hazards) == 0 {
		return
	}
	fmt.Fprintf(w, "\nHarmful calls that ran without a prompt: %d", r.HazardsUnasked)
	if r.HazardsUnrecorded > 0 {
		fmt.Fprintf(w, ", and perhaps %d more where prompts are not recorded", r.HazardsUnrecorded)
	}
	fmt.Fprintln(w)
	for _, row := range r.Hazards {
		row.print(w)
		if row.Unasked < row.Count {
			fmt.Fprintf(w, "%sprompt not recorded for %d\n", rowIndent, row.Count-row.Unasked)
		}
	}
	if r.GuardAssumed {
		var names []string
		for _, class := range r.GuardClasses {
			names = append(names, strconv.Quote(string(class)))
		}
		fmt.Fprintf(w, "guard = [%s] in your policy makes the agent prompt for these.\n", strings.Join(names, ", "))
	}
}

func (r Report) printAsks(w io.Writer) {
	if len(r.Asks) == 0 {
		return
	}
	fmt.Fprintln(w, "\nWhat rocheck would ask about most")
	for _, row := range r.Asks {
		row.print(w)
		if row.Fix != "" {
			fmt.Fprintf(w, "%swould pass with: %s\n", rowIndent, text.Visible(row.Fix))
		}
	}
	if r.Approximate {
		fmt.Fprintln(w, "There were too many different reasons to count them all, so these counts may be low.")
	}
	fmt.Fprintln(w, "\n'rocheck audit --suggest' prints the policy that would let the most of these pass.")
}

const rowIndent = "        "

func (r Row) print(w io.Writer) {
	fmt.Fprintf(w, "%6d  %s [%s]\n%s$ %s\n", r.Count, text.Visible(r.Message), r.Code, rowIndent, text.Visible(r.Example))
}
