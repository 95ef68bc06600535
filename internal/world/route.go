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

// Route is Resolve that also tells the way. With entry, a link at the end of name is not followed.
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

// CheckEntry is Check for the real path of a link itself, which a message calls name.
func (p *Project) CheckEntry(link, name string, at reason.Span) []reason.Finding {
	switch {
	case p.IsSecretFile(link):
		return []reason.Finding{policyrule.Mark(reason.SecretFile.At(at, "%s is a secret", name), "secrets", p.SecretRule(link))}
	case !p.Contains(link):
		return []reason.Finding{reason.OutsideProject.At(at, "%s is outside the project", name)}
	}
	return nil
}

// Widened returns a view of the project in which further folders may be read.
// It shares what has been seen. The folder / opens everything, the home folder too.
func (p *Project) Widened(folders ...string) *Project {
	view := *p
	view.config.ReadRoots = slices.Concat(p.config.ReadRoots, folders)
	view.everything = slices.Contains(folders, "/")
	return &view
}

// IsPlain reports whether a real path is missing, a folder, or a regular file with
// one name. A write to anything else, a hard link too, lands somewhere else as well.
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
