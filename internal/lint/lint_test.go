package lint_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/lint"
	"github.com/rocheck/rocheck/reason"
)

// run lints each rule in a file of its own, so that none shadows another. Others may follow it, after a semicolon: "deny Bash(x)".
func run(t *testing.T, texts []string) map[string]lint.Finding {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs the package git")
	}
	root := t.TempDir()
	config := lint.Config{Env: []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH")}, Dir: root, Root: root}
	rules := map[string]string{}
	for i, text := range texts {
		allowed, denied, _ := strings.Cut(text, "; deny ")
		content, err := json.Marshal(map[string]any{"permissions": map[string][]string{"allow": {allowed}, "deny": strings.Split(denied, ", ")}})
		name := strings.Repeat("a", i%100+1) + strings.Repeat("b", i/100) + ".json"
		if err == nil {
			err = os.WriteFile(filepath.Join(root, name), content, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
		config.Paths, rules[name] = append(config.Paths, name), text
	}
	result, err := lint.Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]lint.Finding{}
	for _, finding := range result.Findings {
		found[rules[finding.File]] = finding
	}
	return found
}

// Each line of the file is a code or a dash, a rule and perhaps the witness, separated by tabs.
func TestRules(t *testing.T) {
	data, err := os.ReadFile("testdata/rules.tsv")
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		row := strings.Split(strings.TrimSuffix(line, "\n")+"\t", "\t")
		texts, rows = append(texts, row[1]), append(rows, row)
	}
	found := run(t, texts)
	for _, row := range rows {
		got, want := found[row[1]], reason.Code(strings.TrimPrefix(row[0], "-"))
		if got.Code != want || got.Witness != row[2] {
			t.Errorf("%s: got %q with the witness %q, want %q with %q", row[1], got.Code, got.Witness, want, row[2])
		}
	}
}

func TestRuleThatIsRepeatedManyTimesIsFoundEachTime(t *testing.T) {
	const repeats = 100
	root := t.TempDir()
	content := `{"permissions": {"deny": ["Bash(rm:*)"` + strings.Repeat(`, "Bash(rm:*)"`, repeats) + `]}}`
	if err := os.WriteFile(filepath.Join(root, "a.json"), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	result, err := lint.Run(t.Context(), lint.Config{Env: []string{"HOME=" + t.TempDir()}, Dir: root, Root: root, Paths: []string{"a.json"}})
	if err != nil || result.Count(lint.Note) != repeats {
		t.Errorf("got %+v and %v, want %d notes", result, err, repeats)
	}
}

func TestCredentialIsNeverShown(t *testing.T) {
	texts := []string{
		"Bash(PGPASSWORD=s3same psql:*)", "Bash(curl -u me:s3same https://example.com)", "Bash(mysql -ps3same:*)",
		"Bash(git clone https://me:s3same@example.com/r.git)", "Bash(* --password s3same *)", "Bash(ls); deny Bash(export API_KEY=s3same)",
	}
	found := run(t, texts)
	for _, text := range texts {
		shown, err := json.Marshal(found[text])
		if err != nil || found[text].Code != reason.RuleCredential || strings.Contains(string(shown), "s3same") {
			t.Errorf("%s: %s, %v", text, shown, err)
		}
	}
}
