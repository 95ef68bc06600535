package policydiff

import (
	"slices"
	"testing"

	"github.com/rocheck/rocheck/internal/revision"
)

// Any two texts can be compared as each kind of file, and a file that stays the same loosens nothing.
func FuzzCompare(f *testing.F) {
	f.Add(`{"permissions": {"allow": ["Bash(git:*)"], "defaultMode": "plan"}}`, `{"hooks": {"Stop": [{"hooks": [{"command": "x"}]}]}} // note`)
	f.Add("---\nname: a\nallowed-tools:\n- Read\n---\n", "---\n{hooks: x}\n---")
	f.Add("tasks = ['npm test']\nask = ['git push']", "packs = ['gh']\n[[command]]\nname = 'a b'\nflags = ['-c']")
	f.Add(`prefix_rule(pattern = ["git", ["a", "b"]], decision = "allow")`, "approval_policy = 'never'\n[a]\nb = 1")
	f.Fuzz(func(t *testing.T, old, now string) {
		for name, compare := range map[string]func(old, now revision.File) []Difference{
			".claude/settings.json": Settings, ".claude/skills/a/SKILL.md": Settings, ".codex/config.toml": Settings,
			".codex/rules/a.rules": Settings, "opencode.json": Settings, ".rocheck.toml": Policies,
		} {
			file := func(content string) revision.File {
				return revision.File{Name: name, Exists: true, Content: []byte(content)}
			}
			compare(file(old), file(now))
			if same := compare(file(now), file(now)); slices.ContainsFunc(same, Difference.Loosens) {
				t.Errorf("%s differs from itself: %v", name, same)
			}
		}
	})
}
