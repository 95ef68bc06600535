package worldtest

import (
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/rocheck/rocheck/internal/world"
)

// drives keeps each drive in a folder of dir that is named by its letter.
type drives struct {
	world.System
	dir string
}

// Native finds each component as Windows would.
func (d drives) Native(name string) string {
	if world.ToWindows(name) == name {
		return name
	}
	native := d.dir
	for part := range strings.SplitSeq(name[1:], "/") {
		native = world.Join(native, storedName(native, part))
	}
	return native
}

func (d drives) FromNative(name string) string {
	return world.FromWindows(strings.TrimPrefix(name, d.dir))
}

func storedName(dir, name string) string {
	if _, err := os.Lstat(dir + "/" + name); err == nil {
		return name
	}
	entries, _ := os.ReadDir(dir) // a missing folder has no names
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) || strings.EqualFold(shortName(entry.Name()), name) {
			return entry.Name()
		}
	}
	return name
}

// shortName returns the first name that NTFS would try for one that does not fit eight characters and three.
func shortName(name string) string {
	plain := strings.ReplaceAll(strings.TrimLeft(name, "."), " ", "")
	extension := path.Ext(plain)
	stem := strings.ReplaceAll(strings.TrimSuffix(plain, extension), ".", "")
	if stem+extension == name && len(stem) <= 8 && len(extension) <= len(".txt") {
		return name
	}
	return stem[:min(len(stem), 6)] + "~1" + extension[:min(len(extension), len(".txt"))]
}

func (d drives) Lstat(name string) (fs.FileInfo, error) { return d.System.Lstat(d.Native(name)) }
func (d drives) Stat(name string) (fs.FileInfo, error) {
	info, err := d.System.Stat(d.Native(name))
	return runnable{info}, err
}

func (d drives) Readlink(name string) (string, error) { return d.System.Readlink(d.Native(name)) }
func (d drives) ReadFolder(dir string) ([]world.Entry, error) {
	return d.System.ReadFolder(d.Native(dir))
}
func (d drives) CanOpen(name string) bool { return d.System.CanOpen(d.Native(name)) }
func (d drives) CanEnter(dir string) bool { return d.System.CanEnter(d.Native(dir)) }

func (d drives) ReadFile(name string, limit int) ([]byte, error) {
	return d.System.ReadFile(d.Native(name), limit)
}

// A runnable file is any on Windows, which has no mode for that.
type runnable struct{ fs.FileInfo }

func (r runnable) Mode() fs.FileMode { return r.FileInfo.Mode() | 0o111 }
