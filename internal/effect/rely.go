package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
)

// The walk looks at the disk as it is before the line runs. With the methods in this file, a step says which facts from
// the disk it relies on. The step gets a doubt if another step may change one of them.

// later repeats a check once the steps that may run before this one are all known.
func (s *Step) later(check func()) {
	if s.line.repeats {
		s.line.recheck = append(s.line.recheck, check)
	}
}

// always runs a check now, and again as [Step.later] does.
func (s *Step) always(check func()) {
	check()
	s.later(check)
}

// Rely says that the step relies on a file, with its contents, staying as it is now.
func (s *Step) Rely(word allowlist.Arg) {
	s.rely(word, func(place Place) bool { return place.Changed })
}

// RelyOnOpening says that the step relies on still being able to open a file, or to enter a folder.
func (s *Step) RelyOnOpening(word allowlist.Arg) {
	s.rely(word, func(place Place) bool { return place.deleted || place.remoded })
}

// RelyOnKind says that the step relies on whether a place is a folder.
func (s *Step) RelyOnKind(taken Place) {
	s.later(func() {
		if taken.folder != world.Maybe && (search{step: s}).word(taken.Word, taken.entry).folder != taken.folder {
			s.Doubt(taken.Word.Span, "another command of the line may make or delete the folder %s first", taken.Word.Text)
		}
	})
}

func (s *Step) rely(word allowlist.Arg, upset func(Place) bool) {
	s.always(func() {
		if len(s.line.changes.all) == 0 {
			return
		}
		if place := (search{step: s}).word(word, false); upset(place) || place.Path == "" {
			s.Doubt(word.Span, "another command of the line may change %s first", word.Text)
		}
	})
}

// RelyOnNames says that the step relies on no name being added below a real folder. With a pattern, only
// matching names directly in the folder count. Deleting a name does no harm, but replacing it with another
// kind of file counts as adding it.
func (s *Step) RelyOnNames(folder, pattern string) {
	s.relyOnNames(folder, func(change Effect) bool { return s.addsName(change, folder, pattern) })
}

// RelyOnEnding is like RelyOnNames, for the names at any depth that have an ending. The ending must be in lower case.
func (s *Step) RelyOnEnding(folder, ending string) {
	s.relyOnNames(folder, func(change Effect) bool {
		mayEndSo := change.Manner == Adds || change.bringsTree() || strings.HasSuffix(strings.ToLower(change.Target), ending)
		return mayEndSo && s.addsName(change, folder, "")
	})
}

func (s *Step) relyOnNames(folder string, adds func(Effect) bool) {
	s.TakesNames = true
	s.always(func() {
		if s.anyChange(adds, s.line.changes.near(folder)...) {
			s.Doubt(s.Span(), "another command of the line may add to the files that this lists")
		}
	})
}

// RelyOnAny says that the step relies on at least one of a glob's matches remaining. If none does,
// bash passes on the glob itself.
func (s *Step) RelyOnAny(glob allowlist.Arg, matches []string) {
	if len(matches) > 0 && len(s.line.changes.all) > 0 && !slices.ContainsFunc(matches, func(name string) bool {
		return !search{step: s}.word(allowlist.Arg{Text: name}, true).deleted
	}) {
		s.Doubt(glob.Span, "another command of the line may delete all that %s matches first", glob.Text)
	}
}

func (s *Step) addsName(change Effect, folder, pattern string) bool {
	switch {
	case change.Op != Write || change.Manner == Records:
		return false
	case change.Manner == Adds:
		return change.Target == folder || pattern == "" && world.Within(folder, change.Target)
	case change.bringsTree() && world.Within(change.Target, folder):
		return true
	case pattern != "":
		return !change.Exists && path.Dir(change.Target) == folder && world.Match(pattern, path.Base(change.Target)) != world.No
	}
	return world.Within(folder, change.Target) && (!change.Exists || change.bringsTree() || s.mayChangeKind(change))
}

// mayChangeKind reports whether a write may put a file, a folder or a link where one of another kind is now.
func (s *Step) mayChangeKind(change Effect) bool {
	now, err := s.line.Project.Route("/", change.Target, true)
	switch {
	case !s.line.spend(routeWork) || err != nil || change.Manner == MakesFolder:
		return true
	case now.Mode.IsDir():
		return search{step: s}.word(allowlist.Arg{Text: change.Target}, true).deleted
	}
	return !now.Mode.IsRegular()
}

// RelyOnTree says that the step relies on no link or secret being added to a folder.
func (s *Step) RelyOnTree(folder Place) {
	s.always(func() {
		if s.anyChange(func(change Effect) bool {
			plain := (change.Manner == Copies || change.Manner == Moves) && !change.Folder && s.line.isOrdinary(change.Source)
			return change.brings() && !plain && (world.Within(folder.Path, change.Target) || world.Within(change.Target, folder.Path))
		}, s.line.changes.near(folder.Path)...) {
			s.Doubt(folder.Word.Span, "another command of the line may put links or secrets into %s first", folder.Word.Text)
		}
	})
}

// isOrdinary reports whether a real path is neither a secret nor a link, and does not become a link.
func (l *Line) isOrdinary(file string) bool {
	route, err := l.Project.Route("/", file, true)
	return err == nil && route.Mode.IsRegular() && !l.Project.IsSecret(file) &&
		!slices.ContainsFunc(l.changes.of(file), func(i int) bool { return l.Effects[i].brings() })
}

// RelyOnSettings says that the step relies on git's settings and the ignore files staying as they are now.
func (s *Step) RelyOnSettings() {
	s.relyOnSettings(maySetUpTools)
}

// RelyOnGitSettings is RelyOnSettings for a step to which it makes no difference what is ignored.
func (s *Step) RelyOnGitSettings() {
	s.relyOnSettings(func(change Effect) bool { return !changesIgnoreFile(change) })
}

// RelyOnIgnoreFiles is the part of RelyOnSettings that concerns ignore files. If one changes, it calls matter to learn
// whether any file that concerns the step is ignored.
func (s *Step) RelyOnIgnoreFiles(matter func() bool) {
	s.relyOnSettings(func(change Effect) bool { return changesIgnoreFile(change) && matter() })
}

func changesIgnoreFile(change Effect) bool {
	name := strings.ToLower(change.Target)
	return isIgnoreFile(path.Base(name)) && !strings.Contains(name, "/.git/") && !change.bringsTree()
}

func isIgnoreFile(name string) bool {
	return slices.Contains([]string{".gitignore", ".ignore", ".rgignore", ".fdignore", "ignore"}, name)
}

func (s *Step) relyOnSettings(matters func(Effect) bool) {
	s.always(func() {
		if s.anyChange(matters, s.line.changes.settings) {
			s.Doubt(s.Span(), "another command of the line may change the files that %s takes its settings from", s.Argv[0].Text)
		}
	})
}

func maySetUpTools(change Effect) bool {
	if change.Manner == Records {
		return false
	}
	name := strings.ToLower(change.Target)
	switch path.Base(name) {
	case ".gitattributes", ".gitmodules", ".gitconfig", "config", "head", "attributes":
		return true
	}
	return isIgnoreFile(path.Base(name)) || strings.Contains(name+"/", "/.git/") || change.Manner == Unpacks || change.brings() && change.Folder
}

// RelyOnRepository says that the step relies on an answer from git staying as it is now.
func (s *Step) RelyOnRepository() {
	s.relyOnRepository(func(Effect) bool { return true })
}

// RelyOnIndex is RelyOnRepository for an answer that depends on no file of the work tree.
func (s *Step) RelyOnIndex() {
	s.relyOnRepository(func(change Effect) bool { // git's folder need not be called .git
		name := strings.ToLower(path.Base(change.Target))
		return change.Folder || change.brings() || maySetUpTools(change) || name == "index" || name == "commondir" || name == "config.worktree" ||
			strings.HasPrefix(name, "sharedindex.")
	})
}

func (s *Step) relyOnRepository(matters func(Effect) bool) {
	s.TakesNames = true
	s.always(func() {
		if s.anyChange(func(change Effect) bool { return change.Manner == Records || !change.Outside && matters(change) }, s.line.changes.all) {
			s.Doubt(s.Span(), "another command of the line may change what git would say first")
		}
	})
}
