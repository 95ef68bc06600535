// Package effecttest compares the effects of commands with a short notation for them.
package effecttest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/testenv"
)

// Project returns a request in the folder "project" of a new home folder, which holds
// the given files as [testenv.Tree] makes them. Their names count from the project.
func Project(tb testing.TB, files ...string) analyzer.Request {
	tb.Helper()
	entries := []string{"project/README.md"}
	for _, file := range files {
		entries = append(entries, "project/"+file)
	}
	home := testenv.Tree(tb, entries...)
	root := filepath.Join(home, "project")
	env := []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1"}
	return analyzer.Request{Dir: root, Root: root, Env: env}
}

// Expect checks each command of want against its effects, in the notation of [Spell].
func Expect(t *testing.T, req analyzer.Request, want map[string]string) {
	t.Helper()
	for command, effects := range want {
		req.Command = command
		if got := Spell(effect.Of(analyzer.Analyze(t.Context(), req))); got != effects {
			t.Errorf("%s\n got %s\nwant %s", command, got, effects)
		}
	}
}

// Spell writes a line's effects as "read .env!, copy x, delete ~/old?". A write is named
// by its manner, ! marks a secret and ? a guess, and * stands for a target that is not known.
func Spell(line *effect.Line) string {
	var all []string
	for _, e := range line.Reported() {
		if spelt := spell(e, line); !slices.Contains(all, spelt) {
			all = append(all, spelt)
		}
	}
	return strings.Join(all, ", ")
}

func spell(e effect.Effect, line *effect.Line) string {
	verb, named := map[effect.Manner]string{
		effect.Lists: "list", effect.Uses: "use", effect.Mentions: "mention", effect.Replaces: "replace", effect.Appends: "append", effect.Edits: "edit",
		effect.Touches: "touch", effect.MakesFolder: "mkdir", effect.Links: "link", effect.Copies: "copy", effect.Moves: "move",
		effect.Unpacks: "unpack", effect.Records: "record", effect.Substitutes: "substitute", effect.TouchesTree: "touch-tree",
		effect.Privileges: "privilege", effect.Adds: "add-to", effect.Unlinks: "rmdir",
	}[e.Manner]
	switch {
	case e.Op == effect.Unknown:
		return "unknown"
	case e.Message != nil:
		verb = "send"
	case !named:
		verb = e.Op.String()
	}
	root := line.Project.Root()
	target := strings.NewReplacer(root+"/", "", root, ".", line.Env.Home(), "~").Replace(e.Target)
	if target == "" {
		target = "*"
	}
	if e.Secret {
		target += "!"
	}
	if e.Guess && e.Manner != effect.Mentions {
		target += "?"
	}
	return verb + " " + target
}
