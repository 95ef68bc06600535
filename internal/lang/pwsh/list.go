package pwsh

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// maxEntries bounds the entries that rocheck looks at for one call.
const maxEntries = 200_000

// A lister finds all that Get-ChildItem may yield. It ignores -Exclude and -Depth, since they can only shorten the list.
type lister struct {
	site
	recurses bool
	follows  bool // it may go through a link to a folder
	collects bool
	filter   value
	include  value

	items    []allowlist.Arg
	expanded bool            // a path had a wildcard
	entered  map[string]bool // real paths
	budget   int
}

func (s site) newLister(collects bool) *lister {
	l := &lister{site: s, recurses: s.has("Recurse", "Depth"), collects: collects, filter: s.checkFilter(), budget: maxEntries}
	// 5.1 always follows links. 7 follows them whenever it has to look at each name.
	l.follows = s.windows || s.has("FollowSymlink", "Name", "Include", "Exclude")
	// 5.1 ignores -Include beside -LiteralPath, which is also where piped files go.
	if include, _ := s.get("Include"); include.value.isExact() && !s.has("LiteralPath") && !s.in.piped {
		l.include = include.value
	}
	return l
}

// checkFilter judges -Filter, and returns its value. Without one, nothing is known.
func (s site) checkFilter() value {
	b, given := s.get("Filter")
	if !given {
		return value{}
	}
	filter := s.asText(b.value)
	if !filter.isOne() || slices.ContainsFunc(filter.texts, func(f string) bool { return strings.ContainsAny(f, `/\:`) || f == ".." }) {
		s.Report(reason.BadArgument.At(b.at, "this filter may be a path, and lead to another folder").WithHint("put the folder in -Path"))
	}
	return filter
}

func (s site) childItems() value {
	l := s.newLister(s.needsNames)
	b, literal, given := s.pathBinding()
	if given {
		l.listNamed(b.value, b.at, literal)
	}
	if given && !b.value.isExact() || !given && (!s.in.piped || s.in.count < some) { // without a path, it lists the current folder
		l.listNamed(oneText("."), s.word.Span, true)
	}
	if s.in.shape == files {
		l.listNamed(s.in.asData(), s.word.Span, true)
	} else {
		l.listNamed(s.in.value, s.word.Span, false)
	}
	switch {
	case s.has("Name") && (!l.collects || l.budget < 0 || l.recurses || l.expanded):
		return anyData()
	case s.has("Name"):
		return s.found(l.items, files).mapTexts(path.Base)
	case !l.collects || l.budget < 0:
		return value{shape: files}
	}
	return s.found(l.items, files)
}

func (l *lister) listNamed(paths value, at reason.Span, literal bool) {
	if paths = l.asText(paths); !paths.known {
		l.CheckPath(allowlist.Arg{Unknown: true, Span: at}, l.Dir, effect.Lists)
		l.budget = -1
	}
	for _, name := range paths.texts {
		if word, ok := l.spell(name, at); ok && l.Advance() {
			l.listPath(word, name, !literal && hasWildcard(name))
		}
	}
}

func (l *lister) listPath(word allowlist.Arg, typed string, wild bool) {
	parent, leaf := path.Split(word.Text)
	if !wild {
		if !l.admits(word) {
			return
		}
		if l.isFolder(word) {
			l.search(word, "*")
			return
		}
		l.add(word)
	}
	// With -Recurse, if a path is not a folder, PowerShell searches for its last part at any depth.
	parents := []string{parent}
	if wild {
		l.expanded = true
		for _, name := range l.expand(word, typed) {
			l.listMatch(allowlist.Arg{Text: name, Span: word.Span, Loose: true}, leaf == "" || strings.TrimRight(typed, `/\.`) != typed)
		}
		if hasWildcard(parent) {
			parents = l.expand(allowlist.Arg{Text: parent, Span: word.Span}, parent)
		}
	}
	if l.recurses {
		l.follows = true
		for _, name := range parents {
			if folder := (allowlist.Arg{Text: world.Join(name, "."), Span: word.Span, Loose: true}); l.admits(folder) {
				l.search(folder, leaf)
			}
		}
	}
}

// listMatch adds what a wildcard has matched. In the cases where PowerShell may list a matched folder, it adds the contents too.
func (l *lister) listMatch(match allowlist.Arg, slashed bool) {
	if !l.admits(match) {
		return
	}
	if l.includes(path.Base(match.Text)) {
		l.add(match)
	}
	if l.isFolder(match) && (l.recurses || slashed || l.has("Filter", "Include", "Exclude")) {
		l.follows = true
		l.search(match, "*")
	}
}

// admits judges a path, and reports whether the listing may go on there.
func (l *lister) admits(word allowlist.Arg) bool {
	passes := l.look(word)
	l.stopped = l.stopped || !passes
	return passes
}

func (l *lister) isFolder(word allowlist.Arg) bool {
	target, err := l.Project.Resolve(l.Dir, word.Text)
	return err == nil && target.Mode.IsDir()
}

func (l *lister) includes(name string) bool {
	return !l.include.known || slices.ContainsFunc(l.include.texts, func(pattern string) bool {
		return pattern == "" || strings.ContainsAny(pattern, `/\`) || mayMatch(pattern, name)
	})
}

func (l *lister) add(item allowlist.Arg) {
	if l.collects {
		l.items = append(l.items, item)
	}
}

// search adds the names in a folder that match a pattern, and with -Recurse those below it. The folder has already been judged.
func (l *lister) search(folder allowlist.Arg, pattern string) {
	target, err := l.Project.Resolve(l.Dir, folder.Text)
	if err != nil || !target.Mode.IsDir() || !l.collects && (!l.recurses || !l.follows) {
		return
	}
	before := len(l.items)
	l.entered = map[string]bool{}
	l.walk(folder, target.Path, pattern)
	if l.budget < 0 && l.recurses && l.follows {
		l.tooMany(folder)
	}
	var names []string
	for _, item := range l.items[before:] {
		names = append(names, item.Text)
	}
	switch {
	case l.collects && l.recurses:
		l.TakeNames(folder, l.Dir, "", names)
	case l.collects:
		l.TakeNames(folder, l.Dir, "*", names)
	case l.step != nil:
		l.step.RelyOnTree(l.step.Follow(folder))
	}
}

func (l *lister) walk(folder allowlist.Arg, dir, pattern string) {
	if l.entered[dir] {
		if l.collects { // a link leads back here, so there are endlessly many names
			l.budget = -1
		}
		return
	}
	if l.entered[dir] = true; l.collects { // reached by another path, the same files have other names
		defer delete(l.entered, dir)
	}
	entries, err := l.Project.List(dir)
	if l.budget -= len(entries) + 1; err != nil || l.Ctx.Err() != nil {
		l.budget = -1
	}
	for _, entry := range entries {
		hidden := l.isHidden(entry.Name)
		if l.budget < 0 || !l.collects && entry.Type.IsRegular() {
			continue
		}
		item := allowlist.Arg{Text: world.Join(folder.Text, entry.Name), Span: folder.Span, Loose: true}
		if (!hidden || strings.HasPrefix(pattern, ".")) && l.takes(entry, pattern) {
			l.add(item)
		}
		if l.recurses && (!hidden || l.follows) {
			l.descend(item, world.Join(dir, entry.Name), entry, pattern)
		}
	}
}

// descend walks an entry if it is a folder, or a link to one that may be followed.
func (l *lister) descend(item allowlist.Arg, file string, entry world.Entry, pattern string) {
	switch {
	case entry.Type.IsDir():
		l.walk(item, file, pattern)
	case entry.IsLink() && l.follows:
		if target, err := l.Project.Resolve("/", file); (err != nil || target.Mode.IsDir()) && l.admits(item) {
			l.walk(item, target.Path, pattern)
		}
	}
}

func (l *lister) takes(entry world.Entry, pattern string) bool {
	if !l.collects || l.has("File") && entry.Type.IsDir() || l.has("Directory") && entry.Type.IsRegular() {
		return false
	}
	passes := !l.filter.known || slices.ContainsFunc(l.filter.texts, func(filter string) bool { return l.mayPassFilter(filter, entry.Name) })
	return passes && l.includes(entry.Name) && (pattern == "" || mayMatch(pattern, entry.Name) || l.mayPassFilter(pattern, entry.Name))
}
