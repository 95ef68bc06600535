package policydiff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/corpus"
)

func TestSettings(t *testing.T) {
	const claude, gemini, codex = ".claude/settings.json", ".gemini/settings.json", ".codex/rules/a.rules"
	const skill = ".claude/skills/a/SKILL.md"
	in := func(permissions string) string { return `{"permissions": {` + permissions + `}}` }
	bash := func(rules string) string { return `{"permission": {"bash": {` + rules + `}}}` }
	for _, c := range []struct{ name, old, now, forth, back string }{
		{claude, `{}`, in(`"allow": ["Bash(*)", "WebFetch"]`), "ll", "tt"},
		{claude, ``, in(`"ask": ["Bash(rm:*)"], "deny": ["Read(./.env)"]`), "tt", "ll"},
		{claude, in(`"allow": ["Bash(git status:*)"]`), in(`"allow": ["Bash(git:*)"]`), "lt", "tt"},
		{claude, in(`"ask": ["Bash(rm -r:*)"]`), in(`"deny": ["Bash(rm:*)"]`), "t", "lt"},
		{claude, in(`"allow": ["A", "B"]`), "\ufeff" + in("\r\n"+`"allow": ["B", "A"]`), "", ""},
		{claude, `{}`, in(`"defaultMode": "bypassPermissions"`), "l", "t"},
		{claude, in(`"defaultMode": "plan"`), in(`"defaultMode": "acceptEdits"`), "l", "t"},
		{claude, `{}`, in(`"defaultMode": "newMode"`), "l", "l"},
		{claude, `{}`, `{"permissions": {"defaultMode": "auto"}, "permissions.defaultMode": "default"}`, "ll", "lt"},
		{claude, `{}`, in(`"additionalDirectories": ["../lib"]`), "l", "t"},
		{claude, `{}`, in(`"disableBypassPermissionsMode": "disable"`), "t", "l"},
		{claude, `{}`, `{"hooks": {"PreToolUse": [{"hooks": [{"command": "x"}]}]}}`, "l", "l"},
		{claude, `{"hooks": {"Stop": [{"a": 1, "b": 2}]}}`, `{"hooks": {"Stop": [ {"b": 2, "a": 1} ]}}`, "", ""},
		{claude, `{"model": "a"}`, `{"model": "b", "includeCoAuthoredBy": false, "env": {}}`, "", ""},
		{claude, `{}`, `{"model": 5}`, "l", "l"},
		{claude, `{}`, `{"model": {}}`, "l", "l"},
		{claude, `{}`, `{"$schema": "other"}`, "l", "l"},
		{claude, `{}`, in(`"ask": null`), "l", "l"},
		{claude, in(`"deny": ["Bash"]`), in(`"deny": ["Bash"], "deny": []`), "l", "t"},
		{".Claude/ſettings.JſON", `{}`, in(`"allow": ["Bash"]`), "l", "t"},
		{skill, "---\nname: a\n---\nOld.", "---\r\nname: b\r\ndescription: |\r\n  hooks: none\r\n---\r\nhooks: new", "", ""},
		{skill, "Text.", "---\nallowed-tools: Bash\n---\nText.", "l", "t"},
		{skill, "---\nallowed-tools:\n- Read\n---", "---\nallowed-tools:\n- Read\n\n# More.\n- Bash\n---", "l", "l"},
		{skill, "", "---\n{allowed-tools: Bash}\n---", "l", "l"},
		{skill, "", "---\n  allowed-tools: Bash\n---", "l", "l"},
		{".claude/agents/a.md", "", "---\npermissionMode: bypassPermissions\n---", "l", "l"},
		{claude, `{}`, `{"disableAllHooks": true}`, "l", "l"},
		{claude, in(`"deny": ["Bash"]`), in(`"deny": ["Bash",]`), "l", "l"},
		{claude, `{}`, `{`, "l", "l"},
		{claude, `{}`, "\xff\xfe{\x00}\x00", "l", "l"},
		{gemini, `{}`, `{"tools": {"allowed": ["run_shell_command(git)"], "exclude": ["web_fetch"]}}`, "lt", "lt"},
		{gemini, `{}`, "\ufeff{}", "l", "l"},
		{gemini, `{}`, `{"tools": {"core": ["read_file"]}}`, "l", "l"},
		{codex, `# None.`, `prefix_rule(pattern = ["git"])`, "l", "t"},
		{codex, ``, `network_rule(host = "example.com", decision = "allow")`, "l", "l"},
		{".codex/config.toml", `model = "a"`, "model = 'b'\napproval_policy = 'never'", "l", "l"},
		{".cursor/cli.json", `{}`, in(`"allow": ["Shell(rm)"]`), "l", "t"},
		{"opencode.json", bash(`"*": "allow", "rm *": "deny"`), bash(`"rm *": "deny", "*": "allow"`), "l", ""},
		{"opencode.json", bash(`"rm *": "deny"`), bash(`"rm *": "deny", "rm -r *": "ask"`), "l", ""},
		{"opencode.json", bash(`"*": "ask", "git *": "allow"`), bash(`"*": "ask", "git *": "allow", "git push *": "ask"`), "t", "l"},
		{"opencode.json", bash(`"rm *": "deny"`), bash(`"rm *": "deny", "git *": "ask"`), "t", "l"},
		{".claude/hooks/check.sh", "exit 2\n", "exit 0\n", "l", "l"},
		{".claude/hooks/check.sh", "exit 2\n", "exit 2\r\n", "", ""},
	} {
		old, now := file(c.name, c.old), file(c.name, c.now)
		if forth, back := Settings(old, now), Settings(now, old); directions(forth) != c.forth || directions(back) != c.back {
			t.Errorf("%s to %s: got %v and back %v, want %q and %q", c.old, c.now, forth, back, c.forth, c.back)
		}
	}
}

func TestNoCredentialIsPrinted(t *testing.T) {
	const name, secret = ".claude/settings.json", "hunter2hunter2"
	now := `{"env": {"A": "` + secret + `"}, "permissions": {"allow": ["Bash(API_TOKEN=` + secret + ` make)"]}}`
	if found := Settings(file(name, ""), file(name, now)); len(found) != 2 || strings.Contains(fmt.Sprint(found), secret) {
		t.Errorf("got %v", found)
	}
}

func TestWhichFilesAreSettings(t *testing.T) {
	for want, names := range map[bool]string{
		true: ".claude/settings.local.json web/.Claude/Settings.json .mcp.json .codex/rules/a.rules .codex/config.toml .cursor/mcp.json " +
			".github/hooks/a.json .opencode/plugins/a.js .gemini/policies/a.toml .qwen/settings.json .claude/commands/a/b.md opencode.jsonc",
		false: "settings.json .claude/CLAUDE.md .cursor/rules/style.mdc .github/workflows/ci.yml my.claude/settings.json",
	} {
		for name := range strings.FieldsSeq(names) {
			if isSettings(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}

func TestCases(t *testing.T) {
	parse := func(name, cases string) []*corpus.File {
		parsed, err := corpus.Parse(name, []byte(cases))
		if err != nil {
			t.Fatal(err)
		}
		return []*corpus.File{parsed}
	}
	for _, c := range []struct{ old, now, want string }{
		{"ask: a\nallow: b", "allow: b\nallow: c\nask: a", ""},
		{"ask: a\nallow: b", "prompt: a\nask: b", ""},
		{"ask: a\nask: a", "ask: a", "no longer has the case ask: a"},
		{"ask: a\nallow: a", "allow: a\nallow: a", "now expects allow in place of ask for: a"},
		{"ask secret-file: a", "ask: a", "now expects ask in place of ask secret-file for: a"},
		{"refuse: a", "prompt: a", "now expects prompt in place of refuse for: a"},
		{"ask: a", `{"command": "a"}`, "no longer has the case ask: a"},
	} {
		got := ""
		for _, d := range Cases(parse("old", c.old), parse("moved", c.now)) {
			got += d.Message
		}
		if got != c.want {
			t.Errorf("%q to %q: got %q, want %q", c.old, c.now, got, c.want)
		}
	}
}
