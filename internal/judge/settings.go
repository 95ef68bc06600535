package judge

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/world"
)

// ownSettings are rocheck's files and folders, in a project or a home.
var ownSettings = []string{".rocheck.toml", "rocheck-desk", ".config/rocheck", "state/rocheck", "bin/rocheck"}

// startupFiles are a shell's. An alias or a variable in one changes what an allowed command does.
var startupFiles = []string{
	".bashrc", ".bash_aliases", ".bash_login", ".bash_profile", ".profile", ".zshrc", ".zshenv", ".zlogin", ".zprofile", ".config/fish",
}

// Settings are the files through which an agent could change what rocheck or its host lets it do.
type Settings struct {
	Scratch []string // the policy's scratch folders, in which the guard has nothing to protect
	TmpPack bool     // the tmp pack is on, so that edits covers the temporary folders

	policyFiles []string

	names []string        // relative to any folder, in lower case
	paths func() []string // real; they exist or could
}

// FindSettings locates the settings for a line. The policy files are rocheck's own that may lie anywhere: policies and logs.
func FindSettings(line *effect.Line, policyFiles []string) Settings {
	s := Settings{names: slices.Concat(ownSettings, startupFiles, agents.SettingsNames()), policyFiles: policyFiles}
	s.paths = sync.OnceValue(func() []string { return settingsPaths(line, s.names, policyFiles) })
	return s
}

// settingsPaths returns where the protected settings are. That takes about a hundred looks at the
// disk, so it is put off until needed: most tasks and git work do without it.
func settingsPaths(line *effect.Line, names, policyFiles []string) []string {
	project, env := line.Project, line.Env
	if project == nil {
		return nil
	}
	var paths []string
	native := nativeEnv(line)
	for _, file := range slices.Concat([]string{native.ConfigDir(), native.StateDir()}, environ.ManagedDirs(), agents.SettingsFolders(native), policyFiles) {
		if found := realPath(line, file); found != "" {
			paths = append(append(paths, found), linkedPaths(project, file)...)
		}
	}
	for _, name := range names {
		paths = append(paths, linkedPaths(project, path.Join(project.Root(), name))...)
		paths = append(paths, linkedPaths(project, path.Join(env.Home(), name))...)
	}
	return paths
}

// nativeEnv returns the line's environment for those who name the folders of settings as the system does.
func nativeEnv(line *effect.Line) environ.Env {
	return world.NativeEnvironment(line.Project.System(), line.Env)
}

// linkedPaths returns the real paths of a setting that exists. A dotfiles manager may have linked it, or the files in it, to anywhere.
func linkedPaths(project *world.Project, setting string) []string {
	target, err := project.Resolve("/", setting)
	if err != nil || !target.Exists {
		return nil
	}
	paths := []string{target.Path}
	if !target.Mode.IsDir() {
		return paths
	}
	for _, file := range append(agents.SettingsFiles(), "policy.toml", "rules.toml") {
		if inside, err := project.Resolve(target.Path, file); err == nil && inside.Exists {
			paths = append(paths, inside.Path)
		}
	}
	return paths
}

// has reports whether a clean path is one of the settings, or lies in one.
func (s Settings) has(path string) bool {
	below, working := strings.ToLower(path)+"/", false
	for _, folder := range agents.WorkFolders() {
		if _, rest, found := strings.Cut(below, "/"+folder+"/"); found && rest != "" {
			below, working = "/"+rest, true
		}
	}
	return slices.ContainsFunc(s.names, func(name string) bool { return strings.Contains(below, "/"+name+"/") }) ||
		!working && slices.ContainsFunc(s.paths(), func(setting string) bool { return world.Within(setting, path) })
}

// below reports whether any of the settings lies in a real folder.
func (s Settings) below(folder string) bool {
	return folder != "" && slices.ContainsFunc(s.paths(), func(setting string) bool { return world.Within(folder, setting) })
}

// isStartupFile reports whether a clean path is one of a shell's start-up files, or lies in a folder of them.
func isStartupFile(file string) bool {
	return slices.ContainsFunc(startupFiles, func(name string) bool { return strings.Contains(strings.ToLower(file)+"/", "/"+name+"/") })
}

// isGitSetting reports whether a clean path is a hook or a configuration file of git's.
func isGitSetting(file string) bool {
	file = strings.ToLower(file)
	_, below, _ := strings.Cut(file, "/.git/")
	below = "/" + below + "/"
	own := strings.Contains(below, "/hooks/") || strings.HasSuffix(below, "/config/") || strings.HasSuffix(below, "/config.worktree/")
	return own || strings.TrimPrefix(path.Base(file), ".") == "gitconfig" || strings.HasSuffix(file, "/git/config")
}
