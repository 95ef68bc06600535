package judge

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
)

// A taskSite is one step that is tried as one task, with the folders that it works in.
type taskSite struct {
	*taskCheck
	step  *effect.Step
	entry taskEntry
	base  string   // where the entry's paths start
	dir   string   // where the step works
	dirs  []string // all from which its arguments may be taken
	named []string // the real paths that the entry's words may name
}

// locate finds the folders, and reports whether they lie in the project, and where the entry wants them.
func (s *taskSite) locate() bool {
	project := s.line.Project
	s.dir = s.step.Dir
	for _, name := range append([]string{"."}, s.step.Job.Dirs...) {
		// Runners differ on whether a second folder starts from the first, and on where a .. after a link leads.
		spelt := s.step.Finally(s.step.Dir, path.Clean(name)).Path
		if s.dir = s.step.Finally(s.dir, name).Path; s.dir == "" || s.dir != spelt || !project.InRoot(s.dir) || s.isProtectedByName(s.dir) {
			return false
		}
		s.dirs = union(s.dirs, []string{s.dir})
	}
	for _, name := range s.entry.Dirs {
		s.base = realPath(s.line, world.Locate(s.base, name))
	}
	if s.entry.Dirs != nil && s.base != s.dir || s.entry.Dir != "" && !world.Within(realPath(s.line, s.entry.Dir), s.dir) && project.InRoot(realPath(s.line, s.entry.Dir)) {
		return false
	}
	if !s.hasMembers() {
		return false
	}
	if name := s.step.Job.Manifest; name != "" {
		if folder := s.seek(name); folder != "" {
			s.dirs = union(s.dirs, []string{folder})
			return project.InRoot(realPath(s.line, world.Join(folder, name)))
		}
	}
	return true
}

// hasMembers reports whether the packages that the step chooses are the entry's, or else all lie where the entry holds.
func (s *taskSite) hasMembers() bool {
	job := s.step.Job
	if job.Members == nil || s.entry.Members != nil {
		return slices.Equal(job.Members, s.entry.Members)
	}
	scope := realPath(s.line, s.base)
	if !s.line.Project.InRoot(scope) {
		scope = s.line.Project.Root()
	}
	return s.entry.Dirs == nil && s.seekFrom(path.Dir(scope), job.Workspace) == ""
}

// seek returns the nearest folder, from the working one upwards, that has a file, or "".
func (s *taskSite) seek(name string) string {
	return s.seekFrom(s.dir, name)
}

func (s *taskSite) seekFrom(start, name string) string {
	for dir := start; ; dir = path.Dir(dir) {
		if target, err := s.line.Project.Resolve(dir, name); err == nil && target.Exists {
			return dir
		}
		if dir == path.Dir(dir) {
			return ""
		}
	}
}

// hasWord reports whether the step has one of the entry's words. A path has to name the same file.
func (s *taskSite) hasWord(index int) bool {
	want, got := s.entry.Words[index].Text, s.step.Job.Words[index]
	project := s.line.Project
	if got.Loose || index == 0 && !strings.Contains(want, "/") {
		return !got.Loose && want == got.Text
	}
	from := s.dir
	if index == 0 {
		from = s.step.Dir
	}
	here := s.step.Finally(from, got.Text)
	if index > 0 {
		s.named = append(s.named, here.Path)
	}
	if !s.isPath(index, here) {
		return fits(want, got.Text)
	}
	s.named = append(s.named, here.Path)
	wanted, err := project.Route(s.base, want, true)
	found, foundErr := project.Route(from, got.Text, true)
	// The interpreter of a virtual environment is a link to the system's.
	inside := project.InRoot(here.Path) || path.IsAbs(want) && !project.InRoot(wanted.Path) || index == 0 && s.isDependency(found.Path)
	return err == nil && foundErr == nil && here.Path != "" && wanted.Path == found.Path && inside
}

// isPath tells a file among the entry's words from a subcommand, a package or a pattern of packages.
func (s *taskSite) isPath(index int, here effect.Place) bool {
	word := s.entry.Words[index].Text
	if strings.IndexAny(word, "-@") == 0 || strings.HasSuffix(word, "...") || strings.HasSuffix(word, "*") {
		return false
	}
	isFile := here.Exists && !here.Mode.IsDir() || s.line.Project.Size(world.Join(realPath(s.line, s.base), word)) > 0
	return strings.Contains(word, "/") || index > 0 && (word == "." || word == ".." || strings.Contains(word, ".") && isFile)
}

// isGenuine reports whether the program is the machine's own, or one that the project has installed.
func (s *taskSite) isGenuine() bool {
	job := s.step.Job
	shadow := job.Shadow()
	if shadow == "" {
		return true
	}
	s.named = append(s.named, realPath(s.line, shadow))
	return s.isDependency(shadow)
}

// isDependency reports whether a program lies where a package manager puts those of a project.
func (s *taskSite) isDependency(file string) bool {
	folder := path.Dir(file)
	return s.step.Job.Installable && path.IsAbs(file) && (strings.HasSuffix(folder, "/node_modules/.bin") || isVirtualEnvironment(s.line, path.Dir(folder)))
}

// keepsRules reports whether the line leaves alone the files that say what the task runs.
func (s *taskSite) keepsRules() bool {
	project := s.line.Project
	// A file of rules may be a link to one of any name.
	for _, dir := range s.dirs {
		if len(s.changes) == 0 {
			break
		}
		entries, err := project.List(dir) // a folder that the line makes has none yet
		if err != nil {
			return false
		}
		for _, entry := range entries {
			if !entry.Type.IsDir() && isRuleFile(world.Join(dir, entry.Name), dir, s.step.Job.Rules) {
				s.named = append(s.named, realPath(s.line, world.Join(dir, entry.Name)))
			}
		}
	}
	included := sync.OnceValue(s.findIncluded)
	return !slices.ContainsFunc(s.changes, func(e effect.Effect) bool {
		switch {
		case e.Manner == effect.Records, e.Manner == effect.MakesFolder, s.isOwn(e.Step):
			return false
		case e.Target == "", isRuleFile(e.Target, project.Root(), s.step.Job.Rules), e.Manner == effect.Unpacks:
			return true
		case e.Op == effect.Delete:
			return world.Within(e.Target, s.dir)
		case included().has(e.Target):
			return true
		}
		return e.Folder && e.Source != "" || slices.ContainsFunc(s.named, func(file string) bool {
			return strings.EqualFold(file, e.Target) || file != project.Root() && path.Dir(e.Target) == file && s.isPackage(file)
		})
	})
}

// isPackage reports whether a folder is what the task runs, as in go run ./cmd/gen.
func (s *taskSite) isPackage(folder string) bool {
	last := s.step.Job.Words[max(s.step.Job.Named-1, 0)].Text
	return strings.Contains(last, "/") && s.step.Finally(s.dir, last).Path == folder
}

func (s *taskSite) isOwn(step *effect.Step) bool {
	return step == s.step || step.IsBelow(s.step)
}
