package gitsafety_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/gitsafety"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// A fixture is a real repository in a scratch home.
type fixture struct {
	testing.TB
	git, home, dir string
	env            []string
	precise        bool
}

func newFixture(tb testing.TB, script string) *fixture {
	tb.Helper()
	home, err := filepath.EvalSymlinks(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	f := &fixture{TB: tb, git: testenv.Tool(tb, "git", "git"), home: home, dir: home}
	f.env = []string{
		"HOME=" + home, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Example", "GIT_AUTHOR_EMAIL=dev@example.com", "GIT_COMMITTER_NAME=Example", "GIT_COMMITTER_EMAIL=dev@example.com",
	}
	f.shell("mkdir project; cd project; git init -q -b main\n" + script)
	f.dir = filepath.Join(home, "project")
	return f
}

func (f *fixture) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(f.Context(), program, args...)
	cmd.Dir, cmd.Env = f.dir, f.env
	return cmd
}

func (f *fixture) shell(script string) {
	f.Helper()
	if out, err := f.command("sh", "-ec", script).CombinedOutput(); err != nil {
		f.Fatalf("%s: %v\n%s", script, err, out)
	}
}

// run returns what the real git prints for a line of plain words, whether or not it fails.
func (f *fixture) run(line string) string {
	out, _ := f.command(f.git, strings.Fields(line)...).Output()
	return string(out)
}

// match reads a line against the table. A word that starts with ? is loose.
func match(line string) (*allowlist.Call, []reason.Finding) {
	var argv []allowlist.Arg
	for i, word := range strings.Fields("git " + line) {
		text, loose := strings.CutPrefix(word, "?")
		argv = append(argv, allowlist.Arg{Text: text, Loose: loose, Span: reason.Span{Start: i, End: i + 1}})
	}
	return allowlist.Lookup("git").Match(argv)
}

func (f *fixture) inspector() (*gitsafety.Inspector, gitsafety.Site) {
	project, findings := world.Open(world.Config{Root: f.dir, Home: f.home})
	if findings != nil {
		f.Fatal(findings)
	}
	return &gitsafety.Inspector{Project: project, Env: f.env, Precise: f.precise}, gitsafety.Site{Git: f.git, Dir: f.dir}
}

func (f *fixture) judge(line string) []reason.Finding {
	call, findings := match(line)
	if findings != nil {
		return findings
	}
	inspector, site := f.inspector()
	return inspector.Check(f.Context(), site, call)
}
