package world

import (
	"errors"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/reason"
)

// EnteredByLink returns a view of the project for commands whose working folder is spelt through a
// link. On Windows, some programs then resolve .. from the link and others from its target. So in this
// view, no path with .. can be resolved.
func (p *Project) EnteredByLink() *Project {
	view := *p
	view.byLink = true
	return &view
}

// doubtOnWindows reports a name that passes as rocheck reads it, but that a program may take for something else.
func (p *Project) doubtOnWindows(dir, name string, way route, at reason.Span, how use) []reason.Finding {
	var doubt string
	switch {
	// To git, HEAD~1 is not a path.
	case !way.Exists && hasShortName(way.Path[min(len(p.root), len(way.Path)):]) && (how == readsFile || strings.Contains(p.Spell(name), "/")):
		doubt = "it may be the short name of a secret"
	case way.Mode.IsDir() && way.links != nil && (!p.byLink || slices.ContainsFunc(way.links, func(link hop) bool { return p.Contains(link.path) })):
		doubt = "it is a folder behind a link, and programs differ on where .. leads from there"
	case driveOf(name) != "" && p.existsUnconverted(dir, name):
		doubt = "a native program may get this path unchanged, and take it for " + ToWindows(driveOf(dir)+name)
	default:
		return nil
	}
	return []reason.Finding{reason.UnresolvedPath.At(at, "cannot tell where %s leads: %s", name, doubt)}
}

// existsUnconverted reports whether C:\c\x is there. Git Bash does not turn /c/x into C:/x in every argument.
func (p *Project) existsUnconverted(dir, name string) bool {
	if driveOf(dir) == "" {
		return false
	}
	target, err := p.Resolve("/", driveOf(dir)+name)
	return err != nil || target.Exists
}

// unresolved returns the finding for a name that cannot be followed.
func unresolved(name string, err error, at reason.Span) reason.Finding {
	switch {
	case errors.Is(err, errShare):
		return reason.CommandNetwork.At(at, "%s leads to a network share or a device, and opening a share sends the user's login", name)
	case errors.Is(err, errNoDrive):
		return reason.OutsideProject.At(at, "%s is outside the project", name)
	}
	return reason.UnresolvedPath.At(at, "cannot tell where %s leads: %v", name, err)
}
