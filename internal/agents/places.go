package agents

import (
	"path/filepath"
	"runtime"
	"slices"
)

// An Env is the environment in which an agent runs.
type Env interface {
	Get(name string) string
	Home() string
}

// Dir returns the folder of the user's settings. It is relative if there is no home.
func (a *Agent) Dir(env Env) string {
	base := env.Get(a.variable)
	if !filepath.IsAbs(base) {
		base = filepath.Join(env.Home(), a.folder)
	}
	return filepath.Join(base, a.subfolder)
}

// ManagedDir returns the folder of an administrator's settings on this system, or "".
func (a *Agent) ManagedDir() string {
	switch runtime.GOOS {
	case "darwin":
		return a.managed.darwin
	case "windows":
		return a.managed.windows
	}
	return a.managed.linux
}

// OtherSettings are the names, separated by spaces, of the files and folders in which
// editors, and agents that rocheck has no hook for, keep what they may run.
const OtherSettings = ".vscode .zed .windsurf .roo .kiro .amazonq .continue .augment .junie .aider.conf.yml .crush.json crush.json"

// SettingsNames returns the files and folders, relative to a project or a home,
// through which an agent could change what it is allowed to do. They are in lower case.
func SettingsNames() []string {
	return collect(func(a *Agent) []string { return a.settings })
}

// WorkFolders returns the folders below those of [SettingsNames] that hold an agent's ordinary work.
func WorkFolders() []string {
	return collect(func(a *Agent) []string { return a.workFolders })
}

// SettingsFiles returns the names of the files in a settings folder that hold rules and hooks.
func SettingsFiles() []string {
	return []string{"settings.json", "settings.local.json", "hooks.json", "config.toml"}
}

// SettingsFolders returns the absolute folders of the user's and the
// administrator's settings, wherever variables have moved them. They need not exist.
func SettingsFolders(env Env) []string {
	return absolute(collect(func(a *Agent) []string { return []string{a.Dir(env), a.ManagedDir()} }))
}

// TranscriptFolders returns the absolute folders in which agents keep transcripts as JSON lines.
func TranscriptFolders(env Env) []string {
	return absolute(collect(func(a *Agent) (folders []string) {
		for _, name := range a.transcripts {
			folders = append(folders, filepath.Join(a.Dir(env), name))
		}
		return folders
	}))
}

func collect(of func(*Agent) []string) []string {
	var all []string
	for _, agent := range All() {
		all = append(all, of(agent)...)
	}
	return all
}

func absolute(paths []string) []string {
	return slices.DeleteFunc(paths, func(path string) bool { return !filepath.IsAbs(path) })
}
