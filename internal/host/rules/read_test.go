package rules

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/world"
)

// Git is the referee: whatever it ignores under a pattern must be a secret.
func TestReadRulesCoverWhatGitIgnores(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("install git")
	}
	names := []string{
		"{{name}}/vars.yml", "{a,b}", "a", "A", "a b", "a ", "]", "-", "_", "!x", "#x", "a*b", "a(1)", `a\b`, "[x", "x[1]",
		"logs/1.log", "logs/x.log", "logs/deep/er/2.log", "src/{a,b}/c",
	}
	patterns := []string{
		"{{name}}/vars.yml", "{a,b}", "src/{a,b}/", "/{a,b}", "logs/[[:digit:]].log", "logs/[![:digit:]].log", "[[:upper:]]", "[[:punct:]]",
		"a[[:space:]]b", "[]]", "[!]]", "[a-]", "[A-z]", "[!A]", `[\]]`, `a\ b`, `a\ `, "a  ", `\!x`, `\#x`, `a\*b`, `a\(1\)`, `a\\b`, `\a`,
		`\[x`, `x\[1\]`, "logs/***/2.log", "logs/**", "**/er", "lo**", "logs/?.log", "logs/",
	}
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	git := func(input string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), "git", args...)
		cmd.Dir, cmd.Env, cmd.Stdin = root, []string{"GIT_CONFIG_NOSYSTEM=1"}, strings.NewReader(input)
		output, err := cmd.Output()
		if err != nil {
			t.Fatalf("git %q: %v", args, err) // also when a pattern matches nothing
		}
		return string(output)
	}
	git("", "init", "-q")
	for _, pattern := range patterns {
		if err := os.WriteFile(filepath.Join(root, ".gitignore"), []byte(pattern+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		project, _ := world.Open(world.Config{Root: root, Secrets: readRuleSecrets(pattern, "/home/user", root, root)})
		ignored := git(strings.Join(names, "\x00"), "check-ignore", "-z", "--stdin")
		for name := range strings.SplitSeq(strings.TrimSuffix(ignored, "\x00"), "\x00") {
			if !project.IsSecret(name) {
				t.Errorf("Read(%s) does not protect %q", pattern, name)
			}
		}
		if project.IsSecret("README.md") {
			t.Errorf("Read(%s) protects README.md", pattern)
		}
	}
}
