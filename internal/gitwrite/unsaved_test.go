package gitwrite_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/effect"
)

func lastDeletion(line *effect.Line) effect.Effect {
	var last effect.Effect
	for _, e := range line.Effects {
		if e.Op == effect.Delete {
			last = e
		}
	}
	return last
}

func TestUnsaved(t *testing.T) {
	const filter = "git config filter.x.clean ~/probe; echo '*.go filter=x' >.gitattributes"
	for _, r := range []row{
		{"", "rm -r docs", "[] [] [] <nil>"},
		{"echo n >src/n; echo x >src/x.log", "rm -r src", "[src/a.go src/n] [src/a.go src/n] [src/x.log] <nil>"},
		{"git add src", "rm -r src", "[src/a.go] [] [] <nil>"},
		{"git stash; git stash apply", "rm src/a.go", "[src/a.go] [] [] <nil>"},
		{"", "git commit -am x && rm -r src", "[] [] [] <nil>"},
		{"git stash", "git stash pop && rm -r src", "[src/a.go] [src/a.go] [] <nil>"},
		{"", "git add src && git reset && rm -r src", "[src/a.go] [src/a.go] [] <nil>"},
		{"mkdir -p build/a/b; echo x >build/a/b/c", "rm -r build/a", "[] [] [build] <nil>"},
		{"mkdir -p n/a; echo x >n/a/c; echo x >n/d", "rm -r n/a", "[n/a/c] [n/a/c] [] <nil>"},
		{"git init docs/sub", "rm -r docs", "[] [] [] docs/sub/ is a repository of its own"},
		{"git init docs/sub; git -C docs/sub commit --allow-empty -m x; git add docs; git commit -m x", "rm -r docs", "[] [] [] docs/sub is a submodule"},
		{filter, "rm -r src", "[src/a.go] [src/a.go] [] only the filter x could tell whether src/a.go has changed"},
		{"", "rm -r .git/refs", "[] [] [] the path is git's own folder, holds it or lies inside it"},
		{"", "rm ../probe", "[] [] [] no repository tracks it"},
		{"", "mv src docs && rm -r docs", "[] [] [] an earlier command puts files there"},
	} {
		t.Run(r.command, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, r.setup)
			line := f.analyze(r.command)
			u := line.Unsaved(lastDeletion(line))
			if got := strings.ReplaceAll(fmt.Sprint(u.Differing, u.Lost, u.Ignored, u.Unsure), f.Root+"/", ""); got != r.want {
				t.Errorf("after %q\n got %s\nwant %s", r.setup, got, r.want)
			}
			if _, err := os.Stat(f.Root + "/../ran"); err == nil {
				t.Error("a configured program ran")
			}
		})
	}
}

func TestEachProbeStartsOnce(t *testing.T) {
	f := newFixture(t, `mkdir ~/bin; printf '#!/bin/sh\necho "$* $(tee ~/in.$$ | cksum)" >>~/calls\nexec %s "$@" <~/in.$$\n' "$(command -v git)" >~/bin/git; chmod +x ~/bin/git`)
	home := filepath.Dir(f.Root)
	f.Env = slices.DeleteFunc(f.Env, func(entry string) bool { return strings.HasPrefix(entry, "PATH=") })
	f.Env = append(f.Env, "PATH="+home+"/bin:"+os.Getenv("PATH"))
	line := f.analyze("git diff; git show; git diff; git show; git add -u; git commit -m x; git switch topic; git reset --hard; rm -r src")
	for range 2 {
		if u := line.Unsaved(lastDeletion(line)); u.Unsure != nil {
			t.Fatal(u.Unsure)
		}
	}
	log, err := os.ReadFile(home + "/calls")
	calls := slices.Sorted(strings.Lines(string(log)))
	if err != nil || len(calls) < 5 || len(slices.Compact(slices.Clone(calls))) != len(calls) {
		t.Errorf("%v: git was started for\n%s", err, strings.Join(calls, ""))
	}
}

// BenchmarkLargeRepository sets judging beside git status, in 100,000 files.
func BenchmarkLargeRepository(b *testing.B) {
	f := newFixture(b, `for i in $(seq 1000); do mkdir src/$i; (cd src/$i; touch $(seq 100)); done
sleep 1; git add src/[0-9]*; git commit -qm many`)
	for _, command := range []string{"git reset --hard", "rm -rf src"} {
		b.Run(command, func(b *testing.B) {
			for b.Loop() {
				if line := f.analyze(command); lastDeletion(line).Target != "" {
					line.Unsaved(lastDeletion(line))
				}
			}
		})
	}
	b.Run("real git status", func(b *testing.B) {
		for b.Loop() {
			if out, err := f.shell("git status"); err != nil {
				b.Fatal(out)
			}
		}
	})
}
