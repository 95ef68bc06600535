package agents

import (
	"slices"
	"strings"
	"testing"
)

type variables map[string]string

func (v variables) Get(name string) string { return v[name] }
func (v variables) Home() string           { return v["HOME"] }

func TestVariablesMoveFolders(t *testing.T) {
	env := variables{"HOME": "/h", "CLAUDE_CONFIG_DIR": "/c", "GEMINI_CLI_HOME": "/g", "CODEX_HOME": "relative"}
	for agent, want := range map[*Agent]string{&Claude: "/c", &Gemini: "/g/.gemini", &Codex: "/h/.codex", &OpenCode: "/h/.config/opencode"} {
		if got := agent.Dir(env); got != want || !slices.Contains(SettingsFolders(env), want) {
			t.Errorf("%s: got %s, want %s among %q", agent.Name, got, want, SettingsFolders(env))
		}
	}
	if got := TranscriptFolders(variables{}); len(got) > 0 {
		t.Errorf("without a home, got %q", got)
	}
}

func TestHookFilesAreAmongTheSettings(t *testing.T) {
	for _, agent := range All() {
		for _, file := range append([]string{agent.Dir(variables{}) + "/" + agent.HookFile}, agent.ProjectHookFiles...) {
			if !slices.ContainsFunc(SettingsNames(), func(name string) bool { return strings.HasPrefix(file, name+"/") }) {
				t.Errorf("%s is not protected", file)
			}
		}
	}
}
