package gitsafety

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

const (
	maxPointerFile = 64 << 10 // a gitdir or alternates file
	maxAlternates  = 6        // git follows a chain of stores no further
)

// gitFolders are those in a git folder whose files git may follow or quote from.
const gitFolders = "refs refs/heads logs reftable info rebase-merge rebase-apply sequencer"

// An escape is a way in which a repository leads out of the project. The zero value is none.
type escape struct {
	code reason.Code
	how  string
	hint string
}

// checkLocation judges where the repository and its work tree really are.
func (v *visit) checkLocation() {
	if found := v.escape(); found.code != "" {
		v.report(found.code.At(v.Span, "%s would read outside the project: %s", v.Name, found.how).WithHint(found.hint))
	}
}

func (v *visit) escape() escape {
	found, sought := v.escapes[v.repo]
	if !sought {
		found = v.findEscape()
		v.escapes[v.repo] = found
	}
	return found
}

func (v *visit) findEscape() escape {
	repo := v.repo
	if repo.GitDir == "" {
		return escape{}
	}
	if repo.Top != "" && !v.Project.Contains(repo.Top) {
		return v.workTreeOutside()
	}
	ours := v.Project.Contains(repo.GitDir) && v.Project.Contains(repo.CommonDir)
	if !ours && !pointsBack(repo) {
		return escape{code: reason.GitElsewhere, how: "the repository is " + repo.CommonDir}
	}
	if s := repo.Config.Get("extensions.refstorage"); gitprobe.MovesReferences(s) {
		return escape{code: reason.GitElsewhere, how: v.describe(s) + " keeps the references in another folder"}
	}
	how := v.linkOut(repo.CommonDir, gitFolders)
	if how == "" && repo.GitDir != repo.CommonDir {
		how = v.linkOut(repo.GitDir, gitFolders)
	}
	if how == "" {
		how = v.storeOut(path.Join(repo.CommonDir, "objects"), maxAlternates)
	}
	if how == "" {
		return escape{}
	}
	return escape{code: reason.GitElsewhere, how: how}
}

func (v *visit) workTreeOutside() escape {
	top := v.repo.Top
	if moved := v.repo.Config.Get("core.worktree"); moved.Value != "" {
		return escape{code: reason.GitElsewhere, how: v.describe(moved) + " puts the work tree there"}
	}
	if home := environ.Env(v.Env).Home(); home != "" && world.Within(top, v.disk().Resolve(top, home)) {
		return escape{code: reason.GitElsewhere, how: "the repository at " + top + " holds the home folder"}
	}
	// It is obvious that the project is one folder of a larger repository, so that is not a hazard.
	return escape{code: reason.OutsideProject, how: "the repository begins at " + top, hint: "start the agent there, or add that folder to read-roots in your policy"}
}

// pointsBack reports whether a git folder outside the project names the work tree as its own. The agent could have
// written the .git file that leads there, but not that reference back.
func pointsBack(r *gitprobe.Repository) bool {
	if r.Top == "" {
		return false
	}
	if r.GitDir == r.CommonDir { // a submodule, whose top git took from this setting
		own := r.Config.Get("core.worktree")
		return own.Scope == "local" && r.Disk.Resolve(r.GitDir, own.Value) == r.Top
	}
	back, err := r.Disk.ReadFile(path.Join(r.GitDir, "gitdir"), maxPointerFile)
	return err == nil && path.Dir(r.GitDir) == path.Join(r.CommonDir, "worktrees") &&
		r.Disk.Resolve(r.GitDir, strings.TrimRight(string(back), "\r\n")) == path.Join(r.Top, ".git")
}

func (v *visit) mayRead(path string) bool {
	return v.Project.Contains(path) || world.Within(v.repo.CommonDir, path)
}

// linkOut describes a link that leads elsewhere, if there is one in root or in the space-separated folders below it.
func (v *visit) linkOut(root, folders string) string {
	// Hooks and configuration are often shared by a link, and are judged by what they hold.
	const shared = "hooks config"
	// These lists are often shared too, but git quotes from them. So they may lie outside, but may not be a secret.
	const lists = "info/exclude info/attributes"
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		dir := path.Join(root, queue[0])
		entries, err := v.disk().List(dir)
		if err != nil && v.disk().IsFolder(dir) {
			return err.Error()
		}
		for _, entry := range entries {
			name := path.Join(queue[0], entry.Name)
			if text.IsOneOf(name, folders) {
				queue = append(queue, name)
			}
			if !entry.IsLink() || text.IsOneOf(name, shared) {
				continue
			}
			if target := v.disk().Resolve(root, name); !v.mayRead(target) && !text.IsOneOf(name, lists) || v.Project.IsSecretFile(target) {
				return v.shown(path.Join(root, name)) + " is a link to " + target
			}
		}
	}
	return ""
}

// storeOut describes how an object store borrows from elsewhere, if it does.
func (v *visit) storeOut(store string, depth int) string {
	if how := v.linkOut(store, "pack info"); how != "" {
		return how
	}
	list := path.Join(store, "info", "alternates")
	content, err := v.disk().ReadFile(list, maxPointerFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err.Error()
	}
	for line := range strings.SplitSeq(string(content), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		lender := v.disk().Resolve(store, line)
		if depth == 0 || v.ctx.Err() != nil || line[0] == '"' || !v.disk().IsFolder(lender) || !v.mayRead(lender) {
			return v.shown(list) + " borrows the objects of " + line
		}
		if how := v.storeOut(lender, depth-1); how != "" {
			return how
		}
	}
	return ""
}
