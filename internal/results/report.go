package results

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

// A Report is what a subcommand found, in the terms that all formats share.
// Its texts are raw: each format escapes them in its own way.
type Report struct {
	Title   string // "rocheck test"
	Version string // rocheck's
	Entries []Entry
	Summary string // the last lines
	JSON    any    // what the JSON format writes in place of the above
}

// An Entry is a place in a file, with what there is to say about it.
type Entry struct {
	File     string
	Line     int
	Level    Level
	Kind     string   // a word or two: "newly allowed"
	Subject  string   // the command or rule that it is about
	Headline string   // follows the place, and names the kind
	Details  []string // further lines
	Rule     Rule

	rank int // orders the entries that are shown, the gravest first
}

// A Rule is the check that an entry comes from, as code scanning lists it.
type Rule struct {
	ID, Title, Explanation, Help string
}

// A Level is how much an entry matters.
type Level int

// The levels. Only JUnit shows the last two.
const (
	Error Level = iota
	Warning
	Note
	Passed
	Skipped
)

func (e Entry) place() string {
	return fmt.Sprintf("%s:%d", text.Visible(e.File), e.Line)
}

// describe returns the headline and the details, as lines of printable text.
func (e Entry) describe() string {
	lines := []string{text.Visible(e.Headline)}
	for _, line := range e.Details {
		lines = append(lines, text.Visible(line))
	}
	return strings.Join(lines, "\n")
}

// shown returns the entries that have something to say.
func (r Report) shown() []Entry {
	entries := slices.DeleteFunc(slices.Clone(r.Entries), func(e Entry) bool { return e.Level >= Passed })
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.rank - b.rank })
	return entries
}

func (r Report) summary() string {
	lines := strings.Split(r.Summary, "\n")
	for i, line := range lines {
		lines[i] = text.LogLine(line)
	}
	return strings.Join(lines, "\n")
}

// A Format is a way to write a report.
type Format string

// The formats.
const (
	Text   Format = "text"
	JSON   Format = "json"
	JUnit  Format = "junit"
	SARIF  Format = "sarif"
	GitHub Format = "github"
)

// FormatNames lists the formats for a message.
const FormatNames = "text, json, junit, sarif or github"

// FormatNamed returns one of [FormatNames].
func FormatNamed(name string) (Format, error) {
	format := Format(strings.ToLower(name))
	if format.writer() == nil {
		return "", fmt.Errorf("unknown format %q: use %s", name, FormatNames)
	}
	return format, nil
}

func (f Format) writer() func(io.Writer, Report) error {
	return map[Format]func(io.Writer, Report) error{
		Text: writeText, JUnit: writeJUnit, SARIF: writeSARIF, GitHub: writeAnnotations,
		JSON: func(w io.Writer, report Report) error { return encode(w, report.JSON) },
	}[f]
}

// Write writes a report in this format.
func (f Format) Write(w io.Writer, report Report) error {
	out := bufio.NewWriter(w)
	return errors.Join(f.writer()(out, report), out.Flush())
}
