package audit

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/transcript"
	"github.com/rocheck/rocheck/internal/world"
)

// unknownRoot stands for the project of a transcript that names none.
const unknownRoot = "/unknown/project"

// A place is where a call was made. Both folders are clean and absolute.
type place struct{ root, dir string }

func placeOf(call transcript.Record) place {
	root := filepath.Clean(call.Root)
	if !filepath.IsAbs(root) {
		root = unknownRoot
	}
	if filepath.IsAbs(call.Dir) {
		return place{root, filepath.Clean(call.Dir)}
	}
	if call.Dir == call.Root { // the path is in the form of another operating system
		return place{root, root}
	}
	return place{root, filepath.Join(root, call.Dir)}
}

// sortedPlaces gives the same report the same examples each time.
func sortedPlaces(calls map[place][]transcript.Record) []place {
	return slices.SortedFunc(maps.Keys(calls), func(a, b place) int {
		return cmp.Or(cmp.Compare(a.root, b.root), cmp.Compare(a.dir, b.dir))
	})
}

// A site is where the calls of a place are judged: there if it still exists, and
// otherwise in an empty stand-in. That shows what a command's text does, though
// not what its links, globs and git settings did.
type site struct {
	place
	project string // whose policy applies, or ""
	prefix  string // what was put before the root to make the stand-in
}

// visit returns a site, which must be left.
func (p place) visit() (site, error) {
	s := site{place: p}
	below, inside := p.below()
	if isFolder(p.root) {
		if s.project = p.root; !inside || isFolder(p.dir) {
			return s, nil
		}
	}
	temp, err := os.MkdirTemp("", "rocheck-audit-")
	if err != nil {
		return s, fmt.Errorf("making a stand-in for %s: %w", p.dir, err)
	}
	if s.prefix, err = filepath.Abs(temp); err != nil {
		return s, err
	}
	s.root = filepath.Join(s.prefix, p.root)
	if os.MkdirAll(filepath.Join(s.root, below), 0o700) != nil { // no folder can have that name here
		s.root, below = s.prefix, "."
	}
	if inside {
		s.dir = filepath.Join(s.root, below)
	}
	return s, nil
}

// below returns the way from the root down to the folder, if it lies inside.
func (p place) below() (string, bool) {
	below, inside := world.Relative(p.root, p.dir)
	return cmp.Or(below, "."), inside
}

func (s site) gone() bool { return s.prefix != "" }

func (s site) leave() error {
	if !s.gone() {
		return nil
	}
	return os.RemoveAll(s.prefix)
}

// relocate points a command's absolute paths into the stand-in.
func (s site) relocate(command string) string {
	if !s.gone() {
		return command
	}
	return replaceFolder(command, strings.TrimPrefix(s.root, s.prefix), s.root)
}

// restore undoes relocate, in a message.
func (s site) restore(message string) string {
	if !s.gone() {
		return message
	}
	return strings.ReplaceAll(message, s.prefix, "")
}

// replaceFolder replaces an absolute path where it is not a part of a longer name.
func replaceFolder(text, folder, with string) string {
	const delimiters = " \t\n'\"`=:;&|<>()"
	if len(folder) < 2 {
		return text
	}
	var b strings.Builder
	copied := 0
	for from := 0; ; {
		i := strings.Index(text[from:], folder)
		if i < 0 {
			return b.String() + text[copied:]
		}
		start, end := from+i, from+i+len(folder)
		if (start == 0 || strings.IndexByte(delimiters, text[start-1]) >= 0) &&
			(end == len(text) || strings.IndexByte(delimiters+"/", text[end]) >= 0) {
			b.WriteString(text[copied:start] + with)
			copied = end
		}
		from = end
	}
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
