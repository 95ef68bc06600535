package judge

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// This file judges the deletions whose target is not known until the line runs.

// assessUnresolved judges a change whose target is not known, by the folder that it is known to lie in.
func (l *loss) assessUnresolved(e effect.Effect) {
	if isGitWrite(e.Step) {
		l.assessUnresolvedGit(e)
		return
	}
	if e.Op != effect.Delete || !e.Word.Unknown && e.Word.Text == "" || e.Step.Model == program.RemoveFolder || l.line.Moves(e) || l.isFresh(e) {
		return
	}
	if folder, _ := path.Split(l.line.Prefix(e)); l.isExpendable(e, folder) || l.isLikelyExpendable(e) {
		return
	}
	l.decide(reason.LosesWork.At(e.Span, "what %s would delete is not known until the command runs", actor(e.Step)).
		WithHint("To have it checked, spell out the path"))
}

// isExpendable reports whether a deletion loses nothing if it takes all at or below a name.
func (l *loss) isExpendable(e effect.Effect, name string) bool {
	target, err := l.line.Project.Resolve(e.Step.Dir, name)
	switch {
	case err != nil, name == "":
		return false
	case l.isDisposable(target.Path + "/x"):
		return true
	case holdsProjectOrHome(l.line, target.Path):
		return false
	}
	e.Target = target.Path
	found := l.workAt(destruction{Effect: e, swept: true}, target.Path, len(l.line.Effects), 0)
	return len(found.files) == 0 && !found.more
}

// isLikelyExpendable judges a word such as ${OUT:-dist} by its likely value, unless the line may set a variable unseen.
func (l *loss) isLikelyExpendable(e effect.Effect) bool {
	names := e.Step.Likely(e.Word)
	maySet := func(other effect.Effect) bool {
		step, code := other.Step, other.Finding.Code
		assigns := step.Model == program.Printf && code == reason.UnsafeAssignment
		return assigns || step.Model == program.Shell || step.Does.Has(program.Interprets) || code == reason.UnsupportedSyntax || code == reason.AmbiguousSyntax
	}
	if names == nil || len(e.Step.Settings) > 0 || slices.ContainsFunc(l.line.Effects, maySet) {
		return false
	}
	return !slices.ContainsFunc(names, func(name string) bool {
		if glob := strings.IndexAny(name, "*?["); glob >= 0 {
			if slices.Contains(strings.Split(name[glob:], "/"), "..") {
				return true
			}
			name, _ = path.Split(name[:glob])
		}
		return !l.isExpendable(e, name)
	})
}

// isFresh reports whether a word holds the name of a temporary file that the line makes.
func (l *loss) isFresh(e effect.Effect) bool {
	return slices.ContainsFunc(l.line.Steps, func(step *effect.Step) bool {
		return step.Model == program.MakeTemporary && e.Step.Takes(step.Stdout, e.Word.Span)
	})
}

// assessUnresolvedGit judges a git command of which the repository could not be asked, by all that it might take.
func (l *loss) assessUnresolvedGit(e effect.Effect) {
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
