package policy

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/world"
)

// ProjectFile is the name of a project's policy.
const ProjectFile = ".rocheck.toml"

// Sources says where to look for policy files. With Files alone, paths in the
// policy stay as they were written, there being no home or root to start from. Only
// then is the organisation's policy left out: such a policy is tested, and approves nothing.
type Sources struct {
	Env   environ.Env // locates the user's policy and the records of trust
	Root  string      // the project; "" for none
	Dir   string      // where the command starts, if that may be below Root
	Files []string    // from --policy, read in place of the user's

	recordsTasks bool // see [LoadForHook]
}

// alone reports whether Files are read with no home or root.
func (s Sources) alone() bool {
	return s.Env == nil && s.Root == ""
}

// UserFile returns where the user's policy is, whether or not it exists.
func (s Sources) UserFile() string {
	return filepath.Join(s.Env.ConfigDir(), "policy.toml")
}

// An Origin says whose a policy file is, and so how far it may loosen.
type Origin string

// The origins.
const (
	Managed      Origin = "managed"      // the organisation's: it always applies, and may limit the others
	User         Origin = "user"         // the user's own, or one from --policy: it loosens at once
	Project      Origin = "project"      // it loosens once it is trusted
	Superproject Origin = "superproject" // it lies around the submodule that is the project, and only tightens
)

// IsProject reports whether the file lies in a work tree, where an agent can write it.
func (o Origin) IsProject() bool {
	return o == Project || o == Superproject
}

// A Layer is one policy file.
type Layer struct {
	Origin   Origin
	Path     string
	Dir      string   // where its relative paths start; "" for the project's root
	Trust    Trust    // of a project's file that loosens; a managed one is trusted if only root can write it
	Barred   bool     // the organisation lets this project loosen nothing
	Inherits string   // the folder of the main work tree, if its trust is that of the file there
	Fault    error    // names the file and, where it can, the line
	Warnings []string // about entries that have no effect

	restrictions
	permissions
	Limits   Limits // they count only in a managed file
	examples []Example
	content  []byte
	pinned   []byte   // the content that was last trusted
	anchors  []string // further folders from which its secrets are matched
}

// InForce reports whether what the file loosens counts, were there no fault in any layer.
func (l *Layer) InForce() bool {
	return l.Origin == User || l.Trust == Trusted && !l.Barred
}

// A place is a folder in which a project's policy may lie.
type place struct {
	dir    string
	origin Origin
}

// places returns the folders from Dir up to the root of the work tree around Root.
// The work trees that hold that one as a submodule follow.
func (s Sources) places() []place {
	if s.Root == "" {
		return nil
	}
	root, start := s.Root, s.Root
	git, err := os.Lstat(filepath.Join(root, ".git"))
	if err != nil || !git.IsDir() || cmp.Or(s.Dir, root) != root {
		// More than one folder may count, and a link's own parents are not those that enclose it.
		root = world.RealPath(root)
		start = root
		if dir := world.RealPath(s.Dir); strings.HasPrefix(dir, root+string(filepath.Separator)) {
			start = dir
		}
	}
	top := root
	if err != nil {
		top = world.FindRoot(root)
	}
	places := climb(nil, start, top, Project)
	places[slices.IndexFunc(places, func(p place) bool { return p.dir == root })].dir = s.Root
	for (err != nil || !git.IsDir()) && isSubmodule(top) {
		above := filepath.Dir(top)
		top = world.FindRoot(above)
		places = climb(places, above, top, Superproject)
	}
	return places
}

// climb appends dir and the folders above it, up to top.
func climb(places []place, dir, top string, origin Origin) []place {
	for ; dir != top && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		places = append(places, place{dir, origin})
	}
	return append(places, place{top, origin})
}

// isSubmodule tells a submodule from a linked work tree by where its .git file points.
func isSubmodule(dir string) bool {
	target := filepath.ToSlash(files.LineAfter(filepath.Join(dir, ".git"), "gitdir: "))
	return dir != filepath.Dir(dir) && strings.LastIndex(target, "/modules/") > strings.LastIndex(target, "/worktrees/")
}

// ProjectFolders returns the folders whose policy the user can trust, the nearest first.
func (s Sources) ProjectFolders() []string {
	var dirs []string
	for _, p := range s.places() {
		if p.origin == Project {
			dirs = append(dirs, p.dir)
		}
	}
	return dirs
}

// userLayers reads the caller's own policies.
func userLayers(sources Sources) []*Layer {
	paths := sources.Files
	if len(paths) == 0 && sources.Env.ConfigDir() != "" && isPresent(sources.UserFile()) {
		paths = []string{sources.UserFile()}
	}
	var layers []*Layer
	for _, path := range paths {
		if path != os.DevNull {
			l := &Layer{Origin: User, Path: path}
			l.read(sources)
			layers = append(layers, l)
		}
	}
	return layers
}

// ProjectLayer reads the policy in dir, and returns nil if there is none.
func ProjectLayer(sources Sources, dir string) *Layer {
	return place{dir, Project}.layer(sources)
}

func (p place) layer(sources Sources) *Layer {
	l := &Layer{Origin: p.origin, Path: filepath.Join(p.dir, ProjectFile), Dir: p.dir}
	switch info, err := os.Lstat(l.Path); {
	case files.Missing(err):
		return nil
	case err != nil:
		l.Fault = err
	case info.Mode()&fs.ModeSymlink != 0:
		// Whoever made the link could have an error message quote any file.
		l.Fault = fmt.Errorf("%s is a link: a project's policy must be a file of its own", l.Path)
	default:
		l.read(sources)
	}
	if l.Origin == Project && l.Loosens() {
		l.recall(sources)
		l.inherit(sources)
	}
	return l
}

func (l *Layer) read(sources Sources) {
	content, err := files.Read(l.Path, largestFile)
	if err != nil {
		l.Fault = fmt.Errorf("cannot read the policy: %w", err)
		return
	}
	l.decode(content, sources)
}

// readLayers returns the organisation's layers, the user's, and then the project's from the nearest outwards.
func readLayers(sources Sources) []*Layer {
	own := append(managedLayers(sources), userLayers(sources)...)
	layers := slices.Clip(own)
	places := sources.places()
	for i, p := range places {
		isTop := i == len(places)-1 || p.origin != places[i+1].origin
		isNamed := false // a project's file that --policy names is the caller's own choice
		for _, l := range own {
			same := sources.Files != nil && files.Same(l.Path, filepath.Join(p.dir, ProjectFile))
			if isNamed = isNamed || same; (same || isTop) && p.dir != sources.Root {
				l.anchors = append(l.anchors, p.dir)
			}
		}
		if isNamed {
			continue
		}
		if l := p.layer(sources); l != nil {
			layers = append(layers, l)
		}
	}
	return layers
}
