package reach_test

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/reach"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func siteAt(tb testing.TB, config world.Config, program string) reach.Site {
	tb.Helper()
	project, findings := world.Open(config)
	if findings != nil {
		tb.Fatal(findings)
	}
	return reach.Site{Project: project, Dir: project.Root(), Program: program}
}

// match reads a line whose words are separated by spaces and never quoted.
func match(entry *allowlist.Command, line string) (*allowlist.Call, []reason.Finding) {
	var argv []allowlist.Arg
	for i, word := range strings.Fields(line) {
		argv = append(argv, allowlist.Arg{Text: word, Span: reason.Span{Start: i, End: i + 1}})
	}
	return entry.Match(argv)
}

func call(tb testing.TB, line string) *allowlist.Call {
	tb.Helper()
	matched, findings := match(allowlist.Lookup(strings.Fields(line)[0]), line)
	if findings != nil {
		tb.Fatalf("%s: %v", line, findings)
	}
	return matched
}

func wantCode(t *testing.T, findings []reason.Finding, want reason.Code) {
	t.Helper()
	if len(findings) != 1 || findings[0].Code != want {
		t.Fatalf("got %v, want %s", findings, want)
	}
}

func TestHintsSpellWhatPasses(t *testing.T) {
	dir := testenv.Tree(t, "a/main.go", "a/.env", "a/[x].key", "a/node_modules/p/a.pem", "a/node_modules/p/b.pem", "b/main.go")
	for _, line := range []string{"grep -r X .", "grep -r --include=*.* X", "rg -uu X", "diff -rN a b"} {
		t.Run(line, func(t *testing.T) {
			name := strings.Fields(line)[0]
			program := testenv.Tool(t, name, strings.NewReplacer("rg", "ripgrep", "diff", "diffutils").Replace(name))
			site := siteAt(t, world.Config{Root: dir}, program)
			findings := reach.Check(t.Context(), site, call(t, line))
			wantCode(t, findings, reason.SecretReached)
			flags := strings.NewReplacer("add ", " ", " after the other flags", "", "'", "").Replace(findings[0].Hint)
			if findings := reach.Check(t.Context(), site, call(t, line+flags)); findings != nil {
				t.Errorf("with%s: %v", flags, findings)
			}
		})
	}
}

func TestAnEntryOfTheUsersOwnReachesEverything(t *testing.T) {
	dir := testenv.Tree(t, "p/a/deep/.env", "p/b/link -> ../../outside", "p/c/main.go", "outside/notes")
	site := siteAt(t, world.Config{Root: dir + "/p"}, "")
	check := func(line string) []reason.Finding {
		matched, _ := match(&allowlist.Command{Name: "scan", Rest: allowlist.Tree}, line)
		return reach.Check(t.Context(), site, matched)
	}
	wantCode(t, check("scan a"), reason.SecretReached)
	wantCode(t, check("scan b"), reason.LinkOutside)
	if findings := check("scan c"); findings != nil {
		t.Error(findings)
	}
}

func TestAReadRootDoesNotLeadIntoTheHomeFolder(t *testing.T) {
	dir := testenv.Tree(t, "home/notes", "project/main.go")
	for _, line := range []string{"find ..", "ls -R ..", "du ..", "grep -r X ..", "rg X ..", "rg --files .."} {
		site := siteAt(t, world.Config{Root: dir + "/project", Home: dir + "/home", ReadRoots: []string{dir}}, testenv.Tool(t, "rg", "ripgrep"))
		t.Run(line, func(t *testing.T) { wantCode(t, reach.Check(t.Context(), site, call(t, line)), reason.OutsideProject) })
	}
}

func TestLinksToFilesCountForTheGrepsThatOpenThem(t *testing.T) {
	dir := testenv.Tree(t, "p/notes -> ../notes", "notes", "gnu/grep", "alpine/busybox", "alpine/grep -> busybox", "docker/busybox")
	must(t, os.Link(dir+"/docker/busybox", dir+"/docker/grep"))
	for program, asks := range map[string]bool{dir + "/gnu/grep": false, dir + "/alpine/grep": true, dir + "/docker/grep": true, "": true} {
		if findings := reach.Check(t.Context(), siteAt(t, world.Config{Root: dir + "/p"}, program), call(t, "grep -r X")); asks != (findings != nil) {
			t.Errorf("%q: got %v", program, findings)
		}
	}
}

func TestRipgrepAsksWhenItCannotBeAsked(t *testing.T) {
	dir := testenv.Tree(t, "p/.env")
	must(t, testenv.WriteProgram(dir+"/crashes", []byte("#!/bin/sh\nexit 101\n")))
	check := func(program string) []reason.Finding {
		return reach.Check(t.Context(), siteAt(t, world.Config{Root: dir + "/p"}, program), call(t, "rg X"))
	}
	wantCode(t, check(""), reason.SecretReached)
	wantCode(t, check(dir+"/crashes"), reason.WalkLimit)
}

func TestRipgrepIsNotStartedForASmallCleanFolder(t *testing.T) {
	dir := testenv.Tree(t, "main.go")
	if findings := reach.Check(t.Context(), siteAt(t, world.Config{Root: dir}, dir+"/would-fail"), call(t, "rg X")); findings != nil {
		t.Error(findings)
	}
}

func TestWalksAreBounded(t *testing.T) {
	// Two links from each level to the next make 2^20 paths.
	var links []string
	for level := range 20 {
		from, to := strconv.Itoa(level), " -> ../"+strconv.Itoa(level+1)
		links = append(links, from+"/a"+to, from+"/b"+to)
	}
	site := siteAt(t, world.Config{Root: testenv.Tree(t, links...)}, "")
	wantCode(t, reach.Check(t.Context(), site, call(t, "grep -R X 0")), reason.WalkLimit)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	wantCode(t, reach.Check(ctx, site, call(t, "grep -r X 0")), reason.WalkLimit)
}

func FuzzFind(f *testing.F) {
	f.Add("( -name a -o ! -type d ) , -prune")
	f.Add("-o ) ( !")
	f.Add("-mindepth 1 -path ./a/* -print0")
	site := siteAt(f, world.Config{Root: testenv.Tree(f, "a/b", "c")}, "")
	f.Fuzz(func(t *testing.T, expression string) {
		matched, findings := match(allowlist.Lookup("find"), "find . "+expression)
		if findings != nil || len(matched.Operands) > 1 {
			return
		}
		listing, _ := reach.Printed(t.Context(), site, matched)
		for _, name := range listing.Names {
			if _, err := os.Lstat(filepath.Join(site.Dir, name)); err != nil {
				t.Errorf("%s would print %s: %v", expression, name, err)
			}
		}
	})
}
