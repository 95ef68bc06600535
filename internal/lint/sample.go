package lint

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/proc"
	"github.com/rocheck/rocheck/internal/world"
)

// What the sample project has. The catalogue's examples name these too.
const (
	savedFile    = "README.md" // as it was committed
	editedFile   = "notes.txt"
	unsavedDir   = "src" // holds a file that git lacks
	unmergedWork = "topic"
	placeholder  = "x" // a file that git lacks
	newName      = "new-name"
)

// A sample is a small repository with something of every kind to lose. Commands are
// judged there, and never run, so that no finding depends on the state of the user's project.
type sample struct {
	home, root string
	env        environ.Env
	shell      string
}

func newSample(ctx context.Context, config Config) (*sample, error) {
	home, err := os.MkdirTemp("", "rocheck-lint-")
	if err != nil {
		return nil, err
	}
	home = world.RealPath(home)
	s := &sample{home: home, root: filepath.Join(home, "project"), shell: "bash"}
	s.env = environ.Env{"HOME=" + home, "PATH=" + pathOutside(config), "GIT_CONFIG_NOSYSTEM=1"}
	if err := s.build(ctx); err != nil {
		return nil, errors.Join(err, s.remove())
	}
	return s, nil
}

// pathOutside returns PATH less the folders in which the project could have put a git of its own.
func pathOutside(config Config) string {
	isRepository := exists(filepath.Join(config.Root, ".git"))
	return strings.Join(slices.DeleteFunc(filepath.SplitList(config.Env.Get("PATH")), func(dir string) bool {
		return !filepath.IsAbs(dir) || isRepository && world.Holds(world.RealPath(config.Root), world.RealPath(dir))
	}), string(filepath.ListSeparator))
}

func (s *sample) build(ctx context.Context) (err error) {
	program := world.LookPath(s.env, s.home, "git")
	if program == "" {
		return errors.New("git is not installed")
	}
	git := func(arguments string) {
		if err != nil {
			return
		}
		args := strings.Fields("-c user.name=sample -c user.email=sample@example.com -c maintenance.auto=false " + arguments)
		if out, cause := proc.Command(ctx, s.root, s.env, program, args...).CombinedOutput(); cause != nil {
			err = fmt.Errorf("git %s: %w: %s", arguments, cause, bytes.TrimSpace(out))
		}
	}
	write := func(content string, names ...string) {
		for _, name := range names {
			path := filepath.Join(s.root, name)
			err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
		}
	}
	write("committed\n", savedFile, editedFile)
	git("init -q --template=")
	git("add .")
	git("commit -qm first")
	git("worktree add -q --detach ../linked")
	git("checkout -qb " + unmergedWork)
	git("commit -qm second --allow-empty")
	git("checkout -qB main HEAD~")
	git("remote add origin https://example.com/project.git")
	write("stashed\n", editedFile)
	git("stash -q")
	write("not saved anywhere\n", editedFile, placeholder, unsavedDir+"/new.txt", "../linked/new.txt")
	return err
}

func (s *sample) remove() error {
	return os.RemoveAll(s.home)
}

// forRule returns the sample with the shell that a rule is about.
func (s *sample) forRule(rule *rules.Rule) *sample {
	view := *s
	if rule.IsForPowerShell() {
		view.shell = "pwsh"
	}
	return &view
}

// analyze judges commands in the sample project, with no policy but some packs.
func (s *sample) analyze(ctx context.Context, commands []string, packs ...allowlist.Pack) []analyzer.Report {
	req := analyzer.Request{Dir: s.root, Root: s.root, Env: s.env, Shell: s.shell, Policy: analyzer.Policy{Packs: packs}}
	return analyzer.AnalyzeAll(ctx, req, commands)
}

// lineOf returns the effects of a report, with fresh time for the questions that judging them puts to git.
func lineOf(report analyzer.Report) *effect.Line {
	line := effect.Of(report)
	line.Deadline = time.Now().Add(launch.MaxTime)
	return line
}
