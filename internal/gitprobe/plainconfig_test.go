package gitprobe

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world"
)

func TestPlainConfigIsReadAsGitReadsIt(t *testing.T) {
	git, file := testenv.Tool(t, "git", "git"), filepath.Join(t.TempDir(), "config")
	const text = "# note\n[Core]\n\tFileMode = true\n\n[remote \"My.origin]\"]\n\turl=a  b=c \n\tempty =\n"
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	want, err := exec.CommandContext(t.Context(), git, "config", "--file", file, "--list").Output()
	config, ok := Disk{world.Local()}.readPlainConfig(file)
	var got strings.Builder
	for _, s := range config {
		got.WriteString(s.Key + "=" + s.Value + "\n")
	}
	if err != nil || !ok || got.String() != string(want) {
		t.Errorf("got %q, want %q (%v)", got.String(), want, err)
	}
}

func TestUnusualConfigIsLeftToGit(t *testing.T) {
	for _, text := range []string{
		"[core] fsmonitor = x", "[a] [core]\nfsmonitor = x", "[a \"b\"] [filter \"x\"]\nclean = x", "[filter.x]\nclean = x", "[core]\nfsmonitor",
		"[a]\nb = \\\n[c]", "[a]\nb = \"x\"", "[a]\nb = x # y", "[Include]\npath = x", "[includeIf \"onbranch:x\"]\npath = x",
		"\ufeff[core]\na = b", "[core]\r\na = b", "a = b",
	} {
		if config, ok := parsePlainConfig(text, ""); ok {
			t.Errorf("%q was read as %v", text, config)
		}
	}
}
