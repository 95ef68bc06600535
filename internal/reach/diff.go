package reach

import (
	"path"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
)

// diffTraversal describes diff, which follows every link. It opens only the files that exist on both sides, unless a
// flag such as -N makes up the missing side.
func diffTraversal(site Site, call *allowlist.Call) traversal {
	roots, excluded := values(call, allowlist.Tree), call.Uses(allowlist.Excludes)
	recursive := call.Has(allowlist.Recurses)
	inPairs := len(roots) == 2 && !call.Has(allowlist.Selects)
	s := traversal{roots: roots, links: allLinks, opens: true}
	s.choose = func(e entry) (take, enter bool) {
		switch {
		case e.in.depth == 0:
			return false, true
		case inPairs && !hasCounterpart(site, e, roots):
			return false, false
		case matchesAny(excluded, e.name):
			// Given a folder and a file, diff opens the file of the same name in that folder, even if it is excluded.
			return e.in.depth == 1 && !areFolders(site, roots), false
		}
		return true, recursive
	}
	if areFolders(site, roots) {
		s.exclude = func(pattern string, _ bool) string { return "--exclude=" + quote(pattern) }
	}
	return s
}

func hasCounterpart(site Site, e entry, roots []allowlist.Arg) bool {
	other := roots[0]
	if other == e.in.root {
		other = roots[1]
	}
	if !areFolders(site, roots) {
		return e.in.depth == 1 && strings.EqualFold(e.name, path.Base(site.Project.Spell(other.Text)))
	}
	twin, err := site.Project.Resolve(site.Dir, world.Join(other.Text, strings.TrimPrefix(e.shown(), e.in.root.Text)))
	return err != nil || twin.Exists
}

func areFolders(site Site, words []allowlist.Arg) bool {
	for _, word := range words {
		if !isFolder(site, word) {
			return false
		}
	}
	return true
}

func isFolder(site Site, word allowlist.Arg) bool {
	target, err := site.Project.Resolve(site.Dir, word.Text)
	return err == nil && target.Mode.IsDir()
}
