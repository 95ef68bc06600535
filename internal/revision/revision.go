// Package revision reads the files of a git revision and of the work tree alike.
// It takes objects as they are stored, so no filter, hook or fetch is started.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/world"
)

const largestFile = 32 << 20

// A Pair is a revision and the work tree of one repository.
type Pair struct {
	Base, Work *Tree

	top, dir string // real
}

// Open lists the files of a revision, and those of the work tree around dir that git does not ignore.
func Open(ctx context.Context, env environ.Env, dir, ref string) (*Pair, error) {
	system := world.Local()
	dir = world.RealPath(dir)
	site := gitprobe.Site{Dir: system.FromNative(dir)}
	if git := world.LookPath(env, "", "git"); filepath.IsAbs(git) {
		site.Git = system.FromNative(git)
	}
	repo, err := gitprobe.NewCache(system, world.ShellEnvironment(system, env)).Open(ctx, site, func(*gitprobe.Repository) {})
	if err != nil {
		return nil, err
	}
	if repo.Top == "" {
		return nil, errors.New("this folder is not in a git work tree")
	}
	p := &Pair{top: system.Native(repo.Top), dir: dir}
	if p.Base, err = committed(ctx, repo, ref); err != nil {
		return nil, err
	}
	p.Work, err = working(ctx, repo)
	return p, err
}

// Name returns the name in both trees of a path that a user gave.
func (p *Pair) Name(given string) (string, error) {
	path := filepath.Join(p.dir, given)
	if filepath.IsAbs(given) {
		path = filepath.Join(world.RealPath(filepath.Dir(given)), filepath.Base(given))
	}
	name, err := filepath.Rel(p.top, path)
	if err != nil || !filepath.IsLocal(name) {
		return "", fmt.Errorf("%s is outside the repository, so no revision has it", given)
	}
	return filepath.ToSlash(name), nil
}

// Err returns what kept either tree from answering. The answers so far are then not to be relied on.
func (p *Pair) Err() error {
	return errors.Join(p.Base.err, p.Work.err)
}

// An object is a row of git's listing of a tree or of the index.
type object struct{ mode, id string }

// list reads rows such as "MODE ID STAGE<tab>NAME".
func list(ctx context.Context, repo *gitprobe.Repository, idColumn int, args ...string) (map[string]object, error) {
	rows, err := repo.List(ctx, "", append([]string{"-C", repo.Top}, args...)...)
	objects := make(map[string]object, len(rows))
	for _, row := range rows {
		head, name, _ := strings.Cut(row, "\t")
		if columns := strings.Fields(head); len(columns) > idColumn {
			objects[name] = object{columns[0], columns[idColumn]}
		}
	}
	return objects, err
}

func committed(ctx context.Context, repo *gitprobe.Repository, ref string) (*Tree, error) {
	id, err := repo.Ask(ctx, "", "rev-parse", "--verify", "--end-of-options", ref+"^{commit}")
	if gitprobe.RefusedFor(err, "single revision") {
		return nil, fmt.Errorf("git knows no commit %q: in a shallow clone, fetch it first", ref)
	} else if err != nil {
		return nil, err
	}
	objects, err := list(ctx, repo, 2, "ls-tree", "-r", "-z", strings.TrimSpace(id))
	if err != nil {
		return nil, err
	}
	t := newTree(objects, nil)
	t.load = func(name string) ([]byte, error) {
		if objects[name].id == "" {
			return nil, os.ErrNotExist
		}
		content, err := repo.Ask(ctx, "", "cat-file", "blob", objects[name].id)
		if err != nil && t.err == nil {
			t.err = fmt.Errorf("cannot read %s at %s: %w", name, ref, err)
		}
		return []byte(content), err
	}
	t.target = func(name string) string {
		if objects[name].mode != gitprobe.LinkMode {
			return ""
		}
		target, _ := t.load(name) // which has noted any error
		return string(target)
	}
	return t, nil
}

func working(ctx context.Context, repo *gitprobe.Repository) (*Tree, error) {
	objects, err := list(ctx, repo, 1, "ls-files", "--stage", "-z")
	if err != nil {
		return nil, err
	}
	untracked, err := repo.List(ctx, "", "-C", repo.Top, "ls-files", "--others", "--exclude-standard", "-z")
	// Another repository inside this one is listed as a folder.
	t := newTree(objects, slices.DeleteFunc(untracked, func(name string) bool { return strings.HasSuffix(name, "/") }))
	t.load = func(name string) ([]byte, error) {
		return repo.Disk.ReadFile(repo.Tracked(name), largestFile)
	}
	t.target = func(name string) string {
		target, _ := os.Readlink(repo.Disk.Native(repo.Tracked(name))) // which fails for all but a link
		return filepath.ToSlash(target)
	}
	return t, err
}
