package rules

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/internal/world"
)

// claudeSettingsFiles lists the user's, the project's and the administrator's settings.
func claudeSettingsFiles(env environ.Env, root string) []string {
	managed := agents.Claude.ManagedDir()
	list := []string{
		filepath.Join(agents.Claude.Dir(env), "settings.json"),
		filepath.Join(agents.Claude.Dir(env), "remote-settings.json"),
		filepath.Join(root, ".claude", "settings.json"),
		filepath.Join(root, ".claude", "settings.local.json"),
		filepath.Join(world.FindRoot(root), ".claude", "settings.local.json"),
		filepath.Join(mainCheckout(world.FindRoot(root)), ".claude", "settings.local.json"),
		filepath.Join(managed, "managed-settings.json"),
	}
	dropIns := filepath.Join(managed, "managed-settings.d")
	entries, _ := os.ReadDir(dropIns) // seldom there
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".json" {
			list = append(list, filepath.Join(dropIns, entry.Name()))
		}
	}
	return slices.Compact(list)
}

// mainCheckout returns the work tree that a linked one was added to, or else tree.
func mainCheckout(tree string) string {
	file := filepath.Join(tree, ".git")
	if info, err := os.Stat(file); err != nil || info.IsDir() {
		return tree
	}
	gitDir := files.LineAfter(file, "gitdir: ")
	if filepath.Base(filepath.Dir(gitDir)) != "worktrees" {
		return tree
	}
	return filepath.Join(world.LocalPath(tree, gitDir), "..", "..", "..")
}

// loadClaude adds what one of Claude Code's settings files says.
func (s *Set) loadClaude(file string) {
	settings := jsonread.Settings(file)
	if settings.Has("permissions") {
		permissions := settings.Child("permissions")
		for _, text := range slices.Concat(permissions.Texts("deny"), permissions.Texts("ask")) {
			tool, pattern, _ := strings.Cut(strings.TrimSuffix(strings.TrimSpace(text), ")"), "(")
			s.rules = append(s.rules, rule{text: text, file: file, tool: tool, pattern: pattern})
		}
	}
	s.err = cmp.Or(s.err, settings.Err())
	var rest struct {
		Hooks   hookTable      `json:"hooks"`
		Plugins map[string]any `json:"enabledPlugins"`
	}
	_ = json.Unmarshal(settings.Raw(), &rest) // The host, too, passes over a part of the wrong type.
	s.addHooks(file, rest.Hooks)
	for plugin, enabled := range rest.Plugins {
		if enabled != false && !slices.Contains(s.plugins, plugin) {
			s.plugins = append(s.plugins, plugin)
		}
	}
}
