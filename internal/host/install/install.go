// Package install puts rocheck's hook into the settings of an agent, finds it there, and takes it out.
package install

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/host"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/world"
)

// Present reports whether the host has a settings folder, or is on PATH.
func (t *Target) Present(env environ.Env) bool {
	places := append(world.Candidates(env, "", t.Programs[0]), t.Dir(env))
	return slices.ContainsFunc(places, func(place string) bool {
		_, err := os.Stat(place)
		return err == nil && filepath.IsAbs(place)
	}) || filepath.IsAbs(world.LookPath(env, "", t.Programs[0])) // which tries the endings of Windows
}

// A Hook is a command line of rocheck's in a host's settings.
type Hook struct {
	File    string
	Managed bool // the file is the administrator's
	Project bool // the file is the project's, so whoever wrote the project chose the line
	Line    string
	Argv    []string

	triggers []trigger // of all rocheck's hooks in the file
}

// Installed returns rocheck's hooks in the administrator's settings, the user's, a plugin's and those of
// the project at root. A file that cannot be read does not hide the others.
func (t *Target) Installed(env environ.Env, root string) ([]Hook, error) {
	managed := t.ManagedFiles()
	user, err := t.settingsFiles(env, Scope{})
	project, _ := t.settingsFiles(env, Scope{Root: root})
	project = slices.DeleteFunc(project, func(file string) bool { return slices.Contains(user, file) })
	user = append(user, t.pluginFile(env, root)...)
	var hooks []Hook
	for i, file := range slices.Concat(managed, user, project) {
		var lines []string
		var triggers []trigger
		_, fileErr := planChange(file, func(data []byte) (_ []byte, err error) {
			lines, err = t.formatOf(file).lines(data)
			triggers = t.formatOf(file).triggers(data)
			return data, err
		})
		err = errors.Join(err, fileErr)
		for _, line := range lines {
			hooks = append(hooks, Hook{
				File: file, Managed: i < len(managed), Project: i >= len(managed)+len(user),
				Line: line, Argv: shell.Split(host.HookCommand(line), env.Home()), triggers: triggers,
			})
		}
	}
	return hooks, err
}

// pluginFile returns the hooks file of rocheck's plugin for Claude Code, if that is enabled.
func (t *Target) pluginFile(env environ.Env, root string) []string {
	if t.Agent != &agents.Claude {
		return nil
	}
	for _, hook := range rules.Load(t.Agent, env, root).Hooks("Bash") {
		if argv := host.HookArgv(hook.Line, ""); argv != nil && argv[0] == "rocheck" && filepath.Base(hook.File) == "hooks.json" {
			return []string{hook.File}
		}
	}
	return nil
}

// Install plans to put the hook, in place of any other of rocheck's, in a scope's settings.
func (t *Target) Install(env environ.Env, scope Scope, o Options) (*Change, error) {
	list, err := t.settingsFiles(env, scope)
	if err != nil {
		return nil, err
	}
	if list == nil {
		return nil, errors.New("it has no managed settings for hooks")
	}
	if err := t.registration(o).checkSpelling(); err != nil {
		return nil, err
	}
	format := t.formatOf(list[0])
	change, err := planChange(list[0], func(data []byte) ([]byte, error) { return format.with(data, t.registration(o)) })
	if err != nil {
		return nil, err
	}
	rest, err := format.without(bytes.Clone(change.before))
	change.ours, change.public = rest == nil, scope.Managed
	return change, err
}

// Uninstall plans to take rocheck's hooks out of the same settings.
func (t *Target) Uninstall(env environ.Env, scope Scope) ([]*Change, error) {
	list, err := t.settingsFiles(env, scope)
	var changes []*Change
	for _, file := range list {
		change, fileErr := planChange(file, t.formatOf(file).without)
		if err = errors.Join(err, fileErr); fileErr == nil && change.Needed() {
			changes = append(changes, change)
		}
	}
	return changes, err
}
