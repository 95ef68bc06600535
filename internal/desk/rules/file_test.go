package rules

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func newFile(t *testing.T, content string) File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "rules.toml")
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return File(path)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, f File, want string) {
	t.Helper()
	got, err := os.ReadFile(string(f))
	if err != nil || string(got) != want {
		t.Errorf("the file is %q (%v), want %q", got, err, want)
	}
}

var push = Rule{When: "push to main", Then: Ask}

func TestLoadTakesFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "[[rule]]\nwhen = \"push to main\"\nthen = \"ask\"\n"
	for _, content := range []string{
		clean,
		clean + clean,
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"\n  [[ rule ]] # mine\n\n\tthen='Ask'\n\twhen='''\n push  to\n main'''",
	} {
		f := newFile(t, content)
		if got, err := f.Load(); err != nil || !slices.Equal(got, []Rule{push}) {
			t.Errorf("%q: got %v, %v", content, got, err)
		}
		must(t, f.Remove(push.ID()))
		if got, err := f.Load(); err != nil || got != nil {
			t.Errorf("%q: removing left %v, %v", content, got, err)
		}
	}
}

func TestLoadNamesTheFault(t *testing.T) {
	for content, want := range map[string]string{
		"[[rule]]\nwhen = “push”":                             ":2: this is not valid TOML: unexpected character U+201C",
		"[[rule]]\nwhen = ":                                   ":2: this is not valid TOML",
		"[[rules]]":                                           `:1: unexpected "rules"`,
		"[rule]":                                              ":1: unexpected",
		"when = 'push'":                                       ":1: unexpected",
		"[[rule]]\nwhen.x = 'push'":                           ":2: unexpected",
		"[[rule]]\nWhen = 'push'":                             `:2: unknown key "When"; did you mean "when"?`,
		"[[rule]]\nthen = 'ask'\nthen = 'allow'":              ":3: then is already set",
		"[[rule]]\nwhen = ['push']":                           ":2: when must be a text",
		"\n[[rule]]\nwhen = 'push'":                           `:2: "then" must be`,
		"[[rule]]\nwhen = 'push'\nthen = 'deny'":              `:3: "then" must be`,
		"[[rule]]\nthen = 'ask'\ntool = '*'":                  `:3: "*" is not`,
		"[[rule]]\nwhen = 'a'\ntool = 'b'":                    "not both",
		"[[rule]]\ntool = 'mcp__*'":                           "exact name",
		"[[rule]]\nwhen = 'a\u202eb'":                         "cannot be shown",
		"[[rule]]\nwhen = 'a\U000e0041'":                      "cannot be shown",
		"[[rule]]\nwhen = '" + strings.Repeat("é", 301) + "'": "limit of 300",
		strings.Repeat("#", maxFile+1):                        "limit of 1 MiB",
	} {
		if _, err := newFile(t, content).Load(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", content, err, want)
		}
	}
}

func TestChangesKeepCommentsAndLineEnds(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	f := newFile(t, crlf("# Mine.\n[[rule]]\n  then = 'ask' # for now\n  when = 'push to main'\n# The end."))
	odd := Rule{When: `say "hi" \ [[rule]] # é`, Then: Allow}
	must(t, f.Add(odd))
	must(t, f.Add(odd))
	must(t, f.Replace(push.ID(), Rule{Tool: "Write", Then: Ask}))
	if got, err := f.Load(); err != nil || !slices.Equal(got, []Rule{{Tool: "Write", Then: Ask}, odd}) {
		t.Errorf("got %v, %v", got, err)
	}
	must(t, f.Remove(odd.ID()))
	wantContent(t, f, crlf("# Mine.\n[[rule]]\n  then = \"ask\" # for now\n  tool = \"Write\"\n# The end.\n"))
	if err := f.Replace(push.ID(), odd); !errors.Is(err, ErrNoRule) {
		t.Errorf("a stale change gave %v", err)
	}
}

func TestFullFileTakesNoMore(t *testing.T) {
	var full strings.Builder
	for i := range maxRules {
		fmt.Fprintf(&full, "[[rule]]\nwhen = 'run job %d'\nthen = 'ask'\n", i)
	}
	f := newFile(t, full.String())
	if err := f.Add(push); err == nil || !strings.Contains(err.Error(), "rules.toml already has the limit of 200") {
		t.Errorf("got %v", err)
	}
	wantContent(t, f, full.String())
}

func TestLinkedFile(t *testing.T) {
	target, link := newFile(t, "# Mine.\n"), filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(string(target), link))
	must(t, File(link).Add(push))
	wantContent(t, target, "# Mine.\n\n[[rule]]\nwhen = \"push to main\"\nthen = \"ask\"\n")

	must(t, os.Remove(string(target)))
	if _, err := File(link).Load(); err == nil {
		t.Error("a link that leads nowhere passes for no rules")
	}
}
