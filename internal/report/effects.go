package report

import (
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/text"
)

const (
	opWidth      = len("unknown  ")
	targetWidth  = 14 // at least
	widestTarget = 40
)

// Effects writes what a line would do, one effect a line.
func (p Printer) Effects(line *effect.Line) {
	type effectRow struct{ op, target, note string }
	var rows []effectRow
	width := targetWidth
	for _, row := range judge.Rows(line) {
		r := effectRow{row.Op, text.Visible(row.Target), text.Visible(row.Note)}
		if n := cells(r.target) + len(indent); n <= widestTarget && r.note != "" {
			width = max(width, n)
		}
		rows = append(rows, r)
	}
	for _, r := range rows {
		switch op := p.paint(bold, r.op) + strings.Repeat(" ", opWidth-len(r.op)); {
		case r.note == "", r.target == "":
			p.printf("%s%s\n", op, r.target+r.note)
		default:
			p.printf("%s%s%s\n", op, pad(r.target+indent, width), p.paint(faint, r.note))
		}
	}
}
