package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/host/rules"
)

// A Scope says whose settings are meant. The zero value is the user's.
type Scope struct {
	Root    string // those of the project here
	Managed bool   // the administrator's, which hold for every user
}

// settingsFiles returns the files that may hold a scope's hooks. The first is the one to write.
func (t *Target) settingsFiles(env environ.Env, scope Scope) ([]string, error) {
	switch {
	case scope.Managed:
		return t.ManagedFiles(), nil
	case scope.Root == "":
		file := filepath.Join(t.Dir(env), t.HookFile)
		if !filepath.IsAbs(file) {
			return nil, errors.New("there is no home folder: set HOME")
		}
		return t.withAlternatives(file), nil
	}
	var list []string
	for _, file := range t.ProjectHookFiles {
		list = append(list, t.withAlternatives(filepath.Join(scope.Root, file))...)
	}
	return list, nil
}

// withAlternatives returns a file for hooks, and those that the host may read in its place.
func (t *Target) withAlternatives(file string) []string {
	if t.Agent == &agents.Droid {
		return rules.DroidHookFiles(filepath.Dir(file))
	}
	return []string{file}
}

// ManagedFiles returns the administrator's files that may hold hooks, or nil if the host has none on this system.
func (t *Target) ManagedFiles() []string {
	dir := t.ManagedDir()
	if dir == "" || t.ManagedHookFile == "" {
		return nil
	}
	main := filepath.Join(dir, t.ManagedHookFile)
	list := []string{main}
	if t.ManagedDropIns == "" {
		return list
	}
	names, _ := fs.Glob(os.DirFS(dir), t.ManagedDropIns) // the pattern is valid
	for _, name := range names {
		if file := filepath.Join(dir, name); file != main {
			list = append(list, file)
		}
	}
	return list
}
