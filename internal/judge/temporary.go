package judge

import (
	"path"
	"slices"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
)

// temporaryFolders returns the real paths of the system's folders for temporary files.
func temporaryFolders(line *effect.Line) []string {
	var folders []string
	for _, folder := range []string{"/tmp", "/var/tmp", "/var/folders", "/dev/shm", line.Env.Get("TMPDIR")} {
		if folder = realPath(line, folder); len(folder) > 1 {
			folders = append(folders, folder)
		}
	}
	return folders
}

// isTemporary reports whether a real path lies in one of the temporary folders. The project and the
// home folder never do, wherever they lie, though a temporary folder may lie inside the home.
func isTemporary(line *effect.Line, folders []string, file string) bool {
	if line.Project.InRoot(file) || holdsProjectOrHome(line, file) {
		return false
	}
	home := realPath(line, line.Env.Home())
	return slices.ContainsFunc(folders, func(folder string) bool {
		return world.Within(folder, file) && (!line.Project.HoldsHome(folder) || !world.Within(home, file))
	})
}

// realPath follows the links in an absolute path. It returns "" for any other.
func realPath(line *effect.Line, name string) string {
	if target, err := line.Project.Resolve("/", name); err == nil && path.IsAbs(line.Project.Spell(name)) {
		return target.Path
	}
	return ""
}
