package world

import (
	"path"
	"slices"
	"strings"
)

// InRoot reports whether a real path is the root or lies below it.
func (p *Project) InRoot(path string) bool {
	_, inside := p.below(p.root, path)
	return inside
}

// Contains reports whether a real path is in the root, in a work tree that counts as the project or in a read root.
func (p *Project) Contains(path string) bool {
	return p.everything || p.InWorkTrees(path) || slices.ContainsFunc(p.config.ReadRoots, func(dir string) bool { return p.opens(dir, path) })
}

// Controls reports whether the project may control what a folder holds. That is so if the folder lies in the project as
// it is spelt or as it resolves, or if it cannot be resolved.
func (p *Project) Controls(dir, folder string) bool {
	spelt := path.Clean(Locate(dir, p.Spell(folder)))
	target, err := p.Resolve(dir, folder)
	return err != nil || p.InWorkTrees(spelt) || p.InWorkTrees(target.Path)
}

// HoldsHome reports whether a real path is the home folder or lies above it.
func (p *Project) HoldsHome(path string) bool {
	return p.home != "" && Within(fold(path), fold(p.home))
}

// opens reports whether the read root dir makes path readable. A read root above the home folder does not make the home
// folder readable, since that is full of secrets under ordinary names.
func (p *Project) opens(dir, path string) bool {
	if dir = p.real(dir); dir == "" || dir == "/" || p.windows && driveOf(dir) == "" {
		return false
	}
	_, inside := p.below(dir, path)
	return inside && (!p.HoldsHome(dir) || !Within(fold(p.home), fold(path)))
}

// below returns the part of a clean path that follows the real folder dir, starting with its slash. Some disks treat
// Project and project as one folder, and others as two. So if two paths differ only in that way, below checks on the
// disk whether they are the same.
func (p *Project) below(dir, path string) (rest string, inside bool) {
	if Within(dir, path) {
		return path[len(dir):], true
	}
	start := firstComponents(path, strings.Count(dir, "/"))
	alike := strings.EqualFold(start, dir) || (!isASCII(start) || !isASCII(dir)) && fold(start) == fold(dir)
	if !alike || !p.sameFolder(dir, start) {
		return "", false
	}
	return path[len(start):], true
}

// sameFolder reports whether other, which differs from the real folder dir only in spelling, is that folder. Some FUSE
// drivers give each spelling its own inode number. In that case two names count as one if both can be found, and their
// parent lists only one such name.
func (p *Project) sameFolder(dir, other string) bool {
	found := p.lstat(other).info
	if dir == other || found == nil {
		return dir == other
	}
	if p.System().SameFile(found, p.lstat(dir).info) {
		return true
	}
	parent, name := path.Dir(dir), path.Base(dir)
	return p.lstat(dir).info != nil && (name == path.Base(other) || p.listsOnce(parent, name)) && p.sameFolder(parent, path.Dir(other))
}

func (p *Project) listsOnce(dir, name string) bool {
	entries, _ := p.List(dir) // a folder that cannot be listed proves nothing
	count := 0
	for _, entry := range entries {
		if fold(entry.Name) == fold(name) {
			count++
		}
	}
	return count == 1
}

// respell gives a path in the root the root's own spelling, so that real paths can be compared as text.
func (p *Project) respell(path string) string {
	if rest, inside := p.below(p.root, path); inside && !Within(p.root, path) {
		return p.root + rest
	}
	return path
}

// firstComponents cuts an absolute path after n components.
func firstComponents(path string, n int) string {
	for i := range len(path) {
		if path[i] == '/' {
			if n--; n < 0 {
				return path[:i]
			}
		}
	}
	return path
}

// Within reports whether path, as it is spelt, is dir or lies below it. Both are clean.
func Within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || rest[0] == '/' || dir == "/")
}

// Readable returns the root and the real paths of the read roots.
func (p *Project) Readable() []string {
	folders := []string{p.root}
	for _, dir := range p.config.ReadRoots {
		if dir = p.real(dir); dir != "" {
			folders = append(folders, dir)
		}
	}
	return append(folders, p.trees...)
}
