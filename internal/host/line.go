package host

import (
	"os"
	"path"
	"path/filepath"

	"github.com/rocheck/rocheck/internal/shell"
)

// HookArgv returns the words of a command line that runs rocheck's hook and nothing else, or nil.
func HookArgv(line, home string) []string {
	if argv := shell.Split(line, home); isHook(argv) {
		return argv
	}
	return nil
}

func isHook(argv []string) bool {
	if len(argv) < 2 || argv[1] != "hook" {
		return false
	}
	if name := path.Base(filepath.ToSlash(argv[0])); name == "rocheck" || name == "rocheck.exe" {
		return true
	}
	self, _ := os.Executable() // it may have been given another name
	return filepath.Base(argv[0]) == filepath.Base(self)
}
