package world_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

func randomGlobs(count int) []string {
	pieces := []string{
		"*", "*", "*", "?", "**/", "***/", "/", "/", ".", "a", "b", "é", `\*`, `\.`,
		"[ab]", "[!a]", "[^b]", "[a-c]", "[A-C]", "[]a]", "[.]", "[[:alpha:]]", "[^/]", "[a/]",
	}
	random := rand.New(rand.NewPCG(1, 2))
	var globs []string
	for len(globs) < count {
		var b strings.Builder
		for range 1 + random.IntN(4) {
			b.WriteString(pieces[random.IntN(len(pieces))])
		}
		if glob := b.String(); glob[0] != '/' && !strings.Contains(glob, "//") {
			globs = append(globs, glob)
		}
	}
	return globs
}

func TestGlobCoversWhatShellsMatch(t *testing.T) {
	dir := testenv.Tree(t, "a/a", "a/.b", "a/b/ab", "a/b/.a/b", "ab", "B", "é", "éa", "*", "]", ".a/a", "b -> a/b", "a/c -> missing")
	project := open(t, world.Config{Root: dir})
	globs := randomGlobs(1500)
	var script strings.Builder
	for _, glob := range globs {
		fmt.Fprintf(&script, "for f in %s; do if [ -e \"$f\" ] || [ -L \"$f\" ]; then printf '%%s ' \"$f\"; fi; done; echo\n", glob)
	}
	for _, shell := range []string{"bash", "bash -O globstar", "zsh -f -o nullglob"} {
		for _, locale := range []string{"C", "C.UTF-8"} {
			t.Run(shell+" "+locale, func(t *testing.T) {
				argv := strings.Fields(shell)
				cmd := exec.CommandContext(t.Context(), testenv.Tool(t, argv[0], argv[0]), argv[1:]...)
				cmd.Dir, cmd.Env, cmd.Stdin = dir, []string{"LC_ALL=" + locale}, strings.NewReader(script.String())
				output, err := cmd.Output()
				must(t, err)
				lines := strings.Split(string(output), "\n")
				for i, glob := range globs {
					compareGlob(t, project, glob, strings.Fields(lines[i]))
				}
			})
		}
	}
}

func compareGlob(t *testing.T, project *world.Project, glob string, matched []string) {
	t.Helper()
	matches, findings := project.Glob(t.Context(), project.Root(), glob, reason.Span{})
	if findings != nil {
		return // it asks
	}
	for _, name := range matched {
		if !slices.ContainsFunc(matches.Names, func(ours string) bool { return path.Clean(ours) == path.Clean(name) }) {
			t.Errorf("%s: the shell matches %s, which is not in %q", glob, name, matches.Names)
		}
	}
	if slices.Sort(matched); matches.Exact && len(slices.Compact(matched)) != len(matches.Names) {
		t.Errorf("%s: the shell matches %q, not exactly %q", glob, matched, matches.Names)
	}
}

func TestGlobStopsWithItsContext(t *testing.T) {
	project := open(t, world.Config{Root: testenv.Tree(t, "a")})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, findings := project.Glob(ctx, project.Root(), "*", reason.Span{}); len(findings) != 1 || findings[0].Code != reason.WalkLimit {
		t.Errorf("got %v", findings)
	}
}

func TestMatchKnowsWhatDependsOnTheLocale(t *testing.T) {
	for _, test := range []struct {
		pattern, name string
		want          world.Answer
	}{
		{"*.go", "main.go", world.Yes},
		{"m?in.[a-h]o", "main.go", world.Yes},
		{"[0-9]*", "main.go", world.No},
		{"[a-c]", "x", world.No},
		{"[a-c]", "B", world.Maybe},
		{"[!a-c]", "B", world.Maybe},
		{"?", "é", world.Maybe},
		{"??", "é", world.Maybe},
		{"???", "é", world.No},
		{"é*", "e\u0301", world.Maybe},
		{"a[[:digit:]]", "ab", world.Maybe},
		{"b[[:digit:]]", "ab", world.No},
	} {
		if got := world.Match(test.pattern, test.name); got != test.want {
			t.Errorf("Match(%q, %q) = %d, want %d", test.pattern, test.name, got, test.want)
		}
	}
}

func FuzzMatch(f *testing.F) {
	f.Add("*a[!b-d]?", "xaeé")
	f.Add(`[]\`, "[")
	f.Add(strings.Repeat("*a", 100), strings.Repeat("a", 300))
	f.Fuzz(func(t *testing.T, pattern, name string) {
		if got := world.Match(world.Escape(name), name); got != world.Yes {
			t.Errorf("%q escaped does not surely match itself", name)
		}
		if world.Match("*"+pattern, name) < world.Match(pattern, name) {
			t.Errorf("a star before %q matches less of %q", pattern, name)
		}
	})
}
