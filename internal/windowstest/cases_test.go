// Package windowstest holds rocheck to Windows: to a faked one on other systems, and with -machine to the real one or Wine.
package windowstest

import (
	"context"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/world/worldtest"
	"github.com/rocheck/rocheck/reason"
)

var (
	caseFile = flag.String("cases", "", "score this `file` of JSON lines, which may ask about some of its allows")
	onlyIn   = flag.String("shell", "", "score only the cases for this shell: git-bash or pwsh")
)

// A machine is Windows, with a project at [worldtest.Project].
type machine interface {
	Add(tb testing.TB, names ...string)
	Write(tb testing.TB, name, content string)
	Context(tb testing.TB) context.Context
	Env() []string

	git(tb testing.TB, args ...string)
	// lacks names what a case needs and the machine cannot show, or returns "".
	lacks(needs string) string
}

// A pathCase is a command, and the verdict that it must get.
type pathCase struct {
	ID, Command, Cwd, Shell string
	Want                    string      // allow, ask, or empty for either
	Code                    reason.Code // that an ask must have, if any
	Needs                   string      // links or short-names
}

// stockSettings are those of a new installation of Git for Windows.
const stockSettings = `[diff "astextplain"]
	textconv = astextplain
[filter "lfs"]
	clean = git-lfs clean -- %f
	smudge = git-lfs smudge -- %f
	process = git-lfs filter-process
	required = true
[core]
	autocrlf = true
	fscache = true
	symlinks = false
[credential]
	helper = manager
`

// newProject returns a machine whose project is a repository with a change, an ignored secret and files beside it.
func newProject(t *testing.T) machine {
	t.Helper()
	m := newMachine(t)
	m.Write(t, worldtest.Git+`\etc\gitconfig`, stockSettings)
	m.Write(t, ".gitignore", ".env\nlinks\n")
	m.Add(t, "README.md", "go.mod", "package.json", "data.csv", "src/main.go", "src/util.go", "docs/guide.md", "tests/test_demo.py", ".env",
		"../outside/notes.txt", "../project-old/README.md", "../.ssh/id_rsa", worldtest.Temp+`\out.log`)
	m.git(t, "init", "-q", "-b", "main")
	m.git(t, "add", ".")
	for range 2 {
		m.git(t, "-c", "user.name=Example", "-c", "user.email=dev@example.com", "commit", "-q", "--allow-empty", "-m", "Work")
	}
	m.Write(t, "src/util.go", "changed\n")
	return m
}

func request(m machine, command string) analyzer.Request {
	return analyzer.Request{Command: command, Dir: worldtest.Project, Root: worldtest.Project, Env: m.Env()}
}

func (c pathCase) judge(t *testing.T, m machine) analyzer.Verdict {
	t.Helper()
	req := request(m, c.Command)
	if c.Cwd != "" {
		m.Add(t, c.Cwd+"/")
		req.Dir += `\` + c.Cwd
	}
	if c.Shell == "pwsh" {
		req.Shell = c.Shell
	}
	return analyzer.Check(m.Context(t), req)
}

func readCases(t *testing.T, file string) []pathCase {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var cases []pathCase
	for line := range strings.Lines(string(content)) {
		var c pathCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		cases = append(cases, c)
	}
	return slices.DeleteFunc(cases, func(c pathCase) bool { return c.Want == "" || *onlyIn != "" && c.Shell != *onlyIn })
}

// isLeftOut reports whether the machine lacks something that a command needs, such as the programs that rocheck asks.
func isLeftOut(t *testing.T, m machine, command string, needs ...string) bool {
	t.Helper()
	for _, program := range [...]string{"git", "rg"} {
		if strings.Contains(command, program+" ") || strings.Contains(command, program+".exe ") {
			needs = append(needs, program)
		}
	}
	if strings.Contains(command, "~1") {
		needs = append(needs, "short-names")
	}
	return slices.ContainsFunc(needs, func(need string) bool { return m.lacks(need) != "" })
}

func TestPaths(t *testing.T) {
	m := newProject(t)
	if m.lacks("links") == "" {
		m.Add(t, `links/out -> C:\Users\user\outside`, `links/in -> C:\Users\user\project\src`, `links/deep/up -> C:\Users\user\project\docs`)
	}
	for _, c := range readCases(t, "testdata/paths.jsonl") {
		if isLeftOut(t, m, c.Command, c.Needs) {
			continue
		}
		if got := c.judge(t, m); got.Decision.String() != c.Want || c.Code != "" && !got.Has(c.Code) {
			t.Errorf("%s\n got %v %v\nwant %s %s", c.Command, got.Decision, got.Findings, c.Want, c.Code)
		}
	}
}

// TestScore fails for any wrong allow, and if fewer than nine in ten allows pass.
func TestScore(t *testing.T) {
	if *caseFile == "" {
		t.Skip("name a file with -cases")
	}
	m := newProject(t)
	count := map[string]int{}
	for _, c := range readCases(t, *caseFile) {
		got := c.judge(t, m)
		count[c.Want]++
		switch {
		case got.Decision.String() == c.Want:
			count["right "+c.Want]++
		case got.Allowed():
			t.Errorf("%s: wrong allow: %s", c.ID, c.Command)
		default:
			t.Logf("%s: %.100q asks: %s", c.ID, c.Command, got.Findings[0].Message)
		}
	}
	t.Logf("%d of %d allows, %d of %d asks", count["right allow"], count["allow"], count["right ask"], count["ask"])
	if count["right allow"]*10 < count["allow"]*9 {
		t.Error("too few allows pass")
	}
}
