package judge

import (
	"path"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// This file has the grants git and git-hooks.

// isLocalWork reports whether a subcommand has forms that the grant covers. Its effects tell which.
func isLocalWork(model program.Model) bool {
	switch model {
	case program.GitAdd, program.GitCommit, program.GitMove, program.GitRemove, program.GitBranch, program.GitTag, program.GitWorktreeAdd,
		program.GitMerge, program.GitSwitch, program.GitCheckout, program.GitStash, program.GitStashSave, program.GitStashPop,
		program.GitStashApply, program.GitReset, program.GitRestore:
		return true
	}
	return false
}

// isGitWork judges a change that a git command makes.
func (c *grantCheck) isGitWork(e effect.Effect) bool {
	const unusual = effect.Strands | effect.Rewinds | effect.Amends | effect.SkipsHooks | effect.Forced | effect.Uncertain
	switch {
	case e.Manner == effect.Records:
		return e.Git.Has(effect.Everyday) && !e.Git.Has(unusual) && c.isOwnRepository(e.Target)
	case e.Outside, e.Finding.Code != "", !e.Git.Has(effect.Kept):
		return false
	case e.Manner == effect.MakesFolder, e.Manner == effect.Unlinks: // the files in it have effects of their own
		return !c.protected().isInGitFolder(e.Target)
	case !c.mayChange(e):
		return false
	}
	switch e.Manner {
	case effect.Replaces:
		return true
	case effect.Links:
		return !c.protected().mayHold(e.Target)
	case effect.Unpacks:
		return e.Step.Model == program.GitWorktreeAdd && !c.protected().mayHold(e.Target)
	case effect.Moves:
		return c.mayBring(e)
	}
	return e.Op == effect.Delete && c.gitMayDelete(e)
}

// gitMayDelete does not take git's word where git does not look: in a folder, and at files that are marked as unchanged.
func (c *grantCheck) gitMayDelete(e effect.Effect) bool {
	switch {
	case c.line.Moves(e):
		return c.mayTakeAway(e.Target)
	case e.Step.Model == program.GitRemove:
		return c.mayTakeAway(e.Target) && !c.holdsWork(e.Target, e)
	case e.Folder && isFolder(c.line, e.Target):
		return c.mayTakeAway(e.Target) && c.deletesEachFile(e)
	}
	return true
}

// deletesEachFile reports whether every file in a folder is one that the step deletes by name, and so has been judged.
func (c *grantCheck) deletesEachFile(folder effect.Effect) bool {
	deleted := map[string]bool{}
	for _, e := range c.line.Effects {
		if e.Step == folder.Step && e.Op == effect.Delete {
			deleted[e.Target] = true
		}
	}
	for _, file := range c.line.Contents(folder.Target).Files {
		if !deleted[file] {
			return false
		}
	}
	return true
}

// isOwnRepository reports whether git's folder lies in the project, or is that of which the project is a linked work tree.
func (c *grantCheck) isOwnRepository(gitFolder string) bool {
	project := c.line.Project
	if project.InRoot(gitFolder) {
		return true
	}
	repo, err := c.line.Repository(project.Root())
	return err == nil && repo.Top == project.Root() && path.IsAbs(repo.CommonDir) && world.Within(repo.CommonDir, gitFolder)
}
