package world

import (
	"cmp"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
)

// defaultPath is bash's own, for an environment with no PATH.
const defaultPath = "/usr/local/bin:/usr/bin:/bin:/usr/local/sbin:/usr/sbin:/sbin:."

// PathFolders returns the folders on a shell's PATH as they are spelt. An empty entry is the current folder.
func PathFolders(env environ.Env) []string {
	return withDots(SplitList(env.Get("PATH")))
}

// NativePathFolders is PathFolders for the environment of a process.
func NativePathFolders(env environ.Env) []string {
	return withDots(filepath.SplitList(env.Get("PATH")))
}

func withDots(folders []string) []string {
	for i, folder := range folders {
		folders[i] = cmp.Or(folder, ".")
	}
	return folders
}

// ShellFolders returns, in order, every folder in which some shell may look for a program.
func ShellFolders(env environ.Env, name string) []string {
	list, set := env.Lookup("PATH")
	switch {
	case strings.Contains(name, "/"):
		return []string{path.Dir(name)}
	case !set:
		return strings.Split(defaultPath, ":")
	case list == "":
		return []string{"."}
	}
	var folders []string
	for _, folder := range PathFolders(env) {
		folders = append(folders, folder)
		if folder == "~" || strings.HasPrefix(folder, "~/") { // bash expands it, and zsh does not
			folders = append(folders, env.Home()+folder[1:])
		}
	}
	return folders
}

// FindProgram returns the file that a shell in dir would run for a name, or "" if there is none. It also reports
// whether the project supplies that file. It skips a file that is found through a relative folder outside the project,
// so that it still notices one of the project's later on PATH.
func (p *Project) FindProgram(env environ.Env, dir, name string) (file string, inProject bool) {
	if p.windows {
		return p.findOnWindows(env, dir, name, []string{"", ".exe", ".com"})
	}
	for _, folder := range ShellFolders(env, name) {
		file := folder + "/" + path.Base(name)
		target, err := p.Resolve(dir, file)
		switch {
		case err != nil || !target.Mode.IsRegular() || target.Mode&0o111 == 0:
		case p.InWorkTrees(target.Path) || p.Controls(dir, folder):
			return file, true
		case path.IsAbs(file):
			return file, false
		}
	}
	return "", false
}

// Candidates returns, in order, the files that PATH offers for a program's name, whether they exist or
// not. If the name includes a folder, it is the only candidate. Relative candidates are joined to dir,
// and stay relative if dir is empty.
func Candidates(env environ.Env, dir, name string) []string {
	folders := []string{""}
	if filepath.Base(name) == name {
		folders = NativePathFolders(env)
	}
	for i, folder := range folders {
		if folders[i] = Join(folder, name); !filepath.IsAbs(folders[i]) {
			folders[i] = Join(dir, folders[i])
		}
	}
	return folders
}

// LookPath returns the first of the [Candidates] that this process could start, or "".
func LookPath(env environ.Env, dir, name string) string {
	for _, candidate := range Candidates(env, dir, name) {
		if found, err := exec.LookPath(candidate); err == nil {
			return filepath.Clean(found)
		}
	}
	return ""
}
