package doctor

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/host/install"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/jsonread"
)

// The settings that stop an agent from running hooks.
const (
	disableAll  = "disableAllHooks"
	managedOnly = "allowManagedHooksOnly"

	droidDisabled = "hooksDisabled"
	hidingHooks   = "other hooks for the same event"
)

// A hookBar is a setting that keeps a hook from running. The zero value is none.
type hookBar struct {
	file, key string
	managed   bool // only an administrator can lift it
}

// barOf returns what stops an agent from running a hook. A user's or a project's settings cannot stop a managed one.
func (d *Doctor) barOf(agent *install.Target, hook install.Hook) hookBar {
	var managed []string
	own := []string{hook.File}
	switch inRoot := func(name string) string { return filepath.Join(d.Root, name) }; agent.Agent {
	case &agents.Claude:
		managed = agent.ManagedFiles()
		slices.Reverse(managed) // a later drop-in wins
		own = []string{inRoot(".claude/settings.local.json"), inRoot(".claude/settings.json"), filepath.Join(agent.Dir(d.Env), "settings.json")}
	case &agents.Copilot:
		if file := firstToSet(disableAll, own); file != "" && !hook.Managed {
			return hookBar{file, disableAll, false}
		}
		own = []string{inRoot(".github/copilot/settings.local.json"), inRoot(".github/copilot/settings.json")}
	case &agents.Droid:
		return d.droidBar(agent, hook)
	}
	if file := firstToSet(disableAll, managed); file != "" {
		return hookBar{file, disableAll, true}
	}
	if hook.Managed {
		return hookBar{}
	}
	if file := firstToSet(managedOnly, managed); file != "" {
		return hookBar{file, managedOnly, true}
	}
	if file := firstToSet(disableAll, own); file != "" {
		return hookBar{file, disableAll, false}
	}
	return hookBar{}
}

func (d *Doctor) droidBar(agent *install.Target, hook install.Hook) hookBar {
	if file := firstToSet(managedOnly, agent.ManagedFiles()); file != "" && !hook.Managed {
		return hookBar{file, managedOnly, true}
	}
	own := slices.Concat(rules.DroidHookFiles(filepath.Join(d.Root, ".factory")), rules.DroidHookFiles(agent.Dir(d.Env)))
	if file := cmp.Or(firstToSet(droidDisabled, own), firstToSet("hooks."+droidDisabled, own)); file != "" {
		return hookBar{file, droidDisabled, false}
	}
	if i := slices.Index(own, hook.File); i%2 == 1 {
		return hookBar{own[i-1], hidingHooks, false}
	}
	return hookBar{}
}

// firstToSet returns the first of the settings files to have a key, if it is true there.
func firstToSet(key string, settings []string) string {
	for _, file := range settings {
		data, _ := files.Read(file, maxFileSize) // Installed has reported any that is unreadable
		data, _ = jsonread.SettingsText(data)
		if value := gjson.GetBytes(data, key); value.Bool() {
			return file
		} else if value.Exists() {
			break
		}
	}
	return ""
}

// reportBar tells of a hook that is never run. That is not a problem beside a managed one, which does its work.
func (d *Doctor) reportBar(agent *install.Target, hook install.Hook, bar hookBar, hasManaged bool) {
	status, fix := Problem, "remove that setting"
	switch {
	case bar.key == managedOnly && hasManaged:
		status, fix = Note, ""
	case bar.key == managedOnly:
		fix = "have your administrator run rocheck install --managed --host " + agent.Name
	case bar.key == hidingHooks:
		fix = "run rocheck uninstall --host " + agent.Name + ", then " + d.installLine(agent, hook)
	case bar.managed:
		fix = "have your administrator remove that setting"
	}
	d.report(status, "hook", agent.Title+": the hook in "+hook.File+" is never run, since "+bar.file+" has "+bar.key, fix)
}
