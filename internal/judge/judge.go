// Package judge holds the answers that are functions of a line's effects: what the
// guard prompts for, what stays inside the scratch folders, and what a card says.
// None of them reads the command, or knows a program by its name.
package judge

import (
	"path"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
)

// named returns the path of an effect as the line spells it and as it really is, as far as each is known.
func named(e effect.Effect) []string {
	var paths []string
	if e.Word.Text != "" && !e.Word.Unknown {
		paths = append(paths, path.Clean(world.Locate(e.Step.Dir, e.Word.Text)))
	}
	if e.Target != "" {
		paths = append(paths, e.Target)
	}
	return paths
}

// exists reports whether something lies at a real path before the line runs.
func exists(line *effect.Line, file string) bool {
	route, _ := line.Project.Route("/", file, true)
	return route.Exists
}

func isFolder(line *effect.Line, file string) bool {
	route, _ := line.Project.Route("/", file, true)
	return route.Mode.IsDir()
}
