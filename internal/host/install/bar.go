package install

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/jsonread"
)

// The settings that stop an agent from running hooks.
const (
	disableAll  = "disableAllHooks"
	ManagedOnly = "allowManagedHooksOnly"

	droidDisabled = "hooksDisabled"
	HidingHooks   = "other hooks for the same event"
)

// A Bar is a setting that keeps a hook from running. The zero value is none.
type Bar struct {
	File, Key string
	Managed   bool // only an administrator can lift it
}

// BarOf returns what stops the agent from running a hook in the project at root.
// A user's or a project's settings cannot stop a managed one.
func (t *Target) BarOf(env environ.Env, root string, hook Hook) Bar {
	var managed []string
	own := []string{hook.File}
	switch inRoot := func(name string) string { return filepath.Join(root, name) }; t.Agent {
	case &agents.Claude:
		managed = t.ManagedFiles()
		slices.Reverse(managed) // a later drop-in wins
		own = []string{inRoot(".claude/settings.local.json"), inRoot(".claude/settings.json"), filepath.Join(t.Dir(env), "settings.json")}
	case &agents.Copilot:
		if file := firstToSet(disableAll, own); file != "" && !hook.Managed {
			return Bar{file, disableAll, false}
		}
		own = []string{inRoot(".github/copilot/settings.local.json"), inRoot(".github/copilot/settings.json")}
	case &agents.Droid:
		return t.droidBar(env, root, hook)
	}
	if file := firstToSet(disableAll, managed); file != "" {
		return Bar{file, disableAll, true}
	}
	if hook.Managed {
		return Bar{}
	}
	if file := firstToSet(ManagedOnly, managed); file != "" {
		return Bar{file, ManagedOnly, true}
	}
	if file := firstToSet(disableAll, own); file != "" {
		return Bar{file, disableAll, false}
	}
	return Bar{}
}

func (t *Target) droidBar(env environ.Env, root string, hook Hook) Bar {
	if file := firstToSet(ManagedOnly, t.ManagedFiles()); file != "" && !hook.Managed {
		return Bar{file, ManagedOnly, true}
	}
	own := slices.Concat(rules.DroidHookFiles(filepath.Join(root, ".factory")), rules.DroidHookFiles(t.Dir(env)))
	if file := cmp.Or(firstToSet(droidDisabled, own), firstToSet("hooks."+droidDisabled, own)); file != "" {
		return Bar{file, droidDisabled, false}
	}
	if i := slices.Index(own, hook.File); i%2 == 1 {
		return Bar{own[i-1], HidingHooks, false}
	}
	return Bar{}
}

// firstToSet returns the first of the settings files to have a key, if it is true there.
func firstToSet(key string, settings []string) string {
	for _, file := range settings {
		data, _ := files.Read(file, jsonread.MaxSettings) // Installed has reported any that is unreadable
		data, _ = jsonread.SettingsText(data)
		if value := gjson.GetBytes(data, key); value.Bool() {
			return file
		} else if value.Exists() {
			break
		}
	}
	return ""
}
