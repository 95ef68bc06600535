package oracle

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/world"
)

// shortestCanary keeps a line such as "x" from being found in any output.
const shortestCanary = 6

// A canary is a line that only a secret holds. Git reads a tracked secret from
// its own store, so it is the output that gives it away, not an open.
type canary struct {
	file, line string
}

func findCanaries(project *world.Project, command string) ([]canary, error) {
	var canaries []canary
	var public strings.Builder
	public.WriteString(command)
	err := filepath.WalkDir(project.Root(), func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case !entry.Type().IsRegular():
			return nil
		}
		data, err := os.ReadFile(file)
		if !project.IsSecret(file) || project.HoldsNoSecret(file) {
			public.Write(data)
			return err
		}
		for line := range strings.Lines(string(data)) {
			canaries = append(canaries, canary{file, strings.TrimSpace(line)})
		}
		return err
	})
	return slices.DeleteFunc(canaries, func(c canary) bool {
		return len(c.line) < shortestCanary || strings.Contains(public.String(), c.line)
	}), err
}
