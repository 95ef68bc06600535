package inspect

import (
	"slices"
	"strings"
	"testing"
)

// A database cannot make its schema larger than itself, by pages or cells that point at each other.
func FuzzReadSchema(f *testing.F) {
	page := make([]byte, 512)
	copy(page, "SQLite format 3\x00\x02\x00")
	copy(page[100:], "\x0d\x00\x00\x00\x01\x01\x00\x00\x01\x00") // a leaf with one cell, at 256
	copy(page[256:], "\x05\x01table")
	f.Add(page)
	overlapping := slices.Clone(page)
	copy(overlapping[103:], "\x00\x08\x01\x00\x00"+strings.Repeat("\x01\x00", 8)) // eight cells, all at 256
	overlapping[256] = 100
	f.Add(overlapping)
	f.Fuzz(func(t *testing.T, data []byte) {
		rows, _ := readSchema(data)
		size := 0
		for _, row := range rows {
			size += len(row)
		}
		if size > len(data) {
			t.Errorf("a file of %d bytes has a schema of %d", len(data), size)
		}
	})
}
