package corpus_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/testenv"
)

func Example() {
	file, err := corpus.Parse("team.txtar", []byte("allow: cat README.md\nallow: cat .env\n"))
	if err != nil {
		log.Fatal(err)
	}
	results, err := file.Run(context.Background(), corpus.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range results {
		if r.Failed() {
			fmt.Printf("%s:%d: want %s, got %s\n", r.File, r.Line, r.Want, corpus.Exactly(r.Verdict))
		}
	}
	// Output: team.txtar:2: want allow, got ask secret-file
}

func run(tb testing.TB, source string) ([]corpus.Result, error) {
	tb.Helper()
	file, err := corpus.Parse("f", []byte(source))
	if err != nil {
		tb.Fatal(err)
	}
	return file.Run(tb.Context(), corpus.Options{})
}

func TestAFileRunsNothingAndWritesNothingOutside(t *testing.T) {
	testenv.Tool(t, "git", "git")
	const cases = "git: init\nask: git status\nask: git diff\nask: git log -p\nask: rg x\n"
	const script = "executable: ~/bin/git\n-- ~/bin/git --\n#!/bin/sh\necho >OUT/ran\n"
	const filter = "[filter \"x\"]\nclean = /home/user/bin/git\n[core]\nfsmonitor = /home/user/bin/git\n-- .gitattributes --\n* filter=x\n"
	for name, source := range map[string]string{
		"file through a link":        "link: out -> OUT\n" + cases + "-- out/file --\n",
		"link through a link":        "link: out -> OUT\nlink: out/link -> x\n" + cases,
		"late file through a link":   "link: out -> OUT\n" + cases + "-- out/.git/config --\n",
		"folder through a link":      "link: out -> OUT\ndir: out/made\n" + cases,
		"repository through a link":  "link: .git -> OUT\n" + cases,
		"repository named by a file": cases + "-- .git --\ngitdir: OUT\n",
		"local configuration":        cases + script + "-- .git/config --\n" + filter,
		"global configuration":       cases + script + "-- ~/.gitconfig --\n" + filter,
		"hook":                       "executable: .git/hooks/pre-commit\n" + cases + "-- .git/hooks/pre-commit --\n#!/bin/sh\necho >OUT/ran\n",
		"hook through a link":        "link: g -> .git\nlink: g/hooks/pre-commit -> /home/user/bin/git\n" + cases + script,
		"PATH with a tilde":          "env: PATH=~/bin:$PATH\n" + cases + script,
		"PATH with a moved home":     "env: HOME=/home/user/bin\nenv: PATH=~:$PATH\n" + cases + script,
		"ripgrep's configuration":    "env: RIPGREP_CONFIG_PATH=/home/user/rc\n" + cases + script + "-- .env --\n-- ~/rc --\n--pre=/home/user/bin/git\n--hostname-bin=/home/user/bin/git\n",
		"git-config":                 "git-config: core.fsmonitor=/home/user/bin/git\ngit-config: a.b=c\n" + cases + script,
		"trace2 target":              cases + "-- ~/.gitconfig --\n[trace2]\nnormalTarget = OUT/trace\neventTarget = OUT/events\n",
		"trace variables":            "env: GIT_TRACE=OUT/trace\nenv: GIT_TRACE2=OUT/trace2\n" + cases,
		"loader variables":           "env: LD_DEBUG=libs\nenv: LD_DEBUG_OUTPUT=OUT/loader\n" + cases,
		"PATH":                       "env: PATH=/home/user/bin:$PATH\n" + cases + script,
		"PATH through a link":        "env: PATH=/home/user/b:$PATH\nlink: ~/b/git -> /bin/sh\n" + cases + "-- config --\necho >OUT/ran\n",
		"PATH linked to the project": "env: PATH=/home/user/b:$PATH\nlink: ~/b/git -> ../project/bin/git\n" + cases + strings.ReplaceAll(script, "~/", ""),
		"PATH relative, after cd":    "env: PATH=../../bin:$PATH\nask: cd src && git status\n" + cases + script + "-- src/ --\n",
		"PATH into the project":      "env: PATH=/home/user/project/bin:$PATH\n" + cases + strings.ReplaceAll(script, "~/", ""),
		"PATH beside a narrow root":  "root: src\ndir: src\nenv: PATH=/home/user/project/bin:$PATH\n" + cases + strings.ReplaceAll(script, "~/", ""),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outside := t.TempDir()
			_, refusal := run(t, strings.ReplaceAll(source, "OUT", outside))
			if left, err := os.ReadDir(outside); err != nil || len(left) > 0 {
				t.Errorf("left %v outside (%v, %v)", left, err, refusal)
			}
		})
	}
}

func TestAFileDoesNotSteerAWrapperOfGit(t *testing.T) {
	git, bash := testenv.Tool(t, "git", "git"), testenv.Tool(t, "bash", "bash")
	bin, outside := t.TempDir(), t.TempDir()
	if err := testenv.WriteProgram(filepath.Join(bin, "git"), fmt.Appendf(nil, "#!%s\nexec %s \"$@\"\n", bash, git)); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	_, err := run(t, "git: init\nenv: BASH_FUNC_exec%%=() { echo >"+outside+"/ran; }\nask: git status\n")
	if left, _ := os.ReadDir(outside); err != nil || len(left) > 0 {
		t.Errorf("left %v outside (%v)", left, err)
	}
}

func TestResultsDoNotDependOnTheScratchFolder(t *testing.T) {
	git := testenv.Tool(t, "git", "git")
	const command = "cat /home/user/project/a /home/user/notes"
	const source = "ask: " + command + "\nask: git show HEAD\npacks: tmp\nask: cat ~/notes\n-- ~/notes --\n"
	plain, repository := t.TempDir(), filepath.Join(t.TempDir(), "a-longer-name")
	if output, err := exec.Command(git, "init", repository).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	var runs [][]corpus.Result
	for _, dir := range []string{plain, repository} {
		t.Setenv("TMPDIR", dir)
		results, err := run(t, source)
		if err != nil {
			t.Fatal(err)
		}
		runs = append(runs, results)
	}
	if !reflect.DeepEqual(runs[0], runs[1]) {
		t.Errorf("results differ:\n%v\n%v", runs[0], runs[1])
	}
	if f := runs[0][0].Verdict.Findings[0]; command[f.Start:f.End] != "/home/user/notes" {
		t.Errorf("the finding marks %q", command[f.Start:f.End])
	}
	if runs[0][2].Failed() {
		t.Error("the tmp pack opens the scratch home")
	}
	if left, err := os.ReadDir(plain); err != nil || len(left) > 0 {
		t.Errorf("left %v behind (%v)", left, err)
	}
}

// BenchmarkRun parses and judges distinct cases. Cost per case should not grow with their number.
func BenchmarkRun(b *testing.B) {
	formats := map[string]string{
		"txtar": "allow: head -n %d src/f%[1]d.go | sort\nask: cat %[1]d.env\n",
		"jsonl": `{"want": "allow", "command": "head -n %d src/f%[1]d.go | sort"}` + "\n" + `{"want": "ask", "command": "cat %[1]d.env"}` + "\n",
	}
	for name, pair := range formats {
		for _, cases := range []int{10_000, 100_000} {
			var source strings.Builder
			for i := range cases / 2 {
				fmt.Fprintf(&source, pair, i)
			}
			b.Run(fmt.Sprintf("%s/%d", name, cases), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if results, err := run(b, source.String()); err != nil || len(results) != cases {
						b.Fatal(len(results), err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*cases), "ns/case")
			})
		}
	}
}
