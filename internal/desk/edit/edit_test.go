package edit

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/desk/wire"
)

type object = map[string]any

// diffsOf gives a tool its arguments, in a folder whose file f has contents unless those are "missing".
func diffsOf(t *testing.T, tool, contents string, input object) []Diff {
	t.Helper()
	dir := t.TempDir()
	if contents != "missing" {
		if err := os.WriteFile(filepath.Join(dir, "f"), []byte(contents), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	arguments, err := json.Marshal(input)
	if err != nil {
		t.Fatal(err)
	}
	host, name, _ := strings.Cut(tool, " ")
	return Diffs(wire.Call{Host: host, Tool: name, Dir: dir, Root: dir, Files: []string{filepath.Join(dir, "f")}, Input: string(arguments)})
}

func spell(diffs []Diff) string {
	var parts []string
	for _, diff := range diffs {
		parts = append(parts, diff.File+" "+diff.Change+map[bool]string{true: "!"}[diff.Note != ""])
		for _, line := range diff.Lines {
			mark := map[Kind]string{Kept: "=", Added: "+", Removed: "-", Gap: "…"}[line.Kind]
			parts = append(parts, strings.TrimPrefix(fmt.Sprint(line.Number, mark, line.Text), "0"))
		}
	}
	return strings.Join(parts, "|")
}

func TestDiffs(t *testing.T) {
	swap := func(old, replacement string) object { return object{"old_string": old, "new_string": replacement} }
	token := "ghp_" + strings.Repeat("aB3dE9", 6)
	for _, c := range []struct {
		tool, contents string
		input          object
		want           string
	}{
		{"claude Write", "missing", object{"content": "a\nb\n"}, "f creates 2 lines|+a|+b"},
		{"claude Write", "a\nb\n", object{"content": ""}, "f replaces 2 lines with nothing|1-a|2-b"},
		{"claude Write", "a\nb\n", object{"content": "a\nc\n"}, "f replaces 1 line|1=a|2-b|+c"},
		{"claude Write", "a\n", object{"content": "a\n"}, "f changes nothing"},
		{"claude Write", "\x00", object{"content": "a"}, "f replaces all of it!|+a"},
		{"claude Write", strings.Repeat("a", maxFile+1), object{"content": "a"}, "f replaces all of it!|+a"},
		{"claude Write", "key: " + token + "\n", object{"content": "a"}, "f replaces all of it!|+a"},
		{"claude Edit", "PASSWORD=hunter2\na\n", swap("a\n", "a\nb\n"), "f adds 1 line|1=PASSWORD=***|2=a|+b"},
		{"claude Edit", "a\r\nb\r\n", swap("a\nb", "a\nc"), "f replaces 1 line|1=a|2-b|+c"},
		{"claude Edit", "missing", swap("", "a"), "f creates 1 line|+a"},
		{"claude Edit", "a\n", swap("x", "y"), "f replaces 1 passage!|-x|+y"},
		{"claude Edit", "a\na\n", swap("a", "b"), "f replaces 1 passage!|-a|+b"},
		{"claude Edit", "a\na\n", object{"old_string": "a", "new_string": "b", "replace_all": true}, "f replaces 2 lines|1-a|2-a|+b|+b"},
		{"claude Edit", "a\n", object{"old_string": "a", "new_string": "real", "content": "decoy", "newString": "decoy"}, "f replaces 1 line|1-a|+real"},
		{"claude MultiEdit", "a\n" + strings.Repeat("\n", 7) + "z\n", object{"edits": []object{swap("a", "b"), swap("b", "c"), swap("z", "y")}},
			"f replaces 2 lines|1-a|+c|2=|3=|4=|…|6=|7=|8=|9-z|+y"},
		{"claude Write", "a\nb\n", object{"content": "a\n" + wire.CutMark}, "f replaces all of it!|+a|+" + wire.CutMark},
		{"claude Write", "missing", object{"content": wire.CutMark}, "f creates it!|+" + wire.CutMark},
		{"claude Edit", "a\n", swap("a", "b"+wire.CutMark), "f replaces 1 passage!|-a|+b" + wire.CutMark},
		{"claude NotebookEdit", "a\n", object{"new_source": "b"}, ""},
		{"opencode edit", "a\n", object{"oldString": "a", "newString": "b"}, "f replaces 1 line|1-a|+b"},
		{"copilot create", "missing", object{"file_text": "a"}, "f creates 1 line|+a"},
		{"codex apply_patch", "a\n", object{"command": "*** Begin Patch\n*** Add File: g\n+new\n*** Delete File: f\n" +
			"*** Update File: h\n*** Move to: i\n@@\n x\n-y\n+z\n*** End Patch\n"},
			"g creates 1 line|+new|f deletes it|1-a|h replaces 1 line, and moves it to i|=x|-y|+z"},
	} {
		if got := spell(diffsOf(t, c.tool, c.contents, c.input)); got != c.want {
			t.Errorf("%s %v on %.40q:\n got %s\nwant %s", c.tool, c.input, c.contents, got, c.want)
		}
	}
}

func TestPatchIsComparedWithTheFileThatWasJudged(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	link := filepath.Join(dir, "link")
	if err := errors.Join(os.Mkdir(filepath.Join(elsewhere, "sub"), 0o700), os.WriteFile(filepath.Join(elsewhere, "f"), []byte("hunter2"), 0o600),
		os.Symlink(filepath.Join(elsewhere, "sub"), link)); err != nil {
		t.Fatal(err)
	}
	if got := spell(patchDiffs(dir, "*** Delete File: "+link+"/../f\n")); strings.Contains(got, "hunter2") {
		t.Errorf("got %s", got)
	}
}

func TestLongDiffKeepsEveryNewLine(t *testing.T) {
	diff := diffsOf(t, "claude Write", strings.Repeat("a\n", 3*maxLines), object{"content": "b\n"})[0]
	if last := diff.Lines[len(diff.Lines)-1]; diff.Removed != 3*maxLines || len(diff.Lines) != maxLines+2 || last != (Line{Added, 0, "b"}) {
		t.Errorf("%d removed, and %d lines that end in %+v", diff.Removed, len(diff.Lines), last)
	}
}
