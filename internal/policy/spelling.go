package policy

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/tomldoc"
	"github.com/rocheck/rocheck/internal/world"
)

// A spelling is an entry of secrets or ask. People write those as they would for
// git, a shell or an agent, so it counts under each way to read it. That can only tighten.
type spelling struct {
	written  string
	readings []string
}

func (s spelling) String() string { return s.written }

func (s *spelling) add(reading string) {
	if filepath.IsAbs(reading) {
		reading = world.Local().FromNative(reading)
	}
	if reading != "" && !slices.Contains(s.readings, reading) {
		s.readings = append(s.readings, reading)
	}
}

// spellings reads each entry of a list. One string can hold thousands of items, so
// past the limit on values, entries are taken only as they were written.
func (d *decoder) spellings(list *tomldoc.Value, read func(v *tomldoc.Value, loosely bool) spelling) []spelling {
	return each(d.texts(list), func(v *tomldoc.Value) spelling {
		loosely := d.readings < tomldoc.MostValues
		if !loosely {
			d.warn(v.Line, "%.80q is taken only as it is written, since the file has too many patterns", v.Text)
		}
		s := read(v, loosely)
		d.readings += len(s.readings)
		return s
	})
}

// splitList cuts an entry into the items of a list, at each byte outside brackets for
// which separates holds. The items lose their surrounding blanks and any comment.
func splitList(entry string, separates func(i int) bool) []string {
	var items []string
	start, depth := 0, 0
	for i := range len(entry) + 1 {
		switch {
		case i == len(entry), depth == 0 && (entry[i] == '\n' || separates(i)):
			item, _, _ := strings.Cut(entry[start:i], " #")
			if item = strings.TrimSpace(item); item != "" {
				items = append(items, item)
			}
			start = i + 1
		case strings.IndexByte("([{", entry[i]) >= 0:
			depth++
		case strings.IndexByte(")]}", entry[i]) >= 0:
			depth = max(depth-1, 0)
		}
	}
	return items
}
