package results

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

// writeJUnit makes a suite of each file, with only the attributes that the schema of Jenkins' xUnit plugin allows.
// That schema requires a count of errors. It is always 0, since bad input ends a run before it has a report.
//
// Package encoding/xml is not used, because it builds its tables at every start of the hook.
func writeJUnit(w io.Writer, report Report) error {
	var files []string
	suites := map[string][]Entry{}
	for _, e := range report.Entries {
		if suites[e.File] == nil {
			files = append(files, e.File)
		}
		suites[e.File] = append(suites[e.File], e)
	}
	var out bytes.Buffer
	fmt.Fprintln(&out, `<?xml version="1.0" encoding="UTF-8"?>`)
	fmt.Fprintf(&out, `<testsuites name="rocheck" tests="%d" failures="%d" errors="0">`+"\n", len(report.Entries), countLevel(report.Entries, Error))
	for _, file := range files {
		entries, name := suites[file], xmlText(text.Visible(file))
		fmt.Fprintf(&out, `  <testsuite name="%s" tests="%d" failures="%d" errors="0" skipped="%d" file="%s">`+"\n",
			name, len(entries), countLevel(entries, Error), countLevel(entries, Skipped), name)
		for _, e := range entries {
			// Viewers merge cases of one name, and a file may hold a command twice.
			fmt.Fprintf(&out, `    <testcase name="%d: %s" classname="%s">%s</testcase>`+"\n", e.Line, xmlText(text.Visible(e.Subject)), name, junitResult(e))
		}
		fmt.Fprintln(&out, "  </testsuite>")
	}
	fmt.Fprintln(&out, "</testsuites>")
	_, err := out.WriteTo(w)
	return err
}

func junitResult(e Entry) string {
	switch e.Level {
	case Error:
		return fmt.Sprintf(`<failure message="%s" type="%s">%s</failure>`, xmlText(text.Visible(e.Headline)), xmlText(e.Kind), xmlText(e.place()+": "+e.describe()))
	case Warning, Note:
		return "<system-out>" + xmlText(e.place()+": "+e.describe()) + "</system-out>"
	case Skipped:
		return "<skipped></skipped>"
	default:
		return ""
	}
}

func countLevel(entries []Entry, level Level) (count int) {
	for _, e := range entries {
		if e.Level == level {
			count++
		}
	}
	return count
}

// xmlText escapes printable text for an attribute or an element.
func xmlText(s string) string {
	for _, pair := range [...][2]string{{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {`"`, "&#34;"}} {
		s = strings.ReplaceAll(s, pair[0], pair[1])
	}
	return s
}
