package edit

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
)

// maxLines bounds the lines of one diff that are kept or removed. What a call adds is all shown.
const maxLines = 2000

// A Diff is what a call would do to one file.
type Diff struct {
	File    string `json:"file"`
	Change  string `json:"change"` // in a few words, such as "replaces 3 lines"
	Note    string `json:"note,omitempty"`
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
	Lines   []Line `json:"lines,omitempty"`
}

// A Line is a line of a diff.
type Line struct {
	Kind   Kind   `json:"kind"`
	Number int    `json:"number,omitempty"` // in the file as it is now
	Text   string `json:"text"`
}

// A Kind says what becomes of a line.
type Kind string

// The kinds.
const (
	Kept    Kind = "kept"
	Removed Kind = "removed"
	Added   Kind = "added"
	Gap     Kind = "gap" // it stands for lines that are not shown
)

func (f file) compare(after string) Diff {
	diff := Diff{File: f.path, Note: f.problem}
	// It fails only for edits that do not fit the text, and these were made from it.
	unified, _ := udiff.ToUnifiedDiff("", "", f.text, udiff.Lines(f.text, after), udiff.DefaultContextLines)
	for _, hunk := range unified.Hunks {
		diff.gap()
		number := hunk.FromLine
		for _, line := range hunk.Lines {
			if line.Kind == udiff.Insert {
				diff.add(Line{Added, 0, line.Content})
				continue
			}
			kind := Kept
			if line.Kind == udiff.Delete {
				kind = Removed
			}
			// Only what comes from the disk is masked: in a new line, a mask could hide code.
			diff.add(Line{kind, number, redact.Mask(line.Content)})
			number++
		}
	}
	diff.sumUp()
	return diff
}

func (d *Diff) sumUp() {
	switch {
	case d.Removed > 0:
		d.Change = "replaces " + text.Counted(d.Removed, "line")
	case d.Added > 0:
		d.Change = "adds " + text.Counted(d.Added, "line")
	default:
		d.Change = "changes nothing"
	}
}

func (d *Diff) add(line Line) {
	switch line.Kind {
	case Added:
		d.Added++
	case Removed:
		d.Removed++
	}
	if line.Kind != Added && len(d.Lines) >= maxLines+d.Added {
		d.gap()
		return
	}
	line.Text = strings.TrimSuffix(line.Text, "\n")
	d.Lines = append(d.Lines, line)
}

func (d *Diff) addText(kind Kind, text string) {
	for line := range strings.Lines(text) {
		d.add(Line{Kind: kind, Text: line})
	}
}

// gap parts what follows from any lines before it.
func (d *Diff) gap() {
	if last := len(d.Lines) - 1; last >= 0 && d.Lines[last].Kind != Gap {
		d.Lines = append(d.Lines, Line{Kind: Gap})
	}
}
