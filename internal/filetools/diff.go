package filetools

import (
	"slices"
	"strconv"
	"strings"
)

// A filePatch is the part of a unified diff that is about one file.
type filePatch struct {
	names   []string // the names in its headers; patch picks one of them
	creates bool     // the file may be missing before
	deletes bool     // the file may be missing afterwards
	renames bool     // the file is renamed or copied, so both names count
	hunks   bool
}

// parseDiff returns the files of a unified diff. It reports false for any text in which patch
// might find more: a context diff, an ed script, an indented diff, a quoted name or a link.
func parseDiff(text string) (files []filePatch, understood bool) {
	var file filePatch
	var old, fresh int // the lines that are left of a hunk
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if old > 0 || fresh > 0 {
			if !countLine(line, &old, &fresh) {
				return nil, false
			}
			continue
		}
		names, header := headerNames(line)
		if header && file.hunks || strings.HasPrefix(line, "diff --git ") && file.names != nil {
			files, file = append(files, file), filePatch{}
		}
		switch {
		case header:
			understood = file.addNames(names)
		case strings.HasPrefix(line, "@@ -"):
			old, fresh, understood = file.addHunk(line)
		default:
			understood = file.addRemark(line)
		}
		if !understood {
			return nil, false
		}
	}
	if file.names != nil || file.hunks {
		files = append(files, file)
	}
	return files, files != nil
}

// countLine counts one line of a hunk, and reports whether it belongs there.
func countLine(line string, old, fresh *int) bool {
	switch (line + " ")[0] {
	case ' ':
		*old--
		*fresh--
	case '-':
		*old--
	case '+':
		*fresh--
	case '\\':
	default:
		return false
	}
	return *old >= 0 && *fresh >= 0
}

// headerNames returns the names on a line, if it is a header. They are nil if they are not known.
func headerNames(line string) (names []string, header bool) {
	if rest, found := strings.CutPrefix(line, "diff --git "); found {
		if names = strings.Fields(rest); len(names) != 2 {
			return nil, true
		}
		return names, true
	}
	for _, mark := range []string{"--- ", "+++ ", "Index:"} {
		if rest, found := strings.CutPrefix(line, mark); found {
			// A name may hold spaces only if a tab ends it.
			name, _, ended := strings.Cut(strings.TrimLeft(rest, " \t"), "\t")
			if !ended {
				name, _, _ = strings.Cut(name, " ")
			}
			return []string{strings.TrimRight(name, " ")}, true
		}
	}
	return nil, false
}

func (f *filePatch) addNames(names []string) bool {
	for _, name := range names {
		if name == "" || strings.HasPrefix(name, `"`) {
			return false
		}
		if name != "/dev/null" && !slices.Contains(f.names, name) {
			f.names = append(f.names, name)
		}
	}
	return names != nil
}

// addHunk reads "@@ -1,2 +1,3 @@", and returns its two counts.
func (f *filePatch) addHunk(line string) (old, fresh int, understood bool) {
	fields := strings.Fields(line)
	if len(fields) < 3 {
		return 0, 0, false
	}
	count := func(span string) int {
		_, length, given := strings.Cut(span, ",")
		if !given {
			return 1
		}
		if n, err := strconv.Atoi(length); err == nil {
			return n
		}
		return -1
	}
	old, fresh = count(fields[1]), count(fields[2])
	f.hunks, f.creates, f.deletes = true, f.creates || old == 0, f.deletes || fresh == 0
	return old, fresh, old >= 0 && fresh >= 0
}

// addRemark reads a line that is neither a header nor part of a hunk.
func (f *filePatch) addRemark(line string) bool {
	begins := func(text string, marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(text, mark) })
	}
	bare := strings.TrimRight(strings.TrimLeft(line, " \tX"), " \t")
	if begins(bare, "old mode ", "new mode ", "new file mode ", "deleted file mode ", "index ") {
		f.creates, f.deletes = f.creates || begins(bare, "new file"), f.deletes || begins(bare, "deleted")
		mode := bare[strings.LastIndex(bare, " ")+1:]
		return strings.Contains(mode, "..") || strings.HasPrefix(mode, "100")
	}
	f.renames = f.renames || begins(bare, "rename from ", "rename to ", "copy from ", "copy to ")
	command := strings.Trim(bare, "0123456789,")
	return !begins(bare, "*** ", "****", "--- ", "+++ ", "- -", "@@ ", "Index:", "diff --git ") &&
		!slices.Contains([]string{"a", "c", "d", "i", "s/.//"}, command)
}
