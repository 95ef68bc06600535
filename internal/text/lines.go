package text

import (
	"bytes"
	"slices"
)

// Lines tells on which line of a text a byte stands.
type Lines struct {
	starts []int // the offset of each line
}

// LinesOf finds the lines of a text.
func LinesOf(data []byte) Lines {
	starts, offset := make([]int, 0, bytes.Count(data, []byte("\n"))+1), 0
	for line := range bytes.Lines(data) {
		starts, offset = append(starts, offset), offset+len(line)
	}
	return Lines{starts}
}

// At returns the number of the line at an offset. The first is 1.
func (l Lines) At(offset int) int {
	number, _ := slices.BinarySearch(l.starts, offset+1)
	return max(number, 1)
}
