package install

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/jsonread"
)

// A Change is an edit of a settings file that has been worked out but not made.
type Change struct {
	File string

	before, after []byte // nil for no file
	ours          bool   // the file holds nothing but rocheck's hook
}

// planChange works out what edit would make of a file, and writes nothing.
func planChange(file string, edit func([]byte) ([]byte, error)) (*Change, error) {
	before, err := readIfPresent(file)
	if err != nil {
		return nil, err
	}
	after, err := edit(bytes.Clone(before))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return &Change{File: file, before: before, after: after}, nil
}

// readIfPresent returns nil for a file that is not there.
func readIfPresent(file string) ([]byte, error) {
	data, err := files.Read(file, jsonread.MaxSettings)
	if files.Missing(err) {
		return nil, nil
	}
	return data, err
}

// Needed reports whether the file is not yet as it should be.
func (c *Change) Needed() bool {
	return !bytes.Equal(c.before, c.after)
}

// Backup returns where Apply keeps the present contents, or "" if nothing of the user's is at stake.
func (c *Change) Backup() string {
	if c.before == nil || c.after == nil || c.ours {
		return ""
	}
	return c.File + ".rocheck.bak"
}

// Apply makes the change in one step. If the file is a link, it changes the file behind it.
func (c *Change) Apply() error {
	if c.after == nil {
		return os.Remove(c.File)
	}
	target, err := followLinks(c.File)
	if err != nil {
		return err
	}
	perm := fs.FileMode(0o600) // settings often come to hold keys
	if info, err := os.Stat(target); err == nil {
		perm = info.Mode().Perm()
	}
	if backup := c.Backup(); backup != "" {
		if err := files.Replace(backup, c.before, perm); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	return files.Replace(target, c.after, perm)
}

// followLinks is [filepath.EvalSymlinks] for a file that need not exist.
func followLinks(file string) (string, error) {
	target, err := filepath.EvalSymlinks(file)
	if !errors.Is(err, fs.ErrNotExist) {
		return target, err
	}
	if link, err := os.Readlink(file); err == nil {
		return "", fmt.Errorf("%s is a link to %s, which does not exist", file, link)
	}
	return file, nil
}
