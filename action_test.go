package rocheck_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/testenv"
)

// between returns the part of a file that follows from and precedes to, or runs to the end.
func between(t *testing.T, name, from, to string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	_, text, found := strings.Cut(string(data), from)
	if err != nil || !found {
		t.Fatalf("%s has no %q: %v", name, from, err)
	}
	text, _, _ = strings.Cut(text, to)
	return text
}

func TestActionPassesActionlint(t *testing.T) {
	actionlint := testenv.Tool(t, "actionlint", "github.com/rhysd/actionlint/cmd/actionlint")
	action, err := os.ReadFile("action.yml")
	if err != nil {
		t.Fatal(err)
	}
	// actionlint does not look at the steps of an action, so they are lent to a workflow.
	inputs := strings.ReplaceAll(between(t, "action.yml", "\ninputs:", "\nruns:"), "\n", "\n  ")
	steps := "on:\n workflow_dispatch:\n  inputs:" + inputs + "\njobs:\n action:\n  runs-on: ubuntu-latest\n  steps:" +
		between(t, "action.yml", "\n  steps:", "\noutputs:")
	manual := strings.Replace(between(t, "docs/ci.md", "```yaml\n", "```"), "rocheck/rocheck@main", "./", 1)

	lint := exec.CommandContext(t.Context(), actionlint)
	lint.Dir = t.TempDir()
	err = os.CopyFS(lint.Dir, fstest.MapFS{
		".git/HEAD":                    {},
		"action.yml":                   {Data: action},
		".github/workflows/steps.yml":  {Data: []byte(steps)},
		".github/workflows/manual.yml": {Data: []byte(manual)},
	})
	if err != nil {
		t.Fatal(err)
	}
	if output, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestPreCommitLintsEveryFileOfRules(t *testing.T) {
	_, pattern, _ := strings.Cut(between(t, ".pre-commit-hooks.yaml", "id: rocheck-lint", "\n\n"), "files: ")
	files := regexp.MustCompile(strings.TrimSpace(pattern))
	for _, name := range append(rules.SharedPatterns(), policy.ProjectFile) {
		if !files.MatchString(name) || !files.MatchString("web/"+name) || files.MatchString(name+".bak") {
			t.Errorf("%s does not select exactly %s", files, name)
		}
	}
}
