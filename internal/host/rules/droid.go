package rules

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/internal/world"
)

// DroidHookFiles returns the two files in one of Droid's folders from which it takes hooks. An event in its hooks file
// hides the same in its settings, and hooks.json hides the older hooks/hooks.json. A hook that is added to the first
// of the two runs, and hides no other hook that comes before a tool call.
func DroidHookFiles(dir string) []string {
	isMissing := func(file string) bool {
		_, err := os.Stat(file)
		return files.Missing(err)
	}
	has := func(file, key string) bool {
		data, _ := readDroidFile(file) // whoever edits it reports a fault
		return gjson.GetBytes(data, key).Exists()
	}
	hooks, settings := filepath.Join(dir, agents.Droid.HookFile), filepath.Join(dir, "settings.json")
	if older := filepath.Join(dir, "hooks", agents.Droid.HookFile); isMissing(hooks) && !isMissing(older) {
		hooks = older
	}
	if isMissing(hooks) && has(settings, "hooks") || !has(hooks, "PreToolUse") && has(settings, "hooks.PreToolUse") {
		return []string{settings, hooks}
	}
	return []string{hooks, settings}
}

// loadDroid adds the hooks of the administrator, the user and the project. A file that cannot be read may hold any hook.
func (s *Set) loadDroid(env environ.Env) {
	dirs := []string{agents.Droid.ManagedDir(), agents.Droid.Dir(env), filepath.Join(s.root, ".factory"), filepath.Join(world.FindRoot(s.root), ".factory")}
	for _, dir := range slices.Compact(dirs) {
		for _, file := range []string{DroidHookFiles(dir)[0], filepath.Join(dir, "settings.local.json")} {
			data, err := readDroidFile(file)
			if err != nil && !files.Missing(err) {
				s.hooks = append(s.hooks, Hook{File: file, Line: "unreadable"})
			}
			s.addHooksIn(file, data)
		}
	}
}

// readDroidFile returns a file as JSON, less the comments that Droid accepts.
func readDroidFile(file string) ([]byte, error) {
	data, err := files.Read(file, jsonread.MaxSettings)
	if err != nil {
		return nil, err
	}
	if data, err = jsonread.SettingsText(data); err != nil {
		return nil, err
	}
	root, err := jsonread.ParseWithComments(data)
	if err != nil {
		return nil, err
	}
	root.Standardize()
	return root.Pack(), nil
}
