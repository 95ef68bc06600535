package rocheck_test

import (
	"cmp"
	"errors"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/testenv"
)

// TestManual follows a page as a reader would. A toml block is saved to the file
// that its first line names, and each command of a console block must print
// what the page shows.
func TestManual(t *testing.T) {
	for _, page := range []string{"README.md", "docs/cli.md", "docs/diff.md", "docs/effects.md", "docs/policy.md", "docs/tasks.md"} {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			content, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			reader, commands := newReader(t), 0
			for language, block := range fencedBlocks(string(content)) {
				switch language {
				case "toml":
					reader.save(block)
				case "console":
					for _, step := range strings.Split("\n"+block, "\n$ ")[1:] {
						reader.run(step)
						commands++
					}
				}
			}
			if commands == 0 {
				t.Error("the page has no console block")
			}
		})
	}
}

func fencedBlocks(page string) iter.Seq2[string, string] {
	return func(yield func(language, block string) bool) {
		parts := strings.Split(page, "\n```")
		for i := 1; i < len(parts); i += 2 {
			if language, block, _ := strings.Cut(parts[i], "\n"); !yield(language, block) {
				return
			}
		}
	}
}

// A reader works in a scratch project, which the pages call /home/user/project.
type reader struct {
	t             *testing.T
	bash          string
	home, project string
}

func newReader(t *testing.T) reader {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	r := reader{t: t, bash: testenv.Tool(t, "bash", "bash"), home: home, project: filepath.Join(home, "project")}
	if err := os.Mkdir(r.project, 0o700); err != nil {
		t.Fatal(err)
	}
	r.run("git init -q")
	return r
}

func (r reader) save(block string) {
	heading, _, _ := strings.Cut(block, "\n")
	name, named := strings.CutPrefix(heading, "# ")
	if !named {
		r.t.Fatalf("a toml block must start with a comment that names its file, not with %q", heading)
	}
	path := filepath.Join(r.project, strings.Replace(name, "~/", "../", 1))
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(block+"\n"), 0o600)); err != nil {
		r.t.Fatal(err)
	}
}

func (r reader) run(step string) {
	command, want, _ := strings.Cut(step, "\n")
	shell := exec.CommandContext(r.t.Context(), r.bash, "-c", command)
	shell.Dir = r.project
	shell.Env = []string{"HOME=" + r.home, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	output, err := shell.CombinedOutput()
	if got := strings.ReplaceAll(string(output), r.home, "/home/user"); strings.TrimSpace(got) != strings.TrimSpace(want) {
		r.t.Errorf("$ %s\nprints (%v)\n%s\nbut the page shows\n%s", command, err, got, want)
	}
}

func TestExamplePolicyHolds(t *testing.T) {
	if output, err := exec.CommandContext(t.Context(), "rocheck", "test", "examples/team.toml").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	top, errTop := filepath.Glob("*.md")
	docs, errDocs := filepath.Glob("docs/*.md")
	if err := errors.Join(errTop, errDocs); err != nil {
		t.Fatal(err)
	}
	relativeLink := regexp.MustCompile(`\]\(([^:#)]*)(?:#([^)]*))?\)`)
	for _, page := range append(top, docs...) {
		content, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range relativeLink.FindAllStringSubmatch(string(content), -1) {
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page))))
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(regexp.QuoteMeta(link[2]), "-", `\W+`) + "$")
			if err != nil || link[2] != "" && !heading.Match(target) {
				t.Errorf("%s: the link %s leads nowhere", page, link[0][1:])
			}
		}
	}
}
