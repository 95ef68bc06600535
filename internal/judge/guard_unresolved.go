package judge

import (
	"path"
	"slices"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// This file judges the deletions whose target is not known until the line runs.

// weighUnresolved judges a change whose target is not known, by the folder that it is known to lie in.
func (l *loss) weighUnresolved(e effect.Effect) {
	if isGitWrite(e.Step) {
		l.weighUnresolvedGit(e)
		return
	}
	if e.Op != effect.Delete || !e.Word.Unknown && e.Word.Text == "" || e.Step.Model == program.RemoveFolder || l.line.Moves(e) || l.isFresh(e) {
		return
	}
	if folder, known := l.enclosingFolder(e); known {
		if found := l.ownWork(folder); l.isDisposable(folder+"/x") || len(found.files) == 0 && !found.more {
			return
		}
	}
	l.decide(reason.LosesWork.At(e.Span, "what %s would delete is not known until the command runs", actor(e.Step)).
		WithHint("To have it checked, spell out the path"))
}

// enclosingFolder returns the real folder that the known start of a word names.
func (l *loss) enclosingFolder(e effect.Effect) (string, bool) {
	folder, _ := path.Split(l.line.Prefix(e))
	target, err := l.line.Project.Resolve(e.Step.Dir, folder)
	return target.Path, err == nil && folder != "" && (!holdsProjectOrHome(l.line, target.Path) || l.isDisposable(target.Path+"/x"))
}

// isFresh reports whether a word holds the name of a temporary file that the line makes.
func (l *loss) isFresh(e effect.Effect) bool {
	return slices.ContainsFunc(l.line.Steps, func(step *effect.Step) bool {
		return step.Model == program.MakeTemporary && e.Step.Takes(step.Stdout, e.Word.Span)
	})
}

// weighUnresolvedGit judges a git command of which the repository could not be asked, by all that it might take.
func (l *loss) weighUnresolvedGit(e effect.Effect) {
	forced := e.Git.Has(effect.Forced)
	switch e.Step.Model {
	case program.GitRestore, program.GitCheckout, program.GitClean:
		forced = forced || e.Op == effect.Delete && e.Step.Does.Has(program.Deletes)
	case program.GitReset, program.GitSwitch, program.GitRemove:
	case program.GitBranch, program.GitWorktreeRemove, program.GitStashDrop, program.GitStashClear:
		if forced || e.Step.Model == program.GitStashDrop || e.Step.Model == program.GitStashClear {
			l.decide(reason.LosesWork.At(e.Span, "what %s would drop is not known until the command runs", e.Step.Name).
				WithHint("To have it checked, spell out the name"))
		}
		return
	default:
		return
	}
	top := world.FindRootOn(l.line.Project.System(), e.Step.Dir)
	if !forced || l.isDisposable(top) || !exists(l.line, e.Step.Dir) || !exists(l.line, top+"/.git") {
		return
	}
	u := l.line.Unsaved(effect.Effect{Target: top, Step: e.Step})
	if files := slices.DeleteFunc(u.Lost, l.search.isRemade); len(files) > 0 {
		l.decide(reason.LosesWork.At(e.Span, "%s may discard %s", e.Step.Name, l.unsavedFiles(files)).WithHint("To keep them: git stash -u"))
	} else if !u.Answered {
		l.decide(reason.LosesWork.At(e.Span, "rocheck cannot tell whether %s would discard work: %v", e.Step.Name, u.Unsure))
	}
}
