package judge

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// InScratch reports whether a line is plain file work wholly inside the scratch
// folders, with nothing beside it but proved reads.
func InScratch(line *effect.Line, folders []string, settings Settings) bool {
	if !line.Complete() || line.Rules != nil {
		return false
	}
	c := scratchCheck{line: line, settings: settings, programs: searchPath(line)}
	for _, folder := range folders {
		if target, err := line.Project.Resolve("/", folder); err == nil {
			c.folders = append(c.folders, target.Path)
		}
	}
	works := slices.ContainsFunc(line.Effects, func(e effect.Effect) bool { return !e.Proved() })
	return works && !slices.ContainsFunc(line.Effects, func(e effect.Effect) bool { return !c.admits(e) }) && !c.setsUpTools()
}

type scratchCheck struct {
	line     *effect.Line
	folders  []string // real
	programs []string // the real folders on PATH
	settings Settings
}

func (c scratchCheck) admits(e effect.Effect) bool {
	switch {
	case e.Received, e.Secret, e.SecretName: // a file that an earlier step copied here could be anything
		return false
	case e.Op == effect.Read && e.Manner == effect.Gathers && !c.isPlainTree(e.Target):
		return false
	case e.Proved():
		return true
	case e.Finding.Code != "" && e.Finding.Code != reason.OutsideProject:
		return false
	case e.Op == effect.Read:
		return c.holds(e.Target)
	}
	return e.Changes() && c.mayChange(e)
}

func (c scratchCheck) holds(path string) bool {
	return slices.ContainsFunc(c.folders, func(folder string) bool { return world.Within(folder, path) })
}

func (c scratchCheck) mayChange(e effect.Effect) bool {
	entry, err := c.line.Project.Route(e.Step.Dir, e.Word.Text, true)
	throughLink := err != nil || entry.Path != e.Target && !slices.Contains(c.folders, e.Target)
	if throughLink || climbsBack(e.Word.Text) || slices.ContainsFunc(named(e), c.isProtected) || !c.holds(e.Target) {
		return false
	}
	holdsProtected := c.settings.below(e.Target) || world.Within(e.Target, c.line.Project.Root()) ||
		slices.ContainsFunc(c.programs, func(dir string) bool { return world.Within(e.Target, dir) })
	switch e.Manner {
	case effect.Replaces, effect.Appends, effect.Edits, effect.Substitutes, effect.MakesFolder:
		return c.line.Project.IsPlain(e.Target)
	case effect.Touches:
		return c.line.Project.IsPlain(e.Target) && e.Step.Model == program.Touch
	case effect.Copies, effect.Moves:
		return !holdsProtected && c.holds(e.Source) && c.isPlainTree(e.Source) && c.isPlainTree(e.Target)
	}
	return e.Op == effect.Delete && !holdsProtected && !slices.Contains(c.folders, e.Target) && (e.Manner == effect.Unlinks || c.holdsNothingProtected(e.Target))
}

// isProtected reports whether a path lies among settings, a repository's own files or the programs on PATH.
func (c scratchCheck) isProtected(path string) bool {
	return c.settings.has(path) || strings.Contains(strings.ToLower(path)+"/", "/.git/") ||
		slices.ContainsFunc(c.programs, func(dir string) bool { return world.Within(dir, path) })
}

// searchPath returns the real folders on PATH, for each folder in which the line works.
func searchPath(line *effect.Line) []string {
	var folders []string
	searched := map[string]bool{}
	for _, step := range line.Steps[1:] {
		if searched[step.Dir] {
			continue
		}
		searched[step.Dir] = true
		for _, folder := range world.PathFolders(line.Env) {
			if target, err := line.Project.Resolve(step.Dir, folder); err == nil && !slices.Contains(folders, target.Path) {
				folders = append(folders, target.Path)
			}
		}
	}
	return folders
}

// climbsBack reports whether name has a .. after a folder. That folder may lie
// anywhere: mkdir -p would make it, and an earlier stage could replace it.
func climbsBack(name string) bool {
	return slices.Contains(strings.Split(strings.TrimLeft(name, "./"), "/"), "..")
}

// isPlainTree reports whether a real path is missing, or holds only ordinary files and folders.
func (c scratchCheck) isPlainTree(path string) bool {
	contents := c.line.Contents(path)
	return !contents.Partial && contents.SecretName == "" && !slices.ContainsFunc(contents.Files, func(file string) bool {
		return !c.line.Project.IsPlain(file) || c.isProtected(file)
	})
}

// holdsNothingProtected reports whether a real path is free of secrets, settings and repositories.
func (c scratchCheck) holdsNothingProtected(path string) bool {
	contents := c.line.Contents(path)
	return !contents.Partial && contents.SecretName == "" && !slices.ContainsFunc(contents.Files, c.isProtected)
}

// setsUpTools reports whether the line changes a file in a tree from which another of its
// programs takes settings. Git's configuration can include a file of any name.
func (c scratchCheck) setsUpTools() bool {
	changes := slices.DeleteFunc(slices.Clone(c.line.Effects), func(e effect.Effect) bool { return !e.Changes() })
	inProject := slices.ContainsFunc(changes, func(e effect.Effect) bool { return !e.Outside })
	return len(changes) > 0 && slices.ContainsFunc(c.line.Effects, func(e effect.Effect) bool {
		return e.Step.Does.Has(program.ReadsSettings) && (inProject || !c.line.Project.InRoot(e.Target))
	})
}
