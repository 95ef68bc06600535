package transcript

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Find returns the .jsonl files below a folder, and reports the folders that it cannot list.
func Find(folder string, warn func(error)) []string {
	var found []string
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error { // errors go to warn
		switch {
		case err != nil:
			warn(&fs.PathError{Op: "listing", Path: folder, Err: err})
		case !entry.IsDir() && strings.EqualFold(filepath.Ext(name), ".jsonl"):
			found = append(found, filepath.Join(folder, name))
		}
		return nil
	})
	return found
}
