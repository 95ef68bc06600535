// Package policydiff says how two versions of a policy, of an agent's settings or of
// a set of cases differ, and whether each difference loosens or tightens.
// A difference that cannot be ordered loosens.
package policydiff

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/revision"
)

// mostEntries bounds the entries of one file that are compared each with each.
const mostEntries = 2000

// A Direction is the way in which a difference goes.
type Direction string

// The directions.
const (
	Loosening  Direction = "loosening"
	Tightening Direction = "tightening"
)

func loosensIf(loosens bool) Direction {
	if loosens {
		return Loosening
	}
	return Tightening
}

// A Difference is one thing that has changed. Its place is in the new file, unless that is gone.
type Difference struct {
	File      string    `json:"file"`
	Line      int       `json:"line"`
	Key       string    `json:"key"` // of a policy or of an agent's settings, or else "rule", "case" or "file"
	Direction Direction `json:"direction"`
	Message   string    `json:"message"`
}

// Loosens reports whether more may pass than before.
func (d Difference) Loosens() bool {
	return d.Direction == Loosening
}

// A change collects the differences of one file.
type change struct {
	old, now revision.File
	found    []Difference
}

func (c *change) add(line int, key string, direction Direction, format string, args ...any) {
	file := c.now.Name
	if !c.now.Exists {
		file = c.old.Name
	}
	c.found = append(c.found, Difference{file, max(line, 1), key, direction, redact.Mask(fmt.Sprintf(format, args...))})
}

// inOrder returns the differences as the file has them.
func (c *change) inOrder() []Difference {
	slices.SortStableFunc(c.found, func(a, b Difference) int { return a.Line - b.Line })
	return c.found
}

// isNone reports whether both sides are the same, but for the line ends that a checkout may convert.
func (c *change) isNone() bool {
	plain := func(f revision.File) []byte { return bytes.ReplaceAll(f.Content, []byte("\r\n"), []byte("\n")) }
	return c.old.Exists == c.now.Exists && fmt.Sprint(c.old.Fault) == fmt.Sprint(c.now.Fault) && bytes.Equal(plain(c.old), plain(c.now))
}

// faults tells of a side that does not load, and reports whether the new one does.
func (c *change) faults(old, now error) bool {
	if old, now = cmp.Or(c.old.Fault, old), cmp.Or(c.now.Fault, now); now != nil {
		c.add(1, "file", Loosening, "does not load, so what it restricts may be lost: %v", now)
	} else if old != nil && c.now.Exists {
		c.add(1, "file", Loosening, "loads again, so all that it allows takes effect")
	} else if old != nil {
		c.add(1, "file", Loosening, "is deleted, and could not be read before")
	}
	return now == nil
}
