package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/world"
)

func addRootFlag(flags *pflag.FlagSet) *string {
	return flags.String("root", "", "use `DIR` as the project's root, in place of the enclosing git work tree")
}

// locate returns the absolute path of dir, and the folder that --root names or else the work tree around dir.
func locate(rootFlag, dir string) (root, start string, err error) {
	if start, err = folder(dir); err != nil {
		return "", "", err
	}
	if rootFlag == "" {
		return world.FindRoot(start), start, nil
	}
	root, err = folder(rootFlag)
	return root, start, err
}

// folder returns the absolute path of a folder that exists; of the current one for "".
func folder(name string) (string, error) {
	path, err := filepath.Abs(name)
	if err != nil {
		return "", fmt.Errorf("cannot find the current folder: %w", err)
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return "", fmt.Errorf("there is no folder %s", path)
	}
	return path, nil
}
