package reach_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/reach"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// The tree is too large for checkIfSmall, so the tool's own listing says which folders count.
func TestLinkedIgnoreFilesInALargeTree(t *testing.T) {
	names := []string{"src/lib/main.go", "without-files/.keep", "ignored/main.go"}
	for i := range 2500 {
		names = append(names, fmt.Sprint("bulk/", i))
	}
	dir := testenv.Tree(t, names...)
	must(t, os.WriteFile(dir+"/.ignore", []byte("ignored\n"), 0o644))
	programs := map[string]string{"rg": testenv.Tool(t, "rg", "ripgrep"), "fd": testenv.Tool(t, "fdfind", "fd-find")}

	const pattern, noPattern = "TOKEN=1", "TOKEN=[z-a]"
	for _, c := range []struct {
		line, folder, secret string
		prints, asks         bool
	}{
		{"rg X", "src", pattern, false, true},
		{"rg --files", "src", pattern, false, true},
		{"rg X", "without-files", noPattern, true, true},
		{"rg --debug X", "without-files", pattern + "*.[ch]", true, true},
		{"rg X", "ignored", noPattern, false, false},
		{"fd main", "src", pattern, false, true},
		{"fd main", "ignored", noPattern, false, false},
	} {
		t.Run(c.line+" in "+c.folder, func(t *testing.T) {
			link := dir + "/" + c.folder + "/.ignore"
			must(t, os.WriteFile(dir+"/.env", []byte(c.secret), 0o644))
			must(t, os.Symlink("../.env", link))
			t.Cleanup(func() { must(t, os.Remove(link)) })

			argv := strings.Fields(c.line)
			cmd := exec.CommandContext(t.Context(), programs[argv[0]], argv[1:]...)
			cmd.Dir, cmd.Env = dir, []string{}
			if output, err := cmd.CombinedOutput(); strings.Contains(string(output), "TOKEN") != c.prints {
				t.Errorf("printing the secret: got %t (%v)", !c.prints, err)
			}

			findings := reach.Check(t.Context(), siteAt(t, world.Config{Root: dir}, cmd.Path), call(t, c.line))
			if c.asks {
				wantCode(t, findings, reason.SecretFile)
			} else if findings != nil {
				t.Error(findings)
			}
		})
	}
}

func TestIgnoreFilesMayNotLeadThroughProc(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has /proc")
	}
	for link, line := range map[string]string{
		".ignore -> /proc/self/environ":     "rg X",
		".git/info -> /proc/self/cwd/store": "rg X",
		"lib -> /proc/self/cwd/store":       "rg -L X",
	} {
		t.Run(link, func(t *testing.T) {
			site := siteAt(t, world.Config{Root: testenv.Tree(t, link)}, "")
			wantCode(t, reach.Check(t.Context(), site, call(t, line)), reason.OutsideProject)
		})
	}
}

func TestAGitfileIsReadAsRipgrepReadsIt(t *testing.T) {
	for ending, gitDir := range map[string]string{"\n": "tree", "\r\n": "tree", "": "tree", "\r": "tree\r"} {
		t.Run(fmt.Sprintf("%q", ending), func(t *testing.T) {
			dir := testenv.Tree(t, "sub/main.go", gitDir+"/HEAD", "store/info/exclude -> ../../.env")
			must(t, os.WriteFile(dir+"/.env", []byte("TOKEN=[z-a]"), 0o644))
			must(t, os.WriteFile(dir+"/sub/.git", []byte("gitdir: "+dir+"/tree"+ending), 0o644))
			must(t, os.WriteFile(dir+"/"+gitDir+"/commondir", []byte("../store\n"), 0o644))
			cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "rg", "ripgrep"), "X", "sub")
			cmd.Dir, cmd.Env = dir, []string{}
			if output, err := cmd.CombinedOutput(); !strings.Contains(string(output), "TOKEN") {
				t.Errorf("rg does not print the secret: %s (%v)", output, err)
			}
			wantCode(t, reach.Check(t.Context(), siteAt(t, world.Config{Root: dir}, cmd.Path), call(t, "rg X sub")), reason.SecretFile)
		})
	}
}

func TestAFolderThatCannotBeListedMayHoldAnIgnoreFile(t *testing.T) {
	dir := testenv.Tree(t, ".env", "p/shut/.ignore -> ../../.env")
	must(t, os.Chmod(dir+"/p/shut", 0o311))
	t.Cleanup(func() { must(t, os.Chmod(dir+"/p/shut", 0o755)) })
	wantCode(t, reach.Check(t.Context(), siteAt(t, world.Config{Root: dir}, ""), call(t, "rg --files p")), reason.SecretFile)
}
