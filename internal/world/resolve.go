package world

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"syscall"

	"github.com/rocheck/rocheck/internal/files"
)

const (
	maxLinks     = 40  // in one path; Linux gives up after as many, and macOS sooner
	maxNameBytes = 255 // of one component
)

var (
	errLinkLoop   = errors.New("too many links")
	errPerProcess = errors.New("links in /proc differ for each process")
)

// A Target is where a name leads once every link is followed.
type Target struct {
	Path   string // absolute and free of links; any part that does not exist is appended as text
	Exists bool
	Mode   fs.FileMode
}

// A node is what lstat said about one path.
type node struct {
	info fs.FileInfo // nil if there is nothing
	link string
	err  error
}

// A route is the way that a name takes through the filesystem.
type route struct {
	Target
	links []hop
	visit func(path string) // if set, it is called with each path that is looked at
}

// A hop is a link that a route follows.
type hop struct {
	path string
	last bool // it stands for the target itself, not for a folder on the way
}

// Resolve follows name from dir as the kernel would.
func (p *Project) Resolve(dir, name string) (Target, error) {
	way, err := p.follow(dir, name)
	return way.Target, err
}

// real returns the real path of an absolute name, or "" if it has none.
func (p *Project) real(name string) string {
	target, err := p.Resolve("/", name)
	if err != nil {
		return ""
	}
	return target.Path
}

// follow resolves a name one component at a time, since "link/.." is not the folder that holds the link.
func (p *Project) follow(dir, name string) (route, error) {
	way := route{Target: Target{Path: "/", Exists: true}}
	switch name = p.Spell(name); {
	case path.IsAbs(name):
	case dir == p.root:
		way.Path = dir
	default:
		if err := p.advance(&way, dir); err != nil {
			return route{}, err
		}
		way.links = nil
	}
	if err := p.advance(&way, name); err != nil {
		return route{}, err
	}
	if info := p.lstat(way.Path).info; way.Exists && info != nil {
		way.Mode = info.Mode()
	}
	way.Path = p.respell(way.Path)
	return way, nil
}

func (p *Project) advance(way *route, rest string) error {
	if p.windows && isShare(rest) {
		return errShare
	}
	for rest != "" {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		if part == "" || part == "." {
			continue
		}
		if part == ".." {
			if err := p.climb(way); err != nil {
				return err
			}
			continue
		}
		next := p.child(way.Path, part)
		if way.visit != nil {
			way.visit(next)
		}
		switch found := p.lstat(next); {
		case found.err != nil:
			return found.err
		case found.link == "":
			way.Path, way.Exists = next, way.Exists && found.info != nil
		case len(way.links) == maxLinks:
			return errLinkLoop
		default:
			way.links = append(way.links, hop{path: next, last: rest == ""})
			if path.IsAbs(found.link) {
				way.Path = "/"
			}
			rest = found.link + "/" + rest
		}
	}
	return nil
}

// climb takes a route up one folder. On Windows the folder that it leaves need not exist.
func (p *Project) climb(way *route) error {
	if way.Path = path.Dir(way.Path); !p.windows {
		return nil
	}
	if p.byLink || way.links != nil || driveOf(way.Path) == "" {
		return errClimb
	}
	way.Exists = p.lstat(way.Path).info != nil
	return nil
}

// child returns the path of a name in a real folder. On Windows a file has many spellings, and a short name too. The
// result then uses the spelling that the disk stores.
func (p *Project) child(dir, name string) string {
	if p.windows {
		if info := p.lstat(Join(dir, name)).info; info != nil {
			name = info.Name()
		}
	}
	return Join(dir, name)
}

func (p *Project) lstat(name string) node {
	found, seen := p.nodes[name]
	if !seen {
		found = readNode(p.System(), name)
		p.nodes[name] = found
	}
	return found
}

func readNode(system System, name string) node {
	info, err := system.Lstat(name)
	switch {
	case files.Missing(err), errors.Is(err, syscall.ENAMETOOLONG) && len(path.Base(name)) > maxNameBytes:
		return node{}
	case err != nil:
		return node{err: errors.Unwrap(err)}
	case info.Mode()&fs.ModeSymlink == 0:
		return node{info: info}
	case Within("/proc", name):
		return node{err: errPerProcess}
	}
	link, err := system.Readlink(name)
	return node{info: info, link: link, err: errors.Unwrap(err)}
}
