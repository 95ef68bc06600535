package rocheck_test

import (
	"cmp"
	"errors"
	"html"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/testenv"
)

// TestManual follows a page as a reader would. Each command of a console block
// must print what the page shows, and a block marked "sh run" must succeed.
// A toml block is saved to the file that its first line names, and a block
// marked "file=NAME" to that file.
func TestManual(t *testing.T) {
	pages := []string{
		"README.md", "docs/getting-started.md", "docs/allow-rules.md", "docs/ci.md", "docs/team.md",
		"docs/cli.md", "docs/diff.md", "docs/effects.md", "docs/git.md", "docs/guard.md",
		"docs/own-commands.md", "docs/paths.md", "docs/policy.md", "docs/powershell.md", "docs/switches.md", "docs/tasks.md",
	}
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			content, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			reader, commands := newReader(t), 0
			for info, block := range fencedBlocks(string(content)) {
				switch _, file, isFile := strings.Cut(info, " file="); {
				case isFile:
					reader.save(file, block)
				case info == "toml":
					reader.saveTOML(block)
				case info == "sh run":
					reader.mustRun(block)
				case info == "console":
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
	return func(yield func(info, block string) bool) {
		parts := strings.Split(page, "\n```")
		for i := 1; i < len(parts); i += 2 {
			if info, block, _ := strings.Cut(parts[i], "\n"); !yield(info, block) {
				return
			}
		}
	}
}

// A reader has Claude Code, and works in a scratch project, which the pages call
// /home/user/project.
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
	r.mustRun("git config --global user.name User && git config --global user.email user@example.com")
	r.mustRun("git init -q -b main && mkdir ~/.claude")
	return r
}

func (r reader) saveTOML(block string) {
	heading, _, _ := strings.Cut(block, "\n")
	name, named := strings.CutPrefix(heading, "# ")
	if !named {
		r.t.Fatalf("a toml block must start with a comment that names its file, not with %q", heading)
	}
	r.save(name, block)
}

func (r reader) save(name, block string) {
	path := filepath.Join(r.project, strings.Replace(name, "~/", "../", 1))
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(block+"\n"), 0o600)); err != nil {
		r.t.Fatal(err)
	}
}

func (r reader) run(step string) {
	command, want, _ := strings.Cut(step, "\n")
	output, err := r.shell("-c", command)
	if got := strings.ReplaceAll(string(output), r.home, "/home/user"); strings.TrimSpace(got) != strings.TrimSpace(want) {
		r.t.Errorf("$ %s\nprints (%v)\n%s\nbut the page shows\n%s", command, err, got, want)
	}
}

func (r reader) mustRun(script string) {
	if output, err := r.shell("-ec", script); err != nil {
		r.t.Fatalf("%s\nfails (%v)\n%s", script, err, output)
	}
}

func (r reader) shell(args ...string) ([]byte, error) {
	shell := exec.CommandContext(r.t.Context(), r.bash, args...)
	shell.Dir = r.project
	shell.Env = []string{"HOME=" + r.home, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	return shell.CombinedOutput()
}

// The picture has a text element for each line of a terminal, and wraps the long ones.
func TestManualPictureShowsRealOutput(t *testing.T) {
	t.Parallel()
	svg, err := os.ReadFile("docs/terminal.svg")
	if err != nil {
		t.Fatal(err)
	}
	reader := newReader(t)
	reader.save("package.json", `{"scripts": {"test": "node --test"}}`)
	reader.save(".claude/settings.json", `{"permissions": {"allow": ["Bash(python:*)"]}}`)
	reader.mustRun("rocheck init --yes; touch cart.js; git add .; git commit -qm Start; echo edit >cart.js")

	screen := html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(string(svg), ""))
	steps := strings.Split(screen, "\n$ ")[1:]
	for _, step := range steps {
		command, want, _ := strings.Cut(step, "\n")
		output, _ := reader.shell("-c", command)
		if got := strings.ReplaceAll(string(output), reader.home, "/home/user"); !slices.Equal(strings.Fields(got), strings.Fields(want)) {
			t.Errorf("$ %s\nprints\n%s\nbut the picture shows\n%s", command, got, want)
		}
	}
	if len(steps) == 0 {
		t.Error("the picture shows no command")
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
