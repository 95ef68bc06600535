package report

import (
	"strings"
	"unicode/utf8"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// Verdict writes the decision on a line of its own, then each finding with the
// line of command that it is about.
func (p Printer) Verdict(command string, verdict analyzer.Verdict) {
	p.Decision(verdict.Decision.String())
	for _, finding := range verdict.Findings {
		p.finding(command, finding)
	}
}

// Decision writes a verdict or an outcome on a line of its own.
func (p Printer) Decision(word string) {
	colour := yellow
	if word == analyzer.Allow.String() {
		colour = green
	}
	p.printf("%s\n", p.paint(colour, word))
}

// Remark writes a line, unless it is empty.
func (p Printer) Remark(line string) {
	if line != "" {
		p.printf("%s\n", text.Visible(line))
	}
}

// Outcome writes what a hook would answer, the step that decided, and which hook that is.
func (p Printer) Outcome(outcome, by, why, agent, file string) {
	p.Decision(outcome)
	p.printf("%s %s\n", p.paint(bold, "decided by:"), by)
	p.printf("%s %s\n", p.paint(bold, "reason:"), text.Visible(why))
	if file == "" {
		p.printf("%s none is installed; this is what one for %s would say\n", p.paint(bold, "hook:"), agent)
	} else {
		p.printf("%s %s, in %s\n", p.paint(bold, "hook:"), agent, text.Visible(file))
	}
}

func (p Printer) finding(command string, finding reason.Finding) {
	at := locate(command, finding.Span)
	p.printf("%d:%d: %s %s\n", at.line, at.column,
		p.paint(bold, text.Visible(finding.Message)), p.paint(faint, "["+string(finding.Code)+"]"))
	before, marked, after := at.excerpt()
	p.printf("%s%s%s%s\n", indent, before, marked, after)
	carets := "^" + strings.Repeat("~", max(cells(marked)-1, 0))
	p.printf("%s%s%s\n", indent, strings.Repeat(" ", cells(before)), p.paint(yellow, carets))
	if finding.Hint != "" {
		p.printf("%s%s %s\n", indent, p.paint(cyan, "hint:"), text.Visible(finding.Hint))
	}
}

// A place is the line on which a span starts, cut at the span's two ends.
type place struct {
	line, column          int // from 1; the column counts characters
	before, marked, after string
}

func locate(command string, span reason.Span) place {
	start := min(max(span.Start, 0), len(command))
	lineStart := strings.LastIndexByte(command[:start], '\n') + 1
	rest, _, _ := strings.Cut(command[start:], "\n")
	length := min(max(span.End-start, 0), len(rest))
	return place{
		line:   strings.Count(command[:start], "\n") + 1,
		column: utf8.RuneCountInString(command[lineStart:start]) + 1,
		before: command[lineStart:start], marked: rest[:length], after: rest[length:],
	}
}

// Carets under a line that wraps point at nothing, so a long line is shown only around its span.
const (
	longestLine = 120
	margin      = 30
	ellipsis    = "..."
)

// excerpt returns the three parts of the line as they are shown.
func (at place) excerpt() (before, marked, after string) {
	before, marked, after = at.before, at.marked, at.after
	if utf8.RuneCountInString(before+marked+after) > longestLine {
		before, marked, after = tail(before, margin), head(marked, longestLine-2*margin), head(after, margin)
	}
	show := func(s string) string { return text.Visible(strings.ReplaceAll(s, "\t", "    ")) }
	return show(before), show(marked), show(after)
}

// head shortens s to its first n characters.
func head(s string, n int) string {
	for offset := range s {
		if n == 0 {
			return s[:offset] + ellipsis
		}
		n--
	}
	return s
}

// tail shortens s to its last n characters.
func tail(s string, n int) string {
	surplus := utf8.RuneCountInString(s) - n
	if surplus <= 0 {
		return s
	}
	return ellipsis + s[len(head(s, surplus))-len(ellipsis):]
}
