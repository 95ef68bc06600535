package effect

import (
	"cmp"
	"io/fs"
	"path"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// A Place is what a name refers to when its step starts. It allows for the steps before it, any of which may have
// succeeded, failed or been skipped.
type Place struct {
	Word    allowlist.Arg
	Path    string      // real and absolute; empty if it is not known
	Exists  bool        // it may exist
	Mode    fs.FileMode // its mode, if it exists
	Changed bool        // an earlier step may have written or deleted it, so the disk does not show it
	Origin  string      // the path whose contents an earlier step may have copied or moved here

	folder  world.Answer
	deleted bool // an earlier step may have deleted it
	remoded bool // an earlier step may have changed its mode
	entry   bool // a link at its end is not followed
	stream  bool // it is /dev/null or a standard stream
}

// IsFolder reports whether the place is a folder.
func (p Place) IsFolder() world.Answer { return p.folder }

// check judges the place as if it were read, whatever op is.
func (p Place) check(project *world.Project, dir string, op Op, manner Manner) []reason.Finding {
	switch {
	case p.entry && p.Mode&fs.ModeSymlink != 0:
		return project.CheckEntry(p.Path, p.Word.Text, p.Word.Span)
	case op == Read && (manner == Lists || !p.Changed):
		return manner.Check(project, dir, p.Word)
	}
	return project.Check(dir, p.Word.Text, p.Word.Span)
}

// Follow returns what a name leads to, as open(2) finds it. If that is not known, it records why.
func (s *Step) Follow(word allowlist.Arg) Place {
	return s.find(word, false)
}

// Entry is Follow for a name whose last link is not followed, as unlink(2) and rename(2) take it.
func (s *Step) Entry(word allowlist.Arg) Place {
	return s.find(word, true)
}

// IsStream reports whether a word is the dash that stands for standard input or output.
func IsStream(word allowlist.Arg) bool {
	return word.Text == "-" && !word.Unknown
}

// Within returns the word for a name inside the folder that another word names.
func Within(folder allowlist.Arg, name string) allowlist.Arg {
	folder.Text = world.Join(folder.Text, name)
	return folder
}

func (s *Step) find(word allowlist.Arg, entry bool) Place {
	if !s.CanFollow(word) {
		word.Unknown = true
		return Place{Word: word, folder: world.Maybe}
	}
	if word.Unknown {
		s.Doubt(word.Span, "this path is not known until the command runs")
		return Place{Word: word, folder: world.Maybe}
	}
	if !entry && slices.Contains([]string{"/dev/null", "/dev/stdin", "/dev/stdout", "/dev/stderr"}, word.Text) {
		return Place{Word: word, stream: true}
	}
	place := search{step: s}.word(word, entry)
	if place.Path == "" {
		s.Doubt(word.Span, "rocheck cannot tell where %s leads by then", word.Text)
		return place
	}
	s.later(func() {
		after := search{step: s, again: true}.word(word, entry)
		newSecret := after.Origin != place.Origin && s.line.secrecy(after.Origin) != world.No
		if after.Path == "" || newSecret || after.Origin != "" && after.folder != place.folder {
			s.Doubt(word.Span, "another command of the line may change what %s is first", word.Text)
		}
		if after.Exists != place.Exists || after.Origin != place.Origin {
			s.amend(after)
		}
	})
	return place
}

// amend updates the step's changes to a place, with what a later step of the line may have put there before this one runs.
func (s *Step) amend(place Place) {
	for _, i := range s.line.changes.of(place.Path) {
		if e := &s.line.Effects[i]; s.line.spend(1) && e.Step == s {
			e.Exists, e.Received = e.Exists || place.Exists, e.Received || place.Origin != ""
		}
	}
}

// A search finds one place.
type search struct {
	step  *Step
	again bool // the step may have run before
}

// word returns the place that one of the step's words names, after all changes so far.
func (s search) word(word allowlist.Arg, entry bool) Place {
	return s.place(s.step.Dir, word, entry, len(s.step.line.Effects))
}

// place resolves a name on the disk, and then applies the changes among the first count effects.
func (s search) place(dir string, word allowlist.Arg, entry bool, count int) Place {
	line, unknown := s.step.line, Place{Word: word, folder: world.Maybe}
	route, err := line.Project.Route(dir, word.Text, entry)
	if err != nil {
		return unknown
	}
	place := Place{Word: word, Path: route.Path, Exists: route.Exists, Mode: route.Mode, folder: world.Known(route.Mode.IsDir()), entry: entry}
	for _, visited := range route.Visited {
		for _, i := range line.changes.of(visited) {
			if i >= count || !line.spend(1) {
				break
			}
			change := &line.Effects[i]
			// If a folder is moved, a working directory inside it moves with it.
			carried := change.Op == Delete && !path.IsAbs(word.Text) && world.Within(visited, dir) && line.Moves(*change)
			if s.meets(change, word) && (carried || !s.apply(&place, route, visited, i)) {
				return unknown
			}
		}
	}
	return place
}

// meets reports whether a change may happen before the step opens a word. Any other step's change may. The step's own
// change may only if it puts something in place for another word, or if it makes a link and the step may repeat.
func (s search) meets(change *Effect, word allowlist.Arg) bool {
	forAnother := change.brings() && change.Manner != Unpacks && change.Word.Span != word.Span
	return change.Step != s.step || forAnother || s.again && change.Manner == Links
}

// apply updates the place for a change to one of the paths on its route. It reports whether the place is still known.
func (s search) apply(place *Place, route world.Route, visited string, index int) bool {
	change, itself := s.step.line.Effects[index], visited == place.Path
	place.remoded = place.remoded || change.Manner == Touches || change.Manner == TouchesTree || change.Manner == Privileges
	if !change.brings() && change.Op != Delete && !itself {
		return true
	}
	if slices.ContainsFunc(route.Links, func(link string) bool { return world.Within(visited, link) }) {
		return false
	}
	place.Changed = true
	switch {
	case change.Op == Delete:
		place.deleted, place.folder = true, min(place.folder, world.Maybe)
	case change.Manner == Links, change.Manner == Unpacks:
		place.Exists, place.Mode, place.folder = true, fs.ModeSymlink, world.Maybe
		return itself && place.entry
	case change.brings() && change.Source != "":
		return world.Within(visited, place.Path) && s.receive(place, change.Source+place.Path[len(visited):], index)
	case change.Manner == MakesFolder:
		place.Exists, place.folder = true, max(place.folder, world.Maybe)
	default:
		place.Exists = true
	}
	return true
}

// receive updates the place to allow for what lay at source, before the effect at index copied or moved it here.
func (s search) receive(place *Place, source string, index int) bool {
	if !s.step.line.spend(routeWork) {
		return false
	}
	from := s.place("/", allowlist.Arg{Text: source}, true, index)
	// A link may lead somewhere else once it has been moved.
	if from.Path != source || from.Mode&fs.ModeSymlink != 0 && !place.entry {
		return false
	}
	origin := cmp.Or(from.Origin, source)
	if place.Origin == "" || s.step.line.secrecy(origin) > s.step.line.secrecy(place.Origin) {
		place.Origin = origin
	}
	if from.Exists && from.folder != place.folder {
		place.folder = world.Maybe
	}
	if from.Exists {
		place.Exists, place.Mode = true, from.Mode
	}
	return true
}
