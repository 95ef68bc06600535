package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/host/rules"
)

const geminiPolicy = `# mine
[[rule]]
toolName = "run_shell_command"
commandPrefix = ["git status", "ls"]
decision = "allow"
priority = 10

[[rule]]
commandRegex = "npm (test|run .*)"
decision = "ask_user"
`

const codexRules = `# mine
VERBS = ["push", 'pull']
prefix_rule(pattern=["git", VERBS], decision="prompt", justification="""Not "alone".""")
prefix_rule(
    ["bash", "-lc", "ls | wc"],  # saved
)
`

func TestParse(t *testing.T) {
	tests := []struct{ name, content, want string }{
		{".claude/settings.json", `{"permissions": {"deny": ["Read(.env)"],` + "\r\n" + `"allow": ["Bash(ls:*)", 5]}}`, "1 deny Read(.env); 2 allow Bash(ls:*)"},
		{".claude/settings.json", "\ufeff" + `{"permissions": {"ask": ["Bash"]}}`, "1 ask Bash"},
		{".claude/settings.json", "", ""},
		{".claude/settings.json", "{\n// mine\n" + `"permissions": {"ask": ["Bash(a/b)"]}}`, "3 ask Bash(a/b); rejected line 2: it has a comment"},
		{".claude/settings.json", `{"permissions": {"ask": ["Bash",]}}`, "1 ask Bash; rejected line 1: it has a trailing comma"},
		{".claude/settings.json", `{"permissions": {"allow": "Bash"}}`, "line 1: allow takes a list, in brackets"},
		{".claude/settings.json", "{\n" + `"token": hunter2}`, "line 2: this is not valid JSON, from column 10: check the quotes, commas and brackets"},
		{".gemini/settings.json", `{"tools": {"allowed": ["run_shell_command(ls)"]} /* mine */}`, "1 allow run_shell_command(ls)"},
		{".gemini/settings.json", "\ufeff{}", "rejected line 1: it starts with a byte order mark"},
		{".gemini/policies/a.toml", geminiPolicy, "2 allow run_shell_command(git status, ls); 8 ask run_shell_command(npm (test|run .*))"},
		{".codex/rules/a.rules", codexRules, "3 ask prefix_rule(git push|pull); 4 allow prefix_rule(bash -lc 'ls | wc')"},
		{".codex/rules/a.rules", "\nfor x in y:", "line 2: this is not a call or an assignment of plain strings and lists, which is all that rocheck reads"},
		{"opencode.jsonc", `{"permission": {"edit": "ask", "bash": {"*": "ask",` + "\n" + `"git *": "allow",}}}`, "1 ask edit(*); 1 ask bash(*); 2 allow bash(git *)"},
		{"opencode.json", `{"agent": {"build": {"permission": "allow"}}}`, "1 allow *(*)"},
		{".cursor/cli.json", `{"permissions": {"allow": ["Shell(git)"]}}`, "1 allow Shell(git)"},
		{".cursor/permissions.json", `{"terminalAllowlist": ["npm:install*"]}`, "1 allow npm:install*"},
	}
	for _, test := range tests {
		file, err := rules.Parse(test.name, []byte(test.content))
		var got []string
		for _, rule := range file.Rules {
			got = append(got, fmt.Sprint(rule.Line, " ", rule.Decision, " ", rule.Text))
		}
		if file.Rejected != nil {
			got = append(got, "rejected "+file.Rejected.Error())
		}
		if err != nil {
			got = append(got, err.Error())
		}
		if got := strings.Join(got, "; "); got != test.want {
			t.Errorf("%s with %s:\n got %s\nwant %s", test.name, test.content, got, test.want)
		}
	}
}

func parse(t *testing.T, name, content string) *rules.File {
	t.Helper()
	file, err := rules.Parse(name, []byte(content))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func claudeRule(t *testing.T, text string) *rules.Rule {
	t.Helper()
	return &parse(t, "settings.json", fmt.Sprintf(`{"permissions": {"allow": [%q]}}`, text)).Rules[0]
}

func TestMatches(t *testing.T) {
	tests := []struct {
		rule           *rules.Rule
		matched, other string
	}{
		{claudeRule(t, "Bash(npm run test:*)"), "npm run test --x", "npm run test:unit"},
		{claudeRule(t, "Bash(ls *)"), "ls", "lsof"},
		{claudeRule(t, "Bash(ls*)"), "lsof", "l"},
		{claudeRule(t, "Bash(git * main)"), "git push -f origin main", "git push main x"},
		{claudeRule(t, "Bash(get *:*)"), "get * x", "get a x"},
		{claudeRule(t, `Bash(rm \*)`), "rm *", "rm x"},
		{claudeRule(t, "Bash(pwd)"), "pwd", "pwd -P"},
		{&parse(t, "a.toml", geminiPolicy).Rules[0], "ls -l", "git statuses"},
		{&parse(t, "a.toml", geminiPolicy).Rules[1], "npm run x", "sudo npm test"},
		{&parse(t, "a.rules", codexRules).Rules[0], "git pull origin", "git -C x pull"},
		{&parse(t, "opencode.json", `{"permission": {"bash": {"l? *": "allow"}}}`).Rules[0], "ls x", "less x"},
		{&parse(t, ".cursor/cli.json", `{"permissions": {"allow": ["Shell(npm:install*)"]}}`).Rules[0], "npm install x", "npm test"},
	}
	for _, test := range tests {
		if !test.rule.Matches(test.matched) || test.rule.Matches(test.other) {
			t.Errorf("%s should match %q, and not %q", test.rule.Text, test.matched, test.other)
		}
	}
}

func TestCovers(t *testing.T) {
	for _, pair := range [][2]string{
		{"Bash", "Bash(git:*)"}, {"Bash(git:*)", "Bash(git * main)"}, {"Bash(ls*)", "Bash(ls:*)"}, {"Bash(go test *)", "Bash(go test)"},
	} {
		if wide, narrow := claudeRule(t, pair[0]), claudeRule(t, pair[1]); !wide.Covers(narrow) || narrow.Covers(wide) {
			t.Errorf("%s should cover %s, and not the reverse", pair[0], pair[1])
		}
	}
}

func TestWithout(t *testing.T) {
	const before, after = `{"permissions": {"allow": `, "}}"
	tests := []struct {
		name, content string
		cut           []int
		want          string
	}{
		{"s.json", before + `["a", "b", "c"]` + after, []int{0}, before + `["b", "c"]` + after},
		{"s.json", before + `["a", "b", "c"]` + after, []int{1, 2}, before + `["a"]` + after},
		{"s.json", "\ufeff" + before + `["a", "b"]` + after, []int{0, 1}, "\ufeff" + before + `[]` + after},
		{"s.json", before + "[\r\n\t\"a\", // one\r\n\t\"b\"\r\n]" + after, []int{1}, before + "[\r\n\t\"a\" // one\r\n]" + after},
		{"s.json", before + "[\n  // all\n  \"a\", // one\n\n  \"b\",\n]" + after, []int{0, 1}, before + "[\n  // all\n  // one\n\n]" + after},
		{"opencode.json", `{"permission": {"bash": {"*": "ask", "ls": "allow"}}}`, []int{1}, `{"permission": {"bash": {"*": "ask"}}}`},
		{"opencode.json", `{"permission": {"*": "allow"}}`, []int{0}, `{"permission": {"*": "allow"}}`},
		{"a.rules", codexRules, []int{1}, strings.Split(codexRules, "prefix_rule(\n")[0]},
		{"a.toml", geminiPolicy, []int{0}, "# mine\n" + geminiPolicy[strings.Index(geminiPolicy, "\n\n")+1:]},
	}
	for _, test := range tests {
		file := parse(t, test.name, test.content)
		var unwanted []*rules.Rule
		for _, i := range test.cut {
			unwanted = append(unwanted, &file.Rules[i])
		}
		if got, err := file.Without(unwanted); err != nil || string(got) != test.want {
			t.Errorf("%q less %v:\n got %q, %v\nwant %q", test.content, test.cut, got, err, test.want)
		}
	}
}

func TestIsProjectFile(t *testing.T) {
	names := []string{"web/.claude/settings.json", ".codex/rules/a.rules", "opencode.jsonc", "settings.json", ".claude/agents/settings.json"}
	if got := slices.DeleteFunc(slices.Clone(names), rules.IsProjectFile); !slices.Equal(got, names[3:]) {
		t.Errorf("files that hold no rules: %q", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{geminiPolicy, codexRules, `{"permissions": {"allow": ["Bash(a*b)", "Bash"]}, "permission": {"bash": {"?": "ask"}}}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range []string{"a.json", "a.toml", "a.rules", "opencode.json"} {
			file, err := rules.Parse(name, []byte(content))
			if err != nil || len(file.Rules) == 0 || !file.Rules[0].Removable() {
				continue
			}
			if fixed, err := file.Without([]*rules.Rule{&file.Rules[0]}); err == nil {
				if _, err := rules.Parse(name, fixed); err != nil {
					t.Errorf("%s no longer parses: %v", name, err)
				}
			}
		}
	})
}
