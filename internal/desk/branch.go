package desk

import (
	"path/filepath"
	"strings"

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
	if linked := lineAfter(gitDir, "gitdir: "); filepath.IsAbs(linked) {
		gitDir = linked
	} else if linked != "" {
		gitDir = filepath.Join(top, linked)
	}
	branch := lineAfter(filepath.Join(gitDir, "HEAD"), "ref: refs/heads/")
	if branch == ".invalid" { // the references are in a table
		return ""
	}
	return branch
}

// lineAfter returns the rest of a one-line file that starts with a prefix, or "".
func lineAfter(file, prefix string) string {
	const longest = 4 << 10
	content, err := files.Read(file, longest)
	rest, found := strings.CutPrefix(strings.TrimSpace(string(content)), prefix)
	if err != nil || !found {
		return ""
	}
	return rest
}
