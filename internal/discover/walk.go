package discover

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

const mostFolders = 20_000

const (
	// generatedFolders hold dependencies and build output, and are not entered.
	generatedFolders = "node_modules bower_components vendor target dist venv site-packages __pycache__ _build deps obj Pods CMakeFiles"
	// asideFolders hold other projects than the one that is being worked on.
	asideFolders = "testdata fixtures __fixtures__ example examples samples templates third_party third-party external"
)

// A folder is one of the project's. Workspaces need no list, as every folder is looked at.
type folder struct {
	path  string
	files []string
	aside bool // its tasks are not offered
}

// walk lists the folders level by level. It follows no link, and enters no other repository.
func (p *Project) walk() {
	for queue := []folder{{path: p.root}}; len(queue) > 0; queue = queue[1:] {
		if len(p.folders) == mostFolders {
			p.warn(fmt.Sprintf("looked for tasks only in the %d folders nearest to the root", mostFolders))
			return
		}
		f := queue[0]
		entries, err := os.ReadDir(f.path)
		if err != nil {
			p.warn(err.Error())
		}
		var below []folder
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() || name == ".git" {
				f.files = append(f.files, name)
			} else if name[0] != '.' && !text.IsOneOf(name, generatedFolders) {
				below = append(below, folder{path: filepath.Join(f.path, name), aside: f.aside || text.IsOneOf(name, asideFolders)})
			}
		}
		if f.path == p.root || f.first(".git pyvenv.cfg CMakeCache.txt") == "" {
			p.folders, queue = append(p.folders, f), append(queue, below...)
		}
	}
}

// first returns the folder's file for the first of the space-separated patterns that has one, or "".
func (f folder) first(patterns string) string {
	for pattern := range strings.FieldsSeq(patterns) {
		if i := slices.IndexFunc(f.files, func(name string) bool { return matches(pattern, name) }); i >= 0 {
			return f.files[i]
		}
	}
	return ""
}

// upward returns dir and the folders above it, as far as they are in the project.
func (p *Project) upward(dir string) []string {
	var dirs []string
	for ; len(dir) > len(p.root); dir = filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return append(dirs, p.root)
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}
