package windowstest

import (
	"context"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world/worldtest"
)

var machineKind = flag.String("machine", "", "windows or wine: the tests may make and delete "+worldtest.Home)

// thisMachine is the one that the test runs on. Its links are junctions.
type thisMachine struct{}

func newMachine(t *testing.T) machine {
	t.Helper()
	if *machineKind == "" {
		t.Skip("these tests need the folder " + worldtest.Home + ": pass -machine windows on a machine that is thrown away")
	}
	// It fails if the folder is someone's home.
	if err := os.Mkdir(worldtest.Home, 0o755); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		// Wine lacks the call with which os.RemoveAll deletes.
		if err := exec.CommandContext(context.WithoutCancel(t.Context()), "cmd", "/c", "rmdir", "/s", "/q", worldtest.Home).Run(); err != nil {
			t.Error(err)
		}
	})
	return thisMachine{}
}

func (thisMachine) lacks(needs string) string {
	if _, err := exec.LookPath(needs); *machineKind == "wine" && err != nil || needs == "rg" && err != nil {
		return needs
	}
	return ""
}

func (thisMachine) Context(tb testing.TB) context.Context {
	tb.Helper()
	return tb.Context()
}

func (thisMachine) Env() []string {
	return []string{
		"USERPROFILE=" + worldtest.Home, "TEMP=" + worldtest.Temp, "TMP=" + worldtest.Temp, "GIT_CONFIG_SYSTEM=" + locate(worldtest.Git+`\etc\gitconfig`),
		"Path=" + os.Getenv("PATH"), "PATHEXT=" + os.Getenv("PATHEXT"), "SystemRoot=" + os.Getenv("SystemRoot"),
		"CLAUDE_CODE_GIT_BASH_PATH=" + os.Getenv("CLAUDE_CODE_GIT_BASH_PATH"),
	}
}

// locate keeps what is meant for Git's installation in the home folder, so that the real one is left alone.
func locate(name string) string {
	if name = strings.Replace(name, worldtest.Git, worldtest.Home+`\Git`, 1); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(worldtest.Project, name)
}

func (m thisMachine) Add(tb testing.TB, names ...string) {
	tb.Helper()
	for _, name := range names {
		var err error
		switch link, target, isLink := strings.Cut(name, " -> "); {
		case isLink:
			junction := exec.CommandContext(tb.Context(), "cmd", "/c", "mklink", "/J", locate(link), target)
			err = errors.Join(os.MkdirAll(filepath.Dir(locate(link)), 0o755), junction.Run())
		case strings.HasSuffix(name, "/"):
			err = os.MkdirAll(locate(name), 0o755)
		default:
			m.Write(tb, name, "X\n")
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
}

func (thisMachine) Write(tb testing.TB, name, content string) {
	tb.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(locate(name)), 0o755), os.WriteFile(locate(name), []byte(content), 0o644)); err != nil {
		tb.Fatal(err)
	}
}

func (m thisMachine) git(tb testing.TB, args ...string) {
	tb.Helper()
	if m.lacks("git") != "" {
		return
	}
	git := exec.CommandContext(tb.Context(), testenv.Tool(tb, "git", "Git for Windows"), args...)
	git.Dir, git.Env = worldtest.Project, m.Env()
	if output, err := git.CombinedOutput(); err != nil {
		tb.Fatalf("git %v: %v\n%s", args, err, output)
	}
}

// TestStream shows that a stream is one more way to a secret's contents, and that it asks.
func TestStream(t *testing.T) {
	m := newProject(t)
	if m.lacks("streams") != "" {
		t.Skip("Wine has no streams")
	}
	if content, err := os.ReadFile(locate(".env::$DATA")); err != nil || len(content) == 0 {
		t.Fatalf("the main stream of .env: %q, %v", content, err)
	}
	m.Write(t, "README.md:notes", "hidden\n")
	for _, command := range []string{`rg X '.env::$DATA'`, "rg hidden README.md:notes"} {
		if (pathCase{Command: command}).judge(t, m).Allowed() {
			t.Errorf("%s is allowed", command)
		}
	}
}
