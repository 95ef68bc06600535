package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
)

// The walk looks at the disk as it is before the line runs. With the methods in this
// file a step says what it took from there, and gets a doubt if another step changes that.

// later repeats a check once the steps that may run before this one are all known.
func (s *Step) later(check func()) {
	if s.line.repeats {
		s.line.recheck = append(s.line.recheck, check)
	}
}

// always makes a check now, and later.
func (s *Step) always(check func()) {
	check()
	s.later(check)
}

// anyChange reports whether a step other than s changes something that matters.
func (l *Line) anyChange(s *Step, matters func(Effect) bool) bool {
	return slices.ContainsFunc(l.changes, func(i int) bool { return l.Effects[i].Step != s && matters(l.Effects[i]) })
}

// Rely says that the step took a file as it is now, with its contents.
func (s *Step) Rely(word allowlist.Arg) {
	s.rely(word, func(place Place) bool { return place.Changed })
}

// RelyOnOpening says that the step took a file that it can open now, or a folder that it can enter, to stay so.
func (s *Step) RelyOnOpening(word allowlist.Arg) {
	s.rely(word, func(place Place) bool { return place.unsure })
}

func (s *Step) rely(word allowlist.Arg, upset func(Place) bool) {
	s.always(func() {
		if len(s.line.changes) == 0 {
			return
		}
		search := search{line: s.line, step: s, budget: maxOrigins}
		if place := search.place(s.Dir, word, false, len(s.line.Effects)); upset(place) || place.Path == "" {
			s.Doubt(word.Span, "another command of the line may change %s first", word.Text)
		}
	})
}

// RelyOnNames says that the step took the names below a real folder as they are now. With
// a pattern, only the names in the folder itself that match it count. Fewer names do no harm.
func (s *Step) RelyOnNames(folder, pattern string) {
	s.always(func() {
		if s.line.anyChange(s, func(change Effect) bool { return addsName(change, folder, pattern) }) {
			s.Doubt(s.Span(), "another command of the line may add to the files that this lists")
		}
	})
}

func addsName(change Effect, folder, pattern string) bool {
	wholeTree := change.brings() && (change.Folder || change.Manner == Links || change.Manner == Unpacks)
	switch {
	case change.Op != Write || change.Manner == Records:
		return false
	case change.Manner == Adds:
		return change.Target == folder || pattern == "" && world.Within(folder, change.Target)
	case world.Within(change.Target, folder):
		return wholeTree
	case pattern != "":
		return !change.Exists && path.Dir(change.Target) == folder && world.Match(pattern, path.Base(change.Target)) != world.No
	}
	return world.Within(folder, change.Target) && (wholeTree || !change.Exists)
}

// RelyOnTree says that the step took a folder to hold no links and no secrets but those it has now.
func (s *Step) RelyOnTree(folder Place) {
	s.always(func() {
		if s.line.anyChange(s, func(change Effect) bool {
			plain := (change.Manner == Copies || change.Manner == Moves) && !change.Folder && s.line.isOrdinary(change.Source)
			return change.brings() && !plain && (world.Within(folder.Path, change.Target) || world.Within(change.Target, folder.Path))
		}) {
			s.Doubt(folder.Word.Span, "another command of the line may put links or secrets into %s first", folder.Word.Text)
		}
	})
}

// isOrdinary reports whether a real path is neither a secret nor a link, and does not become a link.
func (l *Line) isOrdinary(file string) bool {
	route, err := l.Project.Route("/", file, true)
	return err == nil && route.Mode.IsRegular() && !l.Project.IsSecret(file) &&
		!slices.ContainsFunc(l.changed[strings.ToLower(file)], func(i int) bool { return l.Effects[i].brings() })
}

// RelyOnSettings says that the step took the settings of git and the ignore files as they are now.
func (s *Step) RelyOnSettings() {
	s.always(func() {
		if s.line.anyChange(s, maySetUpTools) {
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
	case ".gitignore", ".ignore", ".rgignore", ".fdignore", ".gitattributes", ".gitmodules", ".gitconfig", "config", "head", "ignore", "attributes":
		return true
	}
	return strings.Contains(name+"/", "/.git/") || change.Manner == Unpacks || change.brings() && change.Folder
}

// RelyOnRepository says that the step took git's answer as it is now.
func (s *Step) RelyOnRepository() {
	s.always(func() {
		if s.line.anyChange(s, func(change Effect) bool { return !change.Outside || change.Manner == Records }) {
			s.Doubt(s.Span(), "another command of the line may change what git would say first")
		}
	})
}
