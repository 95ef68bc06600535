package world

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
)

// FindNativeProgram is FindProgram as PowerShell searches. On Windows it tries .ps1, and then the endings in PATHEXT.
// The file that it returns may thus be a script.
func (p *Project) FindNativeProgram(env environ.Env, dir, name string) (file string, inProject bool) {
	if !p.windows {
		return p.FindProgram(env, dir, name)
	}
	listed := strings.Split(strings.ToLower(cmp.Or(env.Get("PATHEXT"), ".COM;.EXE;.BAT;.CMD")), ";")
	return p.findOnWindows(env, dir, name, slices.Concat([]string{".ps1"}, listed, []string{""}))
}

// findOnWindows keeps searching the project's folders on PATH even after a match. Shells differ on which files they
// take for programs, and may reorder PATH.
func (p *Project) findOnWindows(env environ.Env, dir, name string, endings []string) (file string, inProject bool) {
	for _, folder := range ShellFolders(env, name) {
		if file != "" && path.IsAbs(folder) && !p.InWorkTrees(path.Clean(folder)) {
			continue
		}
		for _, ending := range endings {
			candidate := folder + "/" + path.Base(name) + ending
			target, err := p.Resolve(dir, candidate)
			switch {
			case err != nil && p.InWorkTrees(p.real(Locate(dir, folder))):
				return candidate, true
			case err != nil || !target.Exists || !target.Mode.IsRegular():
			case p.InWorkTrees(target.Path) || p.Controls(dir, folder):
				return candidate, true
			case file == "" && path.IsAbs(candidate):
				file = candidate
			}
		}
	}
	return file, false
}

// IsGitBashTool reports whether a program lies beside the library of Git Bash's own tools. Such a tool expands
// wildcards and @FILE itself if a native shell starts it. Any other program may expand wildcards in any shell.
func (p *Project) IsGitBashTool(file string) bool {
	_, err := p.System().Stat(Join(path.Dir(p.real(file)), "msys-2.0.dll"))
	return p.windows && !files.Missing(err)
}
