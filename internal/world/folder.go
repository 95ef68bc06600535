package world

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/rocheck/rocheck/internal/files"
)

// maxFolderEntries is the size of the largest single folder that is listed.
const maxFolderEntries = 250_000

var errHugeFolder = errors.New("it has too many entries")

// An Entry is one name in a folder.
type Entry struct {
	Name string
	Type fs.FileMode
}

// IsLink reports whether the entry is a symbolic link.
func (e Entry) IsLink() bool { return e.Type&fs.ModeSymlink != 0 }

// ReadFolder lists a real folder, in no particular order. A folder that is missing, or that this user may not read,
// counts as empty, since the command would find nothing in it either.
func ReadFolder(dir string) ([]Entry, error) {
	folder, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if files.Missing(err) || errors.Is(err, fs.ErrPermission) {
		return nil, nil
	}
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer folder.Close()
	found, err := folder.ReadDir(maxFolderEntries + 1)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, errors.Unwrap(err)
	case len(found) > maxFolderEntries:
		return nil, errHugeFolder
	}
	entries := make([]Entry, len(found))
	for i, entry := range found {
		entries[i] = Entry{Name: entry.Name(), Type: entry.Type()}
	}
	return entries, nil
}

// List is like ReadFolder, but sorts and caches the entries. The result must not be changed.
func (p *Project) List(dir string) ([]Entry, error) {
	if entries, seen := p.folders[dir]; seen {
		return entries, nil
	}
	entries, err := p.System().ReadFolder(dir)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	p.folders[dir] = entries
	return entries, nil
}
