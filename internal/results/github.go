package results

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

// GitHub drops the whole summary of a step that passes 1 MiB.
const (
	largestSummary = 900 << 10
	longestEntry   = 4 << 10 // in characters
)

// writeAnnotations writes workflow commands, which annotate a pull request. A user's
// text appears only inside one, where it cannot begin another.
func writeAnnotations(w io.Writer, report Report) error {
	message := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	for _, e := range report.shown() {
		command := [...]string{Error: "error", Warning: "warning", Note: "notice"}[e.Level]
		file := property.Replace(text.Visible(filepath.ToSlash(filepath.Clean(e.File))))
		title := property.Replace(text.Visible("rocheck: " + e.Kind))
		// The log shows only the message, so that names the place too.
		fmt.Fprintf(w, "::%s file=%s,line=%d,title=%s::%s\n", command, file, e.Line, title, message.Replace(e.place()+": "+e.describe()))
	}
	_, err := fmt.Fprintln(w, report.summary())
	return err
}

// JobSummary returns a report as Markdown for a job's page, which has room for more than its ten annotations a step.
// All of a user's text is in one block of code, behind a fence longer than any that it holds.
func JobSummary(report Report) string {
	entries := report.shown()
	slices.SortStableFunc(entries, func(a, b Entry) int { return int(a.Level - b.Level) })
	var block strings.Builder
	for i, e := range entries {
		if block.Len() > largestSummary {
			fmt.Fprintf(&block, "and %d more, which are in the log\n\n", len(entries)-i)
			break
		}
		fmt.Fprintf(&block, "%.*s\n\n", longestEntry, e.place()+": "+strings.ReplaceAll(e.describe(), "\n", "\n  "))
	}
	block.WriteString(report.summary())

	longest := 2
	for run := range strings.FieldsFuncSeq(block.String(), func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	mark := ":white_check_mark:"
	if len(entries) > 0 && entries[0].Level < Note {
		mark = [...]string{Error: ":x:", Warning: ":warning:"}[entries[0].Level]
	}
	return fmt.Sprintf("### %s %s\n\n%[3]stext\n%s\n%[3]s\n\n", mark, report.Title, strings.Repeat("`", longest+1), block.String())
}
