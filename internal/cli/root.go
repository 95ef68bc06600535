package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/rocheck/rocheck/internal/world"
)

func addRootFlag(flags *pflag.FlagSet) *string {
	return flags.String("root", "", "take `DIR` for the project, in place of the enclosing work tree")
}

// projectRoot returns the folder that --root names, or else the work tree around dir.
func projectRoot(flag, dir string) (string, error) {
	path, err := folder(cmp.Or(flag, dir))
	if err != nil || flag != "" {
		return path, err
	}
	return world.FindRoot(path), nil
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
