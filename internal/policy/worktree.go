package policy

import (
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/world"
)

// inMainTree returns the folder of the main work tree that stands for one in a linked work tree, or "".
// Any folder can claim to be linked, so the repository has to name it too.
func inMainTree(dir string) string {
	dir = world.RealPath(dir)
	top := world.FindRoot(dir)
	own := pointedTo(filepath.Join(top, ".git"), "gitdir: ")
	main, isLinked := strings.CutSuffix(filepath.Dir(own), filepath.FromSlash("/.git/worktrees"))
	if !isLinked || pointedTo(filepath.Join(own, "gitdir"), "") != filepath.Join(top, ".git") {
		return ""
	}
	return main + strings.TrimPrefix(dir, top)
}

// pointedTo returns the real path that a file of git's has after a prefix, or "".
func pointedTo(file, prefix string) string {
	target := files.LineAfter(file, prefix)
	if target == "" {
		return ""
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(file), target)
	}
	return world.RealPath(target)
}
