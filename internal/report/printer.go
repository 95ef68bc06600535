// Package report writes verdicts, reason codes and table entries as text for a
// terminal, and the last two also as JSON. Whatever came from a command or a
// policy is escaped on the way.
package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/rocheck/rocheck/internal/text"
)

// A Printer writes to one stream.
type Printer struct {
	Out    io.Writer
	Colour bool
}

// A style is the parameter of an ANSI escape sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "36"
)

const (
	indent     = "  "
	pageWidth  = 80
	widestName = 26
)

func (p Printer) printf(format string, args ...any) {
	fmt.Fprintf(p.Out, format, args...)
}

func (p Printer) paint(how style, s string) string {
	if !p.Colour {
		return s
	}
	return "\x1b[" + string(how) + "m" + s + "\x1b[0m"
}

func (p Printer) paragraph(s string) {
	for _, line := range Wrap(s, pageWidth) {
		p.printf("%s\n", line)
	}
}

// A row is one line of a two-column table, or several if it is long.
type row struct {
	name, detail string
}

// section writes a heading and its rows, or nothing if there are no rows.
func (p Printer) section(heading string, rows []row) {
	if len(rows) > 0 {
		p.printf("\n%s\n", p.paint(bold, heading))
		p.rows(indent, rows)
	}
}

// rows aligns the details. A name that is too long for its column stands above its detail.
func (p Printer) rows(left string, rows []row) {
	column := 0
	for _, r := range rows {
		if n := cells(r.name); n <= widestName && r.detail != "" {
			column = max(column, n)
		}
	}
	column += len(indent)
	for _, r := range rows {
		names, details := Wrap(r.name, pageWidth-len(left)), Wrap(r.detail, pageWidth-len(left)-column)
		if len(names) == 1 && len(details) > 0 && cells(names[0]) < column {
			p.printf("%s%s%s\n", left, pad(names[0], column), details[0])
			names, details = nil, details[1:]
		}
		for _, name := range names {
			p.printf("%s%s\n", left, name)
		}
		for _, detail := range details {
			p.printf("%s%s\n", pad(left, len(left)+column), detail)
		}
	}
}

func pad(s string, columns int) string {
	return s + strings.Repeat(" ", max(columns-cells(s), 0))
}

// cells returns how many columns of a terminal the printable text s takes.
func cells(s string) int {
	total := 0
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}

// Wrap breaks s between words into printable lines of at most limit columns.
func Wrap(s string, limit int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text.Visible(s)) {
		if last := len(lines) - 1; last >= 0 && cells(lines[last])+1+cells(word) <= limit {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
