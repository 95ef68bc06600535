// Package environ reads an environment that is passed around as a value, so
// that no verdict depends on the process that happens to compute it.
package environ

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Env is a list of NAME=value, as os.Environ returns it. A later entry wins.
type Env []string

// Lookup returns a variable's value, and whether it is set. On Windows, where PATH is often Path, it ignores letter case.
func (e Env) Lookup(name string) (string, bool) {
	for _, entry := range slices.Backward(e) {
		if len(entry) > len(name) && entry[len(name)] == '=' && isSameName(entry[:len(name)], name) {
			return entry[len(name)+1:], true
		}
	}
	return "", false
}

func isSameName(a, b string) bool {
	return a == b || runtime.GOOS == "windows" && strings.EqualFold(a, b)
}

// Get returns a variable's value, or "".
func (e Env) Get(name string) string {
	value, _ := e.Lookup(name)
	return value
}

// Home returns the user's home folder, or "".
func (e Env) Home() string {
	if home := e.Get("HOME"); home != "" {
		return home
	}
	return e.Get("USERPROFILE")
}

// ConfigDir returns rocheck's configuration folder, or "" where there is no home.
func (e Env) ConfigDir() string {
	return e.baseDir("XDG_CONFIG_HOME", ".config")
}

// StateDir returns rocheck's state folder, or "" where there is no home.
func (e Env) StateDir() string {
	return e.baseDir("XDG_STATE_HOME", ".local/state")
}

// baseDir ignores a relative setting, which would point into the project.
func (e Env) baseDir(variable, fallback string) string {
	home := e.Home()
	if runtime.GOOS == "windows" && !filepath.IsAbs(home) { // such as /c/Users/me
		home = e.Get("USERPROFILE")
	}
	for _, dir := range [...]string{e.Get(variable), filepath.Join(home, fallback)} {
		if filepath.IsAbs(dir) {
			return filepath.Join(dir, "rocheck")
		}
	}
	return ""
}
