package testenv

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Tree returns the real path of a new folder with the named files, each holding
// the line "X". A name written "NAME -> TARGET" is a link, and "NAME/" is an empty folder.
func Tree(tb testing.TB, names ...string) string {
	tb.Helper()
	dir, err := filepath.EvalSymlinks(tb.TempDir())
	for _, name := range names {
		err = errors.Join(err, create(dir, name))
	}
	if err != nil {
		tb.Fatal(err)
	}
	return dir
}

func create(dir, name string) error {
	if strings.HasSuffix(name, "/") && !strings.Contains(name, " -> ") {
		return os.MkdirAll(filepath.Join(dir, name), 0o755)
	}
	name, target, isLink := strings.Cut(name, " -> ")
	name = filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	if isLink {
		return os.Symlink(target, name)
	}
	return os.WriteFile(name, []byte("X\n"), 0o644)
}
