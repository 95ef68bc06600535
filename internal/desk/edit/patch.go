package edit

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/codexpatch"
	"github.com/rocheck/rocheck/internal/text"
)

// maxCompared bounds the files of one patch that are read.
const maxCompared = 20

// A section is the part of a patch in Codex's format that is about one file.
type section struct {
	header codexpatch.Header
	path   string
	lines  []string
}

func patchDiffs(dir, patch string) []Diff {
	var diffs []Diff
	for i, s := range sections(text.UnixLines(patch)) {
		if !filepath.IsAbs(s.path) {
			s.path = filepath.Join(dir, s.path)
		}
		s.path = filepath.Clean(s.path) // as the hook judged it: after a link, .. would lead to another file
		f := file{path: s.path, exists: true, problem: "The patch has too many files to compare this one."}
		if i < maxCompared {
			f = open(s.path)
		}
		diffs = append(diffs, s.diff(f))
	}
	return diffs
}

func sections(patch string) []section {
	var all []section
	for line := range strings.Lines(patch) {
		switch header, path := codexpatch.Cut(line); {
		case header != "" && header != codexpatch.Move:
			all = append(all, section{header: header, path: path})
		case all != nil && !isMarker(line):
			all[len(all)-1].lines = append(all[len(all)-1].lines, line)
		}
	}
	return all
}

func isMarker(line string) bool {
	return slices.Contains([]string{"*** Begin Patch", "*** End Patch", "*** End of File"}, strings.TrimSpace(line))
}

func (s section) diff(f file) Diff {
	switch s.header {
	case codexpatch.Delete:
		return f.deleted()
	case codexpatch.Add:
		var content strings.Builder
		for _, line := range s.lines {
			content.WriteString(strings.TrimPrefix(line, "+"))
		}
		return f.overwritten(content.String())
	}
	// An update is a diff already, and the host looks for its place loosely.
	diff, moved := Diff{File: s.path}, ""
	for _, line := range s.lines {
		switch header, target := codexpatch.Cut(line); {
		case header == codexpatch.Move:
			moved = ", and moves it to " + target
		case strings.HasPrefix(line, "@@"):
			diff.gap()
		case line[0] == '+':
			diff.add(Line{Kind: Added, Text: line[1:]})
		case line[0] == '-':
			diff.add(Line{Kind: Removed, Text: line[1:]})
		default:
			diff.add(Line{Kind: Kept, Text: strings.TrimPrefix(line, " ")})
		}
	}
	diff.sumUp()
	diff.Change += moved
	return diff
}
