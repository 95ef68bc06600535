package judge

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// maxShown keeps a list of files short enough for a prompt.
const maxShown = 3

// actor names a step as the subject of a sentence.
func actor(step *effect.Step) string {
	switch {
	case step.Kind == effect.Tool:
		return "the tool"
	case step.Kind == effect.Output:
		return "the redirection"
	case step.Model == program.GitReset && step.Does.Has(program.Deletes):
		return step.Name + " --hard"
	}
	return cmp.Or(step.Name, "the command")
}

func verb(e effect.Effect) string {
	switch {
	case isGitWrite(e.Step) && e.Step.Model != program.GitClean && e.Step.Model != program.GitWorktreeRemove:
		return "discard changes to"
	case e.Op == effect.Delete:
		return "delete"
	case e.Manner == effect.Edits:
		return "change"
	}
	return "replace"
}

// shown returns a real path from the project's root, or else from the home folder.
func (g *guarded) shown(file string) string {
	if rest, inside := strings.CutPrefix(file, g.line.Project.Root()+"/"); inside {
		return rest
	}
	if rest, inside := strings.CutPrefix(file, g.home+"/"); inside && g.home != "" {
		return "~/" + rest
	}
	return file
}

// unsavedFiles completes "it would delete ...".
func (g *guarded) unsavedFiles(files []string) string {
	if len(files) == 1 {
		return "1 file that is saved nowhere else: " + g.shown(files[0])
	}
	return fmt.Sprintf("%d files that are saved nowhere else: %s", len(files), g.someOf(files))
}

// someOf lists the first few files, and counts the rest.
func (g *guarded) someOf(files []string) string {
	var names []string
	for _, file := range files[:min(len(files), maxShown)] {
		names = append(names, g.shown(file))
	}
	if len(files) > maxShown {
		names[maxShown-1] += fmt.Sprintf(" and %d more", len(files)-maxShown)
	}
	return strings.Join(names, ", ")
}

func (l *loss) findings() []reason.Finding {
	slices.Sort(l.work.files)
	files := slices.Compact(l.work.files)
	if l.decided != nil || len(files) == 0 {
		return l.decided
	}
	e, subject := l.first, actor(l.step)
	at := cmp.Or(l.step.OuterSpan(), e.Span)
	isHistory := func(file string) bool { _, inside := partOfRepository(file); return inside }
	if i := slices.IndexFunc(files, isHistory); i >= 0 {
		repository, _, _ := strings.Cut(files[i]+"/", "/.git/")
		return []reason.Finding{reason.LosesWork.At(at, "%s would %s the history in %s", subject, verb(e), l.shown(repository+"/.git")).
			WithHint("To keep it, move it aside with mv")}
	}
	finding := reason.LosesWork.At(at, "%s would %s %s", subject, verb(e), l.unsavedFiles(files))
	if l.work.more {
		finding = reason.LosesWork.At(at, "%s would %s at least %s", subject, verb(e), l.unsavedFiles(files))
	}
	if l.work.unsure != nil {
		finding = reason.LosesWork.At(at, "%s would %s %s, and rocheck cannot tell whether git can restore it: %v", subject, verb(e), l.shown(e.Target), l.work.unsure)
	}
	return []reason.Finding{finding.WithHint(l.safer(files))}
}

// safer says how to keep the files.
func (l *loss) safer(files []string) string {
	keep := "To keep them"
	if len(files) == 1 {
		keep = "To keep it"
	}
	stashable := !slices.ContainsFunc(files, func(file string) bool {
		return !l.line.Project.InRoot(file) || l.line.Project.IsSecretFile(file) || !l.first.Git.Has(effect.Discards) && !l.search.differs(file)
	})
	switch {
	case l.step.Kind == effect.Tool:
		return ""
	case l.step.Kind == effect.Output && l.first.Secret:
		return "To add to it, write >> in place of >"
	case !stashable || l.first.Git.Has(effect.Ignored) || l.step.Model == program.GitWorktreeRemove:
		if name := l.shown(files[0]); len(files) == 1 && files[0] == l.first.Target && !l.isSwept(l.first) && !strings.HasPrefix(name, "~") && l.line.Project.InRoot(files[0]) {
			return keep + ": cp " + shell.Join(name) + " " + shell.Join(name+".bak")
		}
		return keep + ", make a copy first"
	case isGitWrite(l.step) && l.step.Model != program.GitClean:
		return keep + ": git stash"
	}
	return keep + ": git stash -u"
}

// differs reports whether git has listed a file as one that a stash would take.
func (s *workSearch) differs(file string) bool {
	for _, u := range s.answers {
		if _, found := slices.BinarySearch(u.Differing, file); found {
			return true
		}
	}
	return false
}

func (l *loss) wholeFolder(e effect.Effect) reason.Finding {
	what := "the whole project"
	switch {
	case e.Target == l.home:
		what = "your home folder"
	case l.line.Project.HoldsHome(e.Target):
		what = e.Target + ", which holds your home folder"
	case !world.Within(l.line.Project.Root(), e.Target):
		what = path.Clean(l.shown(e.Target)) + ", which holds the whole project"
	}
	return reason.LosesWork.At(e.Span, "%s would delete %s", actor(e.Step), what)
}

// strands words the loss of what only git's own folder holds.
func strands(e effect.Effect) reason.Finding {
	what, safer := "commits that no other branch or tag holds", "To keep them, give them a branch or a tag first"
	subject := e.Step.Name
	switch e.Step.Model {
	case program.GitBranch, program.GitTag, program.GitUpdateRef:
		subject = commandOf(e.Step)
	case program.GitStashDrop, program.GitStashClear:
		what, safer = "stashed changes that are saved nowhere else", "To keep them: git stash branch NAME"
	case program.GitReset, program.GitRestore, program.GitRemove:
		what, safer = "staged contents that are saved nowhere else", "To keep them: git stash"
	case program.GitExpires, program.GitRecords:
		what, safer = "the commits that no branch or tag holds any more", "To see them first: git reflog"
	case program.GitRewrites:
		what, safer = "the present history, and write a new one", "To keep it, work in a fresh clone"
	}
	return reason.LosesWork.At(e.Step.OuterSpan(), "%s would drop %s", subject, what).WithHint(safer)
}

// commandOf returns the first words of a step, which name what it works on.
func commandOf(step *effect.Step) string {
	const most = 6
	var words []string
	for _, word := range step.Argv[:min(len(step.Argv), most)] {
		words = append(words, word.Text)
	}
	if len(step.Argv) > most {
		words = append(words, "...")
	}
	return strings.Join(words, " ")
}
