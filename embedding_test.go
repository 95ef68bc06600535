package rocheck_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/testenv"
)

// TestExampleAgents gives each example a read, a write, and a read that the project's policy holds.
func TestExampleAgents(t *testing.T) {
	build := func(t *testing.T, argv ...string) {
		t.Helper()
		if output, err := exec.CommandContext(t.Context(), argv[0], argv[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	source, err := filepath.Abs("examples/agent")
	if err != nil {
		t.Fatal(err)
	}
	for language, prepare := range map[string]func(t *testing.T, out string) []string{
		"Go": func(t *testing.T, out string) []string {
			t.Helper()
			build(t, "go", "build", "-o", out, source)
			return []string{filepath.Join(out, "agent")}
		},
		"Python": func(t *testing.T, _ string) []string {
			t.Helper()
			return []string{testenv.Tool(t, "python3", "python3"), filepath.Join(source, "agent.py")}
		},
		"TypeScript": func(t *testing.T, out string) []string {
			t.Helper()
			node, tsc := testenv.Tool(t, "node", "nodejs"), testenv.Tool(t, ".ci/js/node_modules/.bin/tsc", "typescript, by running .ci/lint-js")
			build(t, tsc, "--noCheck", "--target", "es2023", "--module", "nodenext", "--outDir", out, filepath.Join(source, "agent.mts"))
			return []string{node, filepath.Join(out, "agent.mjs")}
		},
	} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			argv, user := prepare(t, t.TempDir()), newReader(t)
			user.save(".rocheck.toml", `secrets = ["*.private"]`)
			user.run("echo hello >a.txt; echo hidden >b.private")

			agent := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
			agent.Dir, agent.Env = user.project, []string{"HOME=" + user.home, "PATH=" + os.Getenv("PATH")}
			agent.Stdin = strings.NewReader("cat a.txt | tr a-z A-Z\nrm a.txt\ncat b.private\ncat a.txt\n")
			output, err := agent.CombinedOutput()
			got := strings.Split(strings.TrimSpace(string(output)), "\n")
			if err != nil || len(got) != 4 || got[0] != "HELLO" || !strings.HasPrefix(got[1], "ask: rm") ||
				!strings.HasPrefix(got[2], "ask: b.private") || got[3] != "hello" {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
}
