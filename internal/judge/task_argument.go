package judge

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// loadedEndings are those that a program may add to the name of a file which it loads. The first is none.
const loadedEndings = " .js .cjs .mjs .ts .json .py .rb"

// accepts reports whether an argument leaves the step the task that the user trusts.
func (s *taskSite) accepts(arg effect.JobArg) bool {
	switch {
	case arg.Is == effect.Installed:
		return slices.ContainsFunc(arg.Parts, s.isInstalled)
	case arg.Word < len(s.entry.Words) && arg.Is != effect.Absent:
		return true
	case arg.Is == effect.Goal:
		return s.isGoal(s.entry.Words[0], arg.Text)
	case s.step.Job.Members != nil && mayBePath(arg): // from a folder that is not known
		return false
	}
	return !slices.ContainsFunc(s.dirs, func(dir string) bool { return !s.acceptsFrom(dir, arg) })
}

func mayBePath(arg effect.JobArg) bool {
	isWord := arg.Is == effect.Name || arg.Is == effect.LooseFilter || arg.Is == effect.MaybeConfig
	return !isWord || strings.ContainsAny(arg.Text, `./\`)
}

func (s *taskSite) acceptsFrom(dir string, arg effect.JobArg) bool {
	if arg.Is == effect.Name || arg.Is == effect.LooseFilter {
		arg.Text = s.line.Project.Plainly(arg.Text)
	}
	place := s.step.Finally(dir, arg.Text)
	isStream := arg.Text == "/dev/null" || (arg.Text == "/dev/stdout" || arg.Text == "/dev/stderr") && !s.step.Appending
	switch arg.Is {
	case effect.Name:
		// The parts of a path with a space in it mean nothing.
		isWhole := path.IsAbs(arg.Text) && place.Exists && !place.Changed
		return isStream || s.isTemporaryProduct(arg) ||
			s.isOrdinary(dir, arg.Text) && (isWhole || !slices.ContainsFunc(arg.Parts, func(part string) bool { return !s.isOrdinary(dir, part) }))
	case effect.LooseFilter:
		folder := path.Dir(place.Path)
		isText := !place.Exists && (folder == "/" || s.line.Project.InRoot(folder) || !exists(s.line, folder)) && !strings.Contains(arg.Text, "://")
		return isText && !strings.HasPrefix(arg.Text, "../") && !strings.HasPrefix(arg.Text, "~/") || s.isOrdinary(dir, arg.Text) && place.Exists
	case effect.MaybeConfig:
		return place.Path != "" && !slices.ContainsFunc(strings.Split(loadedEndings, " "), func(ending string) bool {
			loaded := s.step.Finally(dir, arg.Text+ending)
			return loaded.Exists && !s.isCommitted(loaded)
		})
	case effect.Config:
		return arg.Text == "/dev/null" || s.isCommitted(place)
	case effect.Product:
		return isStream || s.isDisposable(dir, place)
	case effect.Absent:
		return place.Path != "" && !place.Exists
	}
	return false
}

// isTemporaryProduct reports whether an argument is also where output goes, which has rules of its own.
func (s *taskSite) isTemporaryProduct(arg effect.JobArg) bool {
	return path.IsAbs(arg.Text) && slices.ContainsFunc(s.step.Job.Args, func(other effect.JobArg) bool {
		return other.Is == effect.Product && other.Word == arg.Word && other.Text == arg.Text
	})
}

// isOrdinary reports whether a name is of a place in the project that is neither a secret nor protected.
func (s *taskSite) isOrdinary(dir, name string) bool {
	name = s.line.Project.Plainly(name)
	project, place := s.line.Project, s.step.Finally(dir, name)
	// A program may take .. by its spelling, where the system follows a link first.
	spelt := path.Clean(world.Locate(dir, name))
	isProtected := s.isProtected
	if !place.Exists && (!strings.ContainsAny(name, "./") || path.Base(name) == "...") { // a word, or a pattern of Go's packages
		isProtected = s.isProtectedByName
	}
	return place.Path != "" && project.InRoot(place.Path) && project.InRoot(realPath(s.line, spelt)) &&
		project.Check(dir, name, reason.Span{}) == nil && !isProtected(place.Path) && !isProtected(spelt)
}

// isCommitted reports whether settings are those of the last commit. A folder only says where to look for them.
func (s *taskSite) isCommitted(place effect.Place) bool {
	if !place.Exists || place.Changed || !s.line.Project.InRoot(place.Path) {
		return false
	}
	if place.Mode.IsDir() {
		return true
	}
	// The shell's step stands before any that stages or commits.
	u := s.line.Unsaved(effect.Effect{Target: place.Path, Step: s.line.Steps[0]})
	return u.Unsure == nil && len(u.Differing) == 0 && !u.IsIgnored(place.Path)
}

// isDisposable reports whether a task may replace a place: it is new, build output or, with the tmp pack, temporary.
func (s *taskSite) isDisposable(dir string, place effect.Place) bool {
	project, name := s.line.Project, place.Word.Text
	fills := func(e effect.Effect) bool {
		return e.Op == effect.Write && e.Manner != effect.MakesFolder && world.Within(place.Path, e.Target) && !s.isOwn(e.Step)
	}
	switch {
	case place.Path == "", strings.ContainsAny(name, "$`") || strings.HasPrefix(name, "~") || strings.Contains(name, "://"):
		return false
	case !project.IsPlain(place.Path), slices.ContainsFunc(s.changes, fills), isRuleFile(place.Path, project.Root(), s.step.Job.Rules):
		return false
	case s.isProtected(place.Path), s.protected().mayHold(place.Path), strings.HasPrefix(strings.ToLower(path.Base(place.Path)), ".git"):
		return false
	case isTemporary(s.line, temporaryFolders(s.line), place.Path):
		isFilled := place.Mode.IsDir() && len(s.line.Contents(place.Path).Files) > 0
		return !isFilled && project.Check(dir, name, reason.Span{}) == nil && !slices.Contains(temporaryFolders(s.line), place.Path)
	case !s.isOrdinary(dir, name):
		return false
	case !exists(s.line, place.Path), isCache(s.line, place.Path):
		return true
	}
	u := s.line.Unsaved(effect.Effect{Target: place.Path, Step: s.line.Steps[0]})
	return u.Unsure == nil && isBuildOutput(s.line, place.Path, u.IsIgnored)
}

func (s *taskSite) isInstalled(name string) bool {
	folder := s.seek(name)
	return folder != "" && s.line.Project.InRoot(folder) && s.line.Project.InRoot(s.step.Finally(folder, name).Path)
}

// isProtected reports whether a clean path is one that no task or grant may be aimed at.
func (c *taskCheck) isProtected(file string) bool {
	if file == c.line.Project.Root() {
		return false
	}
	c.protected().treeOf(file)
	return c.protected().has(file)
}

// isProtectedByName is isProtected as far as it shows without starting git.
func (c *taskCheck) isProtectedByName(file string) bool {
	inside, _ := world.Relative(c.line.Project.Root(), file)
	if strings.Contains(strings.ToLower(inside), ".git") { // git knows whether it is a linked work tree
		return c.isProtected(file)
	}
	return file != c.line.Project.Root() && hasProtectedName(c.line, c.settings, file)
}
