//go:build !windows

package windowstest

import (
	"os/exec"
	"testing"

	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world/worldtest"
)

type fake struct{ *worldtest.Windows }

func newMachine(t *testing.T) machine {
	t.Helper()
	testenv.Tool(t, "rg", "ripgrep")
	return fake{worldtest.NewWindows(t)}
}

func (fake) lacks(string) string { return "" }

func (f fake) git(tb testing.TB, args ...string) {
	tb.Helper()
	git := exec.CommandContext(tb.Context(), testenv.Tool(tb, "git", "git"), args...)
	git.Dir, git.Env = f.Path("."), []string{"GIT_CONFIG_NOSYSTEM=1"}
	if output, err := git.CombinedOutput(); err != nil {
		tb.Fatalf("git %v: %v\n%s", args, err, output)
	}
}
