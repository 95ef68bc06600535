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

const backupSuffix = ".rocheck.bak"

// A Change is an edit of a settings file that has been worked out but not made.
type Change struct {
	File string

	before, after []byte // nil for no file
	ours          bool   // the file holds nothing but rocheck's hook
	public        bool   // every user has to read it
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
	return c.File + backupSuffix
}

// Contents returns the file as the change would leave it.
func (c *Change) Contents() []byte {
	return c.after
}

// Apply makes the change in one step. If the file is a link, it changes the file behind it.
// It fails if someone has edited the file since the change was worked out.
func (c *Change) Apply() error {
	target, err := followLinks(c.File)
	if err != nil {
		return err
	}
	if err := errors.Join(files.RemoveLeftovers(target), files.RemoveLeftovers(c.File+backupSuffix)); err != nil {
		return err
	}
	if c.after == nil {
		if err := c.isCurrent(); err != nil {
			return err
		}
		return os.Remove(c.File)
	}
	perm := fs.FileMode(0o600) // settings often come to hold keys
	if info, err := os.Stat(target); err == nil {
		perm = info.Mode().Perm()
	} else if c.public {
		perm = 0o644
	}
	if backup := c.Backup(); backup != "" {
		if err := files.Replace(backup, c.before, perm); err != nil {
			return err
		}
	}
	if err := files.MakeFolders(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	return files.ReplaceIf(target, c.after, perm, c.isCurrent)
}

func (c *Change) isCurrent() error {
	now, err := readIfPresent(c.File)
	if err == nil && !bytes.Equal(now, c.before) {
		return fmt.Errorf("another program has changed %s in the meantime: run this again", c.File)
	}
	return err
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
