package world

import (
	"path"
	"slices"

	"github.com/rocheck/rocheck/internal/policyrule"
	"github.com/rocheck/rocheck/reason"
)

// A Route is a Target, with the way that led there.
type Route struct {
	Target
	Visited []string // every real path on the way, from / down
	Links   []string // those of them that are links, and were followed
}

// Route is like Resolve, but also returns the paths on the way. With entry, a link at the end of name is not followed.
func (p *Project) Route(dir, name string, entry bool) (Route, error) {
	var r Route
	way := route{Target: Target{Path: "/", Exists: true}, visit: func(path string) { r.Visited = append(r.Visited, p.respell(path)) }}
	name, last := Locate(dir, p.Spell(name)), ""
	if parent, base := path.Split(name); entry && base != "" && base != "." && base != ".." {
		name, last = parent, base
	}
	if err := p.advance(&way, name); err != nil {
		return Route{}, err
	}
	if last != "" {
		way.Path = p.child(way.Path, last)
		r.Visited = append(r.Visited, p.respell(way.Path))
	}
	found := p.lstat(way.Path)
	if found.err != nil {
		return Route{}, found.err
	}
	if r.Path, r.Exists = p.respell(way.Path), way.Exists && found.info != nil; r.Exists {
		r.Mode = found.info.Mode()
	}
	for _, link := range way.links {
		r.Links = append(r.Links, link.path)
	}
	return r, nil
}

// CheckEntry is like Check, for a link itself and not its target. link is its real path, and name is how messages refer to it.
func (p *Project) CheckEntry(link, name string, at reason.Span) []reason.Finding {
	switch {
	case p.IsSecretFile(link):
		return []reason.Finding{policyrule.Mark(reason.SecretFile.At(at, "%s is a secret", name), "secrets", p.SecretRule(link))}
	case !p.Contains(link):
		return []reason.Finding{reason.OutsideProject.At(at, "%s is outside the project", name)}
	}
	return nil
}

// Widened returns a view of the project in which further folders may be read. It shares the project's caches. The
// folder / makes everything readable, including the home folder.
func (p *Project) Widened(folders ...string) *Project {
	view := *p
	view.config.ReadRoots = slices.Concat(p.config.ReadRoots, folders)
	view.everything = slices.Contains(folders, "/")
	return &view
}

// IsPlain reports whether a real path is missing, a folder, or a regular file with one name. A write to anything else,
// including a hard link, also changes something elsewhere.
func (p *Project) IsPlain(path string) bool {
	found := p.lstat(path)
	return found.err == nil && (found.info == nil || found.info.IsDir() || found.info.Mode().IsRegular() && linkCount(found.info) == 1)
}

// IsOwned reports whether a real path is missing, or belongs to the user.
func (p *Project) IsOwned(path string) bool {
	found := p.lstat(path)
	return found.err == nil && (found.info == nil || isOwn(found.info))
}

// Size returns the size of the regular file at a real path, or 0 if there is none.
func (p *Project) Size(path string) int64 {
	if info := p.lstat(path).info; info != nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return 0
}
