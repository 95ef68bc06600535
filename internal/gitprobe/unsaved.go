package gitprobe

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/world"
)

// The reasons why git cannot say what it could restore of a path.
var (
	ErrNoRepository    = errors.New("no repository tracks it")
	errHoldsRepository = errors.New("the path is git's own folder, holds it or lies inside it")
)

// Unsaved lists what git could not restore of the files at or below a path. The paths are real and sorted.
type Unsaved struct {
	Differing []string // the files that differ from HEAD, other than ignored ones
	Lost      []string // those of Differing whose contents are in no branch, tag or stash, nor in the index
	Untracked []string // those of Differing that are not in the index
	Ignored   []string // ignored files and whole folders; one of them may enclose the path

	Nested   []string // the submodules and other repositories, which git has not entered
	Answered bool     // git has listed the files, if only in part

	// Unsure says why the lists may be wrong or incomplete. It is nil if they are right.
	Unsure error
}

// IsIgnored reports whether a real path is among the ignored ones, or below one.
func (u Unsaved) IsIgnored(file string) bool {
	for ; len(file) > 1; file = path.Dir(file) {
		if _, found := slices.BinarySearch(u.Ignored, file); found {
			return true
		}
	}
	return false
}

// Unsaved queries git about a real path. git is the trusted executable.
func (c *Cache) Unsaved(ctx context.Context, git, file string) Unsaved {
	if slices.ContainsFunc(c.env, IsUnsafeVariable) {
		return Unsaved{Unsure: errors.New("a variable in the environment changes what git does")}
	}
	start := file
	if target, err := world.ResolveOn(c.Disk.System, "/", file); err != nil || target.Path != file { // it is a link, which is not followed
		start = path.Dir(file)
	}
	repo, err := c.Open(ctx, Site{Git: git, Dir: world.FindRootOn(c.Disk.System, start)}, func(*Repository) {})
	switch {
	case err != nil:
		return Unsaved{Unsure: err}
	case file == repo.Top && world.Within(file, repo.CommonDir):
		u := repo.unsaved(ctx, file)
		u.Unsure = errors.Join(errHoldsRepository, u.Unsure)
		return u
	case repo.GitDir != "" && (world.Within(file, repo.CommonDir) || world.Within(repo.CommonDir, file) && !world.Within(repo.CommonDir, repo.Top)):
		return Unsaved{Unsure: errHoldsRepository}
	case repo.Top == "" || !world.Within(repo.Top, file):
		return Unsaved{Unsure: ErrNoRepository}
	}
	return repo.unsaved(ctx, file)
}

func (r *Repository) unsaved(ctx context.Context, path string) Unsaved {
	magic := ":(top,literal)"
	if r.Config.Get("core.ignorecase").IsOn() {
		magic = ":(top,literal,icase)"
	}
	name := strings.TrimPrefix(path[len(r.Top):], "/")
	changes, err := r.Status(ctx, IgnoredFolders, []string{magic + name})
	if err != nil {
		return Unsaved{Unsure: err}
	}
	u := Unsaved{Nested: r.submodules(path), Answered: true}
	if u.Nested != nil {
		u.Unsure = fmt.Errorf("%s is a submodule", strings.TrimPrefix(u.Nested[0], r.Top+"/"))
	}
	var unstaged, edited []string
	for _, change := range changes {
		switch file := r.Tracked(change.Name); {
		case change.Ignored:
			u.Ignored = append(u.Ignored, file)
		case strings.HasSuffix(change.Name, "/"):
			u.Nested, u.Unsure = append(u.Nested, file), fmt.Errorf("%s is a repository of its own", change.Name)
		case change.WorkMode != NoMode:
			u.Differing = append(u.Differing, file)
			if change.Unstaged {
				unstaged = append(unstaged, change.Name)
			}
			if change.Untracked {
				u.Untracked = append(u.Untracked, file)
			} else if change.Unstaged {
				edited = append(edited, change.Name)
			}
		}
	}
	held := r.Held(ctx, r.Hash(ctx, unstaged))
	for _, name := range unstaged {
		if !held[name] {
			u.Lost = append(u.Lost, r.Tracked(name))
		}
	}
	slices.Sort(u.Differing)
	slices.Sort(u.Lost)
	slices.Sort(u.Untracked)
	slices.Sort(u.Ignored)
	slices.Sort(u.Nested)
	u.Unsure = errors.Join(u.Unsure, r.findFiltered(ctx, edited))
	return u
}

// submodules returns the submodules at or below a path. Status must have read the index first.
func (r *Repository) submodules(path string) []string {
	var found []string
	for _, name := range r.index.Gitlinks {
		if world.Within(path, r.Tracked(name)) {
			found = append(found, r.Tracked(name))
		}
	}
	return found
}

// findFiltered returns an error if one of the files has a filter, since only that filter could compare it with the index.
func (r *Repository) findFiltered(ctx context.Context, names []string) error {
	filters := r.Config.Filters()
	if filters == nil {
		return nil
	}
	values, err := r.Attribute(ctx, "filter", names)
	for i, value := range values {
		if slices.ContainsFunc(filters, func(s Setting) bool { return s.Subsection() == value }) {
			return fmt.Errorf("only the filter %s could tell whether %s has changed", value, names[i])
		}
	}
	return err
}
