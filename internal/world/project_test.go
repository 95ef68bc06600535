package world_test

import (
	"os"
	"testing"

	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

func open(tb testing.TB, config world.Config) *world.Project {
	tb.Helper()
	project, findings := world.Open(config)
	if findings != nil {
		tb.Fatal(findings)
	}
	return project
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func TestOpenRefusesUnsafeRoots(t *testing.T) {
	dir := testenv.Tree(t, "home/me/project/file", "alias -> home/me")
	for _, root := range []string{"/", dir, dir + "/home/me", dir + "/alias", dir + "/missing", dir + "/home/me/project/file", "."} {
		if _, findings := world.Open(world.Config{Root: root, Home: dir + "/home/me"}); len(findings) != 1 || findings[0].Code != reason.UnsafeRoot {
			t.Errorf("root %s: got %v", root, findings)
		}
	}
	if _, findings := world.Open(world.Config{Root: dir + "/home/me", Home: dir + "/HOME/Me"}); findings == nil {
		t.Error("the home folder passed as a root when spelt in another case")
	}
	if got := open(t, world.Config{Root: dir + "/alias/project", Home: dir + "/alias"}).Root(); got != dir+"/home/me/project" {
		t.Errorf("the real root is %s", got)
	}
}

func TestFindRoot(t *testing.T) {
	dir := testenv.Tree(t, "repo/.git/HEAD", "repo/src/file", "repo/worktree/.git", "repo/worktree/src/file")
	for from, want := range map[string]string{"/repo": "/repo", "/repo/src": "/repo", "/repo/worktree/src": "/repo/worktree"} {
		if got := world.FindRoot(dir + from); got != dir+want {
			t.Errorf("from %s: got %s, want %s", from, got, want)
		}
	}
}

func TestOffersNameThePackThatWouldHelp(t *testing.T) {
	dir := testenv.Tree(t, "home/project/file", "home/notes", "cache/file", "cache/.env")
	project := open(t, world.Config{Root: dir + "/home/project", Home: dir + "/home", Offers: []world.Offer{{Dir: dir, Pack: "tmp"}}})
	for name, want := range map[string]string{"../../cache/file": "tmp", "../../cache/.env": "", "../notes": "", "/": ""} {
		if findings := project.Check(project.Root(), name, reason.Span{}); len(findings) != 1 || findings[0].Pack != want {
			t.Errorf("%s: got %v, want the pack %q", name, findings, want)
		}
	}
}

func TestResolveAgreesWithTheKernel(t *testing.T) {
	dir := testenv.Tree(t, "p/f", "p/d/f", "p/d/d/f", "f", "p/l -> d/d", "p/d/l -> ..", "p/d/d/l -> ../../l/..", "p/m -> m", "p/d/m -> ../l/f")
	root := dir + "/p"
	project := open(t, world.Config{Root: root})
	names := []string{"."}
	for i := 0; len(names) < 5000; i++ {
		for _, part := range []string{"..", "d", "f", "l", "m"} {
			names = append(names, names[i]+"/"+part)
		}
	}
	for _, name := range names {
		want, err := os.Stat(root + "/" + name)
		if err != nil {
			continue
		}
		target, err := project.Resolve(root, name)
		must(t, err)
		if got, _ := os.Lstat(target.Path); !target.Exists || target.Mode != want.Mode() || !os.SameFile(got, want) {
			t.Errorf("%s: got %+v", name, target)
		}
	}
}
