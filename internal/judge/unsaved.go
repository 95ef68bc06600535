package judge

import (
	"errors"
	"path"
	"slices"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/world"
)

// This file finds the work at or below a path: the files that neither git nor a build brings back.

// maxVisited bounds the entries of ignored folders that one search looks at.
const maxVisited = 20_000

// A workSearch lists work as it is when one step starts.
type workSearch struct {
	line *effect.Line
	step *effect.Step
	// wide asks git about a whole work tree at once, for a step with many targets.
	wide bool
	// strict counts a file that differs from HEAD even if the index, a stash or a branch holds it.
	// It also counts lock files, and takes nothing for build output unless git ignores it.
	strict bool

	answers map[string]gitprobe.Unsaved
	tops    map[string]string
	visited int
}

// A work is what a search found.
type work struct {
	files  []string // real paths; the folder of a repository stands for its history
	unsure error    // why git could not tell, so that every file counts
	more   bool     // the search stopped early
}

func newWorkSearch(step *effect.Step, wide bool) *workSearch {
	return &workSearch{line: step.Line(), step: step, wide: wide, answers: map[string]gitprobe.Unsaved{}, tops: map[string]string{}}
}

// below returns the work at or below a real path.
func (s *workSearch) below(target string) work {
	var found work
	s.add(&found, target)
	slices.Sort(found.files)
	return found
}

func (s *workSearch) add(found *work, target string) {
	route, err := s.line.Project.Route("/", target, true)
	if err == nil && !route.Exists || s.isRemade(target) {
		return
	}
	if route.Mode.IsDir() && isFolder(s.line, target+"/.git") {
		found.files = append(found.files, target+"/.git")
		return
	}
	u := s.ask(target, route.Mode.IsDir())
	if !u.Answered {
		if !errors.Is(u.Unsure, gitprobe.ErrNoRepository) {
			found.unsure = u.Unsure
		}
		// With nothing to ignore it, a generated name is enough in the project, and for a log.
		s.walk(found, target, route.Mode.IsDir(), func(file string) bool { return s.line.Project.InRoot(file) || path.Ext(file) == ".log" }, true)
		return
	}
	if u.IsIgnored(target) {
		s.walk(found, target, route.Mode.IsDir(), u.IsIgnored, false)
		return
	}
	lost := u.Lost
	if s.strict {
		lost = u.Differing
	}
	found.files = append(found.files, slices.DeleteFunc(within(lost, target), s.isRemade)...)
	for _, ignored := range within(u.Ignored, target) {
		s.walk(found, ignored, isFolder(s.line, ignored), u.IsIgnored, false)
	}
	for _, nested := range within(u.Nested, target) {
		if nested != target && !s.isEmpty(nested) {
			s.add(found, nested)
		}
	}
}

func (s *workSearch) isEmpty(folder string) bool {
	entries, err := s.line.Project.List(folder)
	return err == nil && len(entries) == 0
}

func (s *workSearch) isRemade(file string) bool {
	return !s.strict && isLockFile(file) || isCache(s.line, file)
}

func (s *workSearch) ask(target string, isFolder bool) gitprobe.Unsaved {
	if s.wide {
		folder := target
		if !isFolder {
			folder = path.Dir(target)
		}
		if s.tops[folder] == "" {
			s.tops[folder] = world.FindRootOn(s.line.Project.System(), folder)
		}
		target = s.tops[folder]
	}
	u, asked := s.answers[target]
	if !asked {
		u = s.line.Unsaved(effect.Effect{Target: target, Step: s.step})
		s.answers[target] = u
	}
	return u
}

// walk adds the files at or below a path that git does not track. With byName, git has not said what it ignores.
func (s *workSearch) walk(found *work, file string, isFolder bool, ignored func(string) bool, byName bool) {
	if s.visited++; s.visited > maxVisited {
		found.more = true
		return
	}
	if s.isRemade(file) || s.isOutput(file, ignored, byName) {
		return
	}
	if !isFolder {
		found.files = append(found.files, file)
		return
	}
	entries, err := s.line.Project.List(file) // one that may not be listed cannot be emptied either, and is no error
	found.more = found.more || err != nil
	for _, entry := range entries {
		inner := world.Join(file, entry.Name)
		if entry.Type.IsDir() && exists(s.line, inner+"/.git") && !s.isOutput(inner, ignored, byName) {
			s.add(found, inner)
		} else if s.walk(found, inner, entry.Type.IsDir(), ignored, byName); found.more {
			return
		}
	}
}

func (s *workSearch) isOutput(file string, ignored func(string) bool, byName bool) bool {
	if byName {
		return !s.strict && isBuildOutput(s.line, file, func(above string) bool { return ignored(above) && !isNamed(path.Base(above), sourceNames) })
	}
	// A rule such as *.db does not make build output of all that it matches in a folder named tmp.
	return isBuildOutput(s.line, file, ignored) && (!s.strict || slices.ContainsFunc(upward(s.line, file), func(above string) bool {
		return hasOutputName(s.line, above) && (ignored(above) || s.line.MayIgnore(above))
	}))
}

// within returns a copy of those of some sorted paths that lie at or below a folder.
func within(sorted []string, folder string) []string {
	var found []string
	if _, listed := slices.BinarySearch(sorted, folder); listed {
		found = append(found, folder)
	}
	first, _ := slices.BinarySearch(sorted, folder+"/")
	last, _ := slices.BinarySearch(sorted, folder+"0") // the character after the slash
	return append(found, sorted[first:last]...)
}
