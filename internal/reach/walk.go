package reach

import (
	"context"
	"io/fs"
	"path"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// The budget of one call.
const (
	maxEntries = 500_000 // looked at
	linkCost   = 10      // entries that following one link counts for
	maxNames   = 100_000 // handed on to another command
)

// A linkRule says which of the links below its roots a tool follows.
type linkRule uint8

const (
	noLinks linkRule = iota
	fileLinks
	allLinks
)

func linksOf(call *allowlist.Call) linkRule {
	if call.Has(allowlist.FollowsLinks) {
		return allLinks
	}
	return noLinks
}

// A traversal is the way that one call goes through folders.
type traversal struct {
	roots []allowlist.Arg
	links linkRule
	opens bool // it reads the files that it takes, and not only their names

	// choose reports whether the tool may take an entry, and may enter it if it is a folder.
	choose func(entry) (take, enter bool)
	// entered, if set, learns of each folder that the tool enters.
	entered func(shown string, entries []world.Entry)
	// exclude spells the flag that skips a file or folder of some name, if there is one.
	exclude func(pattern string, folder bool) string
}

func everything(entry) (take, enter bool) { return true, true }

// An entry is a root or a name below one.
type entry struct {
	in     *folder
	name   string      // of a root, the whole word
	mode   fs.FileMode // for a link that is followed, the mode of its target
	linked bool        // it may be a link that is followed
}

// A folder is one that a walk has entered. The roots belong to a nameless folder of depth 0.
type folder struct {
	parent  *folder
	root    allowlist.Arg
	shown   string // as the tool spells it
	real    string
	depth   int // of its entries
	secrets world.Secrets
}

func (e entry) shown() string { return world.Join(e.in.shown, e.name) }

// check judges everything that the traversal reaches.
func (s traversal) check(ctx context.Context, site Site, call *allowlist.Call) []reason.Finding {
	if !s.mayStray(site) {
		return nil
	}
	return s.walk(ctx, site, maxEntries, nil).findings(call, s.exclude)
}

// mayStray reports whether a walk could find anything to report. A call that reads only names can leave the project
// only through a link, or by going from a read root into the home folder.
func (s traversal) mayStray(site Site) bool {
	for _, root := range s.roots {
		target, err := site.Project.Resolve(site.Dir, root.Text)
		if err == nil && target.Mode.IsDir() && (s.opens || s.links != noLinks || site.Project.HoldsHome(target.Path)) {
			return true
		}
	}
	return false
}

// names returns the paths of all that the traversal takes. If there are findings, it returns the
// paths that it had reached by then.
func (s traversal) names(ctx context.Context, site Site, call *allowlist.Call) ([]string, []reason.Finding) {
	var names []string
	seen := s.walk(ctx, site, maxEntries, func(e entry) bool {
		names = append(names, e.shown())
		return len(names) <= maxNames
	})
	return names, seen.findings(call, s.exclude)
}

// walk looks at no more than budget entries. If collect is set, it gets each entry that the traversal takes, and
// reports whether there is room for more.
func (s traversal) walk(ctx context.Context, site Site, budget int, collect func(entry) bool) *exposure {
	w := walker{traversal: s, site: site, budget: budget, collect: collect, seen: exposure{firstOnly: s.exclude == nil}}
	for _, root := range s.roots {
		w.follow(ctx, entry{in: &folder{root: root, real: site.Dir}, name: root.Text, mode: fs.ModeSymlink})
	}
	return &w.seen
}

type walker struct {
	traversal
	site    Site
	budget  int
	collect func(entry) bool
	seen    exposure
}

func (w *walker) enter(ctx context.Context, e entry, dir string) {
	for above := e.in; above.parent != nil; above = above.parent {
		if above.real == dir {
			return // a loop, which the tools do not enter either
		}
	}
	project, root := w.site.Project, e.in.root
	if !project.Contains(dir) {
		w.seen.leave(project.CheckInside(w.site.Dir, e.shown(), root.Span))
		return
	}
	entries, err := project.List(dir)
	if w.budget -= 1 + len(entries); err != nil || w.budget < 0 || ctx.Err() != nil {
		w.seen.giveUp(root)
	}
	if w.entered != nil {
		w.entered(e.shown(), entries)
	}
	in := &folder{parent: e.in, root: root, shown: e.shown(), real: dir, depth: e.in.depth + 1, secrets: project.SecretsIn(dir)}
	for _, found := range entries {
		switch next := (entry{in: in, name: found.Name, mode: found.Type}); {
		case w.seen.done():
			return
		case found.IsLink() && w.links != noLinks:
			w.follow(ctx, next)
		case !found.IsLink() || !w.opens:
			w.visit(ctx, next)
		}
	}
}

func (w *walker) visit(ctx context.Context, e entry) {
	take, enter := w.choose(e)
	if take && w.opens && !e.mode.IsDir() && e.in.secrets.Has(e.name) {
		w.seen.open(w.site, e.shown(), e.in.root)
	}
	if take {
		w.take(e)
	}
	if enter && e.mode.IsDir() {
		w.enter(ctx, e, world.Join(e.in.real, e.name))
	}
}

// follow visits what a link or a root leads to.
func (w *walker) follow(ctx context.Context, e entry) {
	target, err := w.site.Project.Resolve(e.in.real, e.name)
	if err == nil && target.Exists {
		e.mode = target.Mode
	}
	isRoot := e.in.depth == 0
	e.linked = target.Path != path.Join(e.in.real, e.name) && target.Path != path.Clean(e.name)
	if !isRoot && e.mode.IsDir() && w.links == fileLinks {
		return
	}
	take, enter := w.choose(e)
	enter = enter && e.mode.IsDir()
	if !isRoot && (take || enter) && !w.admit(e) {
		return
	}
	if take {
		w.take(e)
	}
	if enter {
		w.enter(ctx, e, target.Path)
	}
}

// admit judges a link relative to its own folder, which is cheap. It uses the whole path only if it has to word a finding.
func (w *walker) admit(e entry) bool {
	w.budget -= linkCost
	return w.site.Project.CheckRead(e.in.real, e.name, reason.Span{}) == nil ||
		w.seen.admit(w.site, e.shown(), e.in.root, w.opens && !e.mode.IsDir())
}

func (w *walker) take(e entry) {
	if w.collect != nil && !w.collect(e) {
		w.seen.giveUp(e.in.root)
	}
}
