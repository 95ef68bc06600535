package rules

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/jsonread"
)

// loadClaudePlugins adds the hooks of the enabled plugins.
func (s *Set) loadClaudePlugins(env environ.Env) {
	if len(s.plugins) == 0 {
		return
	}
	folder := cmp.Or(env.Get("CLAUDE_CODE_PLUGIN_CACHE_DIR"), filepath.Join(agents.Claude.Dir(env), "plugins"))
	installed := gjson.GetBytes(s.readPluginFile(filepath.Join(folder, "installed_plugins.json")), "plugins").Map()
	marketplaces := gjson.ParseBytes(s.readPluginFile(filepath.Join(folder, "known_marketplaces.json"))).Map()
	slices.Sort(s.plugins)
	for _, id := range s.plugins {
		var dirs []string
		for _, installation := range installed[id].Array() {
			dirs = append(dirs, installation.Get("installPath").Str)
		}
		// The plugin's entry in its marketplace may have hooks too, and a local plugin runs from there.
		name, marketplace, _ := strings.Cut(id, "@")
		location := marketplaces[marketplace].Get("installLocation").Str
		catalogue := filepath.Join(location, ".claude-plugin", "marketplace.json")
		entry := gjson.GetBytes(s.readPluginFile(catalogue), fmt.Sprintf("plugins.#(name==%q)", name))
		if source := entry.Get("source").Str; source != "" {
			dirs = append(dirs, filepath.Join(location, source))
		}
		for _, dir := range dirs {
			manifest := filepath.Join(dir, ".claude-plugin", "plugin.json")
			s.addPluginHooks(dir, manifest, gjson.Result{Type: gjson.String, Str: "hooks/hooks.json"})
			s.addPluginHooks(dir, manifest, gjson.GetBytes(s.readPluginFile(manifest), "hooks"))
			s.addPluginHooks(dir, catalogue, entry.Get("hooks"))
		}
	}
}

// addPluginHooks follows a "hooks" field: a table, the name of a file that has one, or a list of these.
func (s *Set) addPluginHooks(dir, file string, hooks gjson.Result) {
	for _, item := range hooks.Array() {
		source, data := file, []byte(item.Raw)
		if item.Type == gjson.String {
			source = filepath.Join(dir, item.Str)
			data = s.readPluginFile(source)
		}
		s.addHooksIn(source, data)
	}
}

// readPluginFile returns a file's text, or nil. One that is there but cannot be read may hold any hook.
func (s *Set) readPluginFile(file string) []byte {
	if !filepath.IsAbs(file) {
		return nil
	}
	data, err := files.Read(file, jsonread.MaxSettings)
	if err == nil {
		data, err = jsonread.SettingsText(data)
	}
	if err != nil && !files.Missing(err) {
		s.hooks = append(s.hooks, Hook{File: file, Line: "unreadable"})
	}
	return data
}
