package world

import (
	"path"
	"slices"
	"strings"
)

// maxPointer bounds a file that holds the path of a git folder or of a work tree.
const maxPointer = 64 << 10

// WithWorkTrees returns a view of the project in which the whole of its git work tree may be read, and so may the
// repository's other work trees. It shares the project's caches.
func (p *Project) WithWorkTrees() *Project {
	view := *p
	view.trees, view.config.WorkTreesPack = p.findWorkTrees(), ""
	if len(view.trees) > 1 || len(view.trees) == 1 && view.trees[0] != p.root {
		view.secrets = view.compileSecrets()
	}
	return &view
}

// InWorkTrees is InRoot, widened by [Project.WithWorkTrees].
func (p *Project) InWorkTrees(name string) bool {
	return p.InRoot(name) || slices.ContainsFunc(p.trees, func(tree string) bool { return Within(tree, name) })
}

// findWorkTrees returns the work tree that encloses the root, and then the others. Whoever edits the project can write
// its git files, so a pointer counts only if the other end points back.
func (p *Project) findWorkTrees() []string {
	top := FindRootOn(p.System(), p.root)
	common := p.commonFolder(top)
	if common == "" || p.takesInHome(top) {
		return nil
	}
	trees := []string{top}
	add := func(tree string) {
		if tree != top && path.IsAbs(tree) && !p.takesInHome(tree) && p.commonFolder(tree) == common {
			trees = append(trees, tree)
		}
	}
	if p.lstat(Join(common, "index")).info != nil { // a bare repository has none
		add(path.Dir(common))
	}
	records, _ := p.List(Join(common, "worktrees")) // without the list there are no others
	for _, record := range records {
		add(path.Dir(p.pointer(path.Join(common, "worktrees", record.Name), "gitdir", "")))
	}
	return trees
}

// takesInHome reports whether a real folder may be, or hold, the home folder. If the home folder is not known, any folder may.
func (p *Project) takesInHome(dir string) bool {
	return p.isTop(dir) || p.home == "" || p.HoldsHome(dir) || p.isHomeByAnotherName(dir)
}

// commonFolder returns the git folder that a real work tree shares with others, or "" if it is not a work tree. If the
// tree's .git is a file whose target does not point back, it returns the path of that file.
func (p *Project) commonFolder(tree string) string {
	entry := Join(tree, ".git")
	gitDir := entry
	if info := p.lstat(entry).info; info == nil || !info.IsDir() {
		gitDir = p.pointer(tree, ".git", "gitdir: ")
	}
	switch {
	case gitDir == "" || p.lstat(Join(gitDir, "HEAD")).info == nil:
		return ""
	case gitDir != entry && path.Base(path.Dir(gitDir)) == "worktrees" && p.pointer(gitDir, "gitdir", "") == entry:
		return path.Dir(path.Dir(gitDir))
	}
	return entry
}

// pointer returns the real path that a regular file in a real folder holds after a prefix, or "".
func (p *Project) pointer(dir, name, prefix string) string {
	file := Join(dir, name)
	if info := p.lstat(file).info; info == nil || !info.Mode().IsRegular() {
		return ""
	}
	content, err := p.System().ReadFile(file, maxPointer)
	target, found := strings.CutPrefix(strings.TrimRight(string(content), "\r\n"), prefix)
	if err != nil || !found || target == "" {
		return ""
	}
	return p.real(Locate(dir, p.Spell(target)))
}

// inEachTree takes a real folder of the project's own work tree, and returns the corresponding folder in each other work tree.
func (p *Project) inEachTree(dir string) []string {
	var dirs []string
	for _, tree := range p.trees {
		if own := p.trees[0]; Within(own, dir) && tree != own {
			dirs = append(dirs, tree+dir[len(own):])
		}
		// A pattern in the user's policy is relative to the root. If the agent had started at the top
		// of a tree, that would be the root.
		if Within(p.root, dir) && p.root != p.trees[0] {
			dirs = append(dirs, tree+dir[len(p.root):])
		}
	}
	return dirs
}

// workTreesOpen reports whether [Project.WithWorkTrees] would be enough to make a real path readable.
func (p *Project) workTreesOpen(name string) bool {
	view := p.WithWorkTrees()
	return view.InWorkTrees(name) && !view.IsSecret(name)
}
