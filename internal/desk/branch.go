package desk

import (
	"path/filepath"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/world"
)

// branchOf returns the branch that is checked out around a folder, or "". It is
// only a label, and is wanted at every call, so it comes from HEAD and not from git.
func branchOf(dir string) string {
	if !filepath.IsAbs(dir) {
		return ""
	}
	top := world.FindRoot(dir)
	gitDir := filepath.Join(top, ".git")
	if linked := files.LineAfter(gitDir, "gitdir: "); linked != "" {
		gitDir = world.LocalPath(top, linked)
	}
	branch := files.LineAfter(filepath.Join(gitDir, "HEAD"), "ref: refs/heads/")
	if branch == ".invalid" { // the references are in a table
		return ""
	}
	return branch
}
