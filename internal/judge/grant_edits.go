package judge

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// This file has the grant edits, and what it shares with git about the files that may change.

// dependencyNames are the folders of downloaded packages, whose test keys and certificates are nobody's secrets.
const dependencyNames = "node_modules bower_components site-packages .venv venv"

// isEdit judges a change that any program but git makes, or a redirection.
func (c *grantCheck) isEdit(e effect.Effect) bool {
	project := c.line.Project
	if e.Finding.Code != "" || e.Outside && !c.isOwnTemporary(e.Target) || c.passesLink(e) || !c.mayChange(e) {
		return false
	}
	if e.Op == effect.Delete {
		return c.mayDelete(e)
	}
	if !project.IsPlain(e.Target) {
		return false
	}
	switch e.Manner {
	case effect.MakesFolder, effect.Appends, effect.Substitutes:
		return true
	case effect.Touches:
		return !c.protected().holds(e.Target)
	case effect.Replaces, effect.Edits:
		return !c.holdsWork(e.Target, e)
	case effect.Copies, effect.Moves:
		return c.mayBring(e) && !c.holdsWork(e.Target, e)
	case effect.Adds:
		return e.Outside && e.Step.Model == program.MakeTemporary
	}
	return false
}

func (c *grantCheck) mayDelete(e effect.Effect) bool {
	switch {
	case slices.Contains(c.temporaryFolders(), e.Target):
		return false
	case e.Manner == effect.Unlinks && isFolder(c.line, e.Target) && !c.isRemadeOnLine(e):
		return !c.protected().holds(e.Target)
	}
	return c.mayTakeAway(e.Target) && (c.line.Moves(e) || !c.holdsWork(e.Target, e))
}

// isRemadeOnLine reports whether another step may put a file where a folder is now.
func (c *grantCheck) isRemadeOnLine(folder effect.Effect) bool {
	return slices.ContainsFunc(c.arrivals(), func(arrival effect.Effect) bool { return world.Within(arrival.Target, folder.Target) })
}

// mayChange reports whether the target is neither a secret nor protected, by its own name or by the one on the line.
func (c *grantCheck) mayChange(e effect.Effect) bool {
	return !e.Secret && !e.SecretName && !slices.ContainsFunc(named(e), c.protected().has)
}

// passesLink reports whether a name leads through a link of the project's, or of a temporary folder's, to its target.
// Links above those, such as /tmp on macOS, are part of the machine.
func (c *grantCheck) passesLink(e effect.Effect) bool {
	route, err := c.line.Project.Route(e.Step.Dir, e.Word.Text, true)
	return err != nil || route.Path != e.Target && e.Manner != effect.Adds || climbsBack(e.Word.Text) ||
		slices.ContainsFunc(route.Links, func(link string) bool { return c.line.Project.InRoot(link) || c.isTemporary(link) })
}

// mayTakeAway reports whether all at or below a real path may be deleted or moved, unsaved work aside.
func (c *grantCheck) mayTakeAway(target string) bool {
	if c.protected().holds(target) {
		return false
	}
	if c.isDependency(target) {
		return true
	}
	contents := c.line.Contents(target)
	return !contents.Partial && !slices.ContainsFunc(contents.Files, func(file string) bool {
		return !c.isDependency(file) && !c.isOrdinary(file, fs.ModeSymlink)
	})
}

func (c *grantCheck) isDependency(file string) bool {
	inside, inRoot := strings.CutPrefix(file, c.line.Project.Root()+"/")
	return inRoot && IsDependency(inside)
}

// IsDependency reports whether a path from the project's root lies among downloaded packages.
func IsDependency(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(folder string) bool { return isNamed(folder, dependencyNames) })
}

// isOrdinary reports whether a file that is there is the user's, no secret and not protected, and is regular or of a further type.
func (c *grantCheck) isOrdinary(file string, further fs.FileMode) bool {
	project := c.line.Project
	route, err := project.Route("/", file, true)
	return err == nil && route.Mode&^(fs.ModePerm|further) == 0 && !project.IsSecretFile(file) && !c.protected().has(file) &&
		(project.InRoot(file) || project.IsOwned(file))
}

// mayBring judges what a copy or a move puts in place, by the name that each file gets.
func (c *grantCheck) mayBring(e effect.Effect) bool {
	project := c.line.Project
	if e.Source == "" { // a stream
		return !e.Folder
	}
	if e.Folder && (c.protected().mayHold(e.Target) || c.isFilledOnLine(e)) {
		return false
	}
	contents := c.line.Contents(e.Source)
	if contents.Partial || slices.ContainsFunc(contents.Files, func(file string) bool {
		route, err := project.Route("/", file, true)
		becomes := e.Target + file[len(e.Source):]
		return err != nil || route.Mode != route.Mode.Perm() || e.Manner == effect.Moves && !project.IsPlain(file) ||
			project.IsSecretFile(becomes) || c.protected().has(becomes)
	}) {
		return false
	}
	return e.Manner == effect.Copies || !c.isDisposable(e.Target) || !c.holdsWork(e.Source, e)
}

// isFilledOnLine reports whether another step writes a file into a folder that is copied or moved, which the disk does not show yet.
func (c *grantCheck) isFilledOnLine(brought effect.Effect) bool {
	return slices.ContainsFunc(c.line.Effects, func(e effect.Effect) bool {
		if e.Op != effect.Write || e.Step == brought.Step || e.Target == "" {
			return false
		}
		if e.Folder && e.Manner != effect.MakesFolder && e.Manner != effect.Records && overlap(e.Target, brought.Source) {
			return true
		}
		becomes := path.Join(brought.Target, strings.TrimPrefix(e.Target, brought.Source))
		return world.Within(brought.Source, e.Target) && (c.line.Project.IsSecretFile(becomes) || c.protected().has(becomes))
	})
}

// gathersNoSecret looks into a folder that a program copies or packs whole.
func (c *grantCheck) gathersNoSecret(e effect.Effect) bool {
	contents := c.line.Contents(e.Target)
	return !contents.Partial && contents.SecretName == "" && !slices.ContainsFunc(contents.Files, c.protected().isInGitFolder)
}

func (c *grantCheck) temporaryFolders() []string {
	if c.temporary == nil {
		c.temporary = temporaryFolders(c.line)
	}
	return c.temporary
}

func (c *grantCheck) isTemporary(file string) bool {
	return isTemporary(c.line, c.temporaryFolders(), file)
}

// isOwnTemporary reports whether the tmp pack opens a real path to edits.
func (c *grantCheck) isOwnTemporary(file string) bool {
	project := c.line.Project
	return c.settings.TmpPack && c.isTemporary(file) && project.Contains(file) && (isFolder(c.line, file) || project.IsOwned(file))
}
