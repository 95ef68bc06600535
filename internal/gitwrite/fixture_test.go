package gitwrite_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/effect/effecttest"
	"github.com/rocheck/rocheck/internal/testenv"
)

// start makes main, with src/a.go changed and not staged, and topic, which is one commit ahead.
const start = `
git config --global user.name Example; git config --global user.email dev@example.com; git config --global gc.auto 0
printf '#!/bin/sh\necho "$0" >>~/ran\ncat "$@" 2>/dev/null || :\n' >~/probe; chmod +x ~/probe
git init -q -b main; mkdir src docs; echo a >src/a.go; echo b >src/b.go; echo guide >docs/guide.md; printf '*.log\nbuild/\n' >.gitignore
git add .; git commit -qm first; echo more >>docs/guide.md; git commit -qam second
git switch -qc topic; mkdir lib; echo c >lib/c.go; git add lib; git commit -qm third; git switch -q main
echo changed >>src/a.go
`

// A fixture is a real repository in a scratch home.
type fixture struct {
	testing.TB
	analyzer.Request
}

func newFixture(tb testing.TB, setup string) fixture {
	tb.Helper()
	testenv.Tool(tb, "git", "git")
	f := fixture{tb, effecttest.Project(tb)}
	if out, err := f.shell("set -e" + start + setup); err != nil {
		tb.Fatalf("%s: %v\n%s", setup, err, out)
	}
	return f
}

func (f fixture) shell(script string) (string, error) {
	cmd := exec.CommandContext(f.Context(), "bash", "-c", script)
	cmd.Dir, cmd.Env = f.Dir, f.Env
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (f fixture) analyze(command string) *effect.Line {
	f.Command = command
	return effect.Of(analyzer.Analyze(f.Context(), f.Request))
}

// snapshot returns the mode and contents of everything in the home folder.
func (f fixture) snapshot() map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(filepath.Dir(f.Root), func(path string, entry fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		if err == nil {
			files[path] = fmt.Sprint(entry.Type(), " ", string(content))
		}
		return err
	})
	if err != nil {
		f.Fatal(err)
	}
	return files
}

// spell is [effecttest.Spell] with git's facts, and without the plain record that nearly every command has.
func spell(line *effect.Line) string {
	names := []string{"", "discards", "ignored", "everyday", "strands", "rewinds", "amends", "skips-hooks", "forced", "deletes-remote", "", "", "editor"}
	var all []string
	for _, e := range line.Reported() {
		one := *line
		one.Effects = []effect.Effect{e}
		words := []string{effecttest.Spell(&one)}
		for i, name := range names {
			if e.Git.Has(1<<i) && name != "" {
				words = append(words, name)
			}
		}
		if spelt := strings.TrimPrefix(strings.Join(words, " "), "record .git "); spelt != "record .git" && !slices.Contains(all, spelt) {
			all = append(all, spelt)
		}
	}
	return strings.Join(all, ", ")
}
