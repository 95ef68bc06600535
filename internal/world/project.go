// Package world decides what a name on a command line really refers to, and
// whether that is inside the project and no secret. It is the one place for
// files, links, PATH, containment and the platform: see [System].
package world

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/reason"
)

// Config describes a project. Its folders are absolute, and may hold links.
type Config struct {
	Root      string
	Home      string
	Temp      string   // what /tmp stands for on Windows, if that is known
	ReadRoots []string // further folders that may be read
	Secrets   []string // further patterns of secrets; one with no slash is a name, and any other is an absolute path or one below Root
	Offers    []Offer
	System    System // nil for the local one

	WorkTreesPack string // the pack that would apply [Project.WithWorkTrees], if it is off

	NotSecrets []string // patterns, like Secrets, of files that are exempt from the built-in names
	Precise    bool     // see [Project.Precisely]
}

// An Offer is a folder that a pack would make readable, if it were on.
type Offer struct {
	Dir  string
	Pack string
}

// A Project is one view of the filesystem. It caches what it has seen, so it is valid only while no file changes.
// It is not safe for concurrent use.
type Project struct {
	config      Config
	root, home  string // real; home may be empty
	foldedRoot  string
	windows     bool
	byLink      bool     // see [Project.EnteredByLink]
	trees       []string // the work trees that may be read, the root's own first
	everything  bool     // it is a view in which all may be read
	secrets     *patternSet
	notSecrets  *patternSet
	credentials map[string]string // the kind of credential in each file that has been searched
	nodes       map[string]node
	folders     map[string][]Entry
}

// Open returns the project, or a finding if its root is missing, is / or holds the home folder.
func Open(config Config) (*Project, []reason.Finding) {
	config.System = cmp.Or(config.System, Local())
	config.Root, config.Home = config.System.FromNative(config.Root), config.System.FromNative(config.Home)
	p := &Project{config: config, nodes: map[string]node{}, folders: map[string][]Entry{}, credentials: map[string]string{}}
	p.windows = config.System.OS() == "windows"
	root, err := p.Resolve("/", config.Root)
	p.root, p.foldedRoot = root.Path, fold(root.Path)
	if path.IsAbs(config.Home) {
		p.home = p.real(config.Home)
	}
	var problem string
	switch {
	case err != nil || !path.IsAbs(config.Root) || !root.Mode.IsDir():
		problem = "is not a folder"
	case p.isTop(p.root):
		problem = "is the whole filesystem"
	case p.HoldsHome(p.root) || p.isHomeByAnotherName(p.root):
		problem = "holds the home folder"
	default:
		p.secrets, p.notSecrets = p.compileSecrets(), p.compileNotSecrets()
		return p, nil
	}
	return nil, []reason.Finding{reason.UnsafeRoot.At(reason.Span{}, "the project root %s %s", config.System.Native(config.Root), problem).
		WithHint("start in a project's folder, or name one with --root")}
}

// FindRoot returns the work tree that encloses dir, or else dir.
func FindRoot(dir string) string {
	system := Local()
	start := system.FromNative(dir)
	if top := FindRootOn(system, start); top != start {
		// The drive keeps its spelling, so that the two paths can be compared as text.
		native := filepath.FromSlash(system.Native(top))
		return filepath.VolumeName(dir) + native[len(filepath.VolumeName(native)):]
	}
	return dir
}

// FindRootOn is FindRoot on any system, for a path in rocheck's form.
func FindRootOn(system System, dir string) string {
	for at := path.Clean(dir); ; at = path.Dir(at) {
		if _, err := system.Lstat(path.Join(at, ".git")); err == nil {
			return at
		}
		if at == path.Dir(at) {
			return dir
		}
	}
}

// Root returns the real path of the root.
func (p *Project) Root() string { return p.root }

// isTop reports whether a real path is the top of the filesystem or of a drive.
func (p *Project) isTop(dir string) bool { return dir == "/" || p.windows && dir == driveOf(dir) }

// isHomeByAnotherName reports whether dir is the home folder, or one above it, under another path. Bind mounts and the
// firmlinks of macOS make such paths.
func (p *Project) isHomeByAnotherName(dir string) bool {
	for at := p.home; len(at) > 1; at = path.Dir(at) {
		if p.System().SameFile(p.nodes[at].info, p.nodes[dir].info) {
			return true
		}
	}
	return false
}

// Join appends name to dir as a tool would, leaving "." and ".." as they are.
func Join(dir, name string) string {
	if dir == "" || strings.HasSuffix(dir, "/") {
		return dir + name
	}
	return dir + "/" + name
}

// Locate is Join for a name that may be absolute.
func Locate(dir, name string) string {
	if path.IsAbs(name) {
		return name
	}
	return Join(dir, name)
}
