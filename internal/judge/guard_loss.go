package judge

import (
	"slices"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// This file has the class irreversible, for the files of this machine.

// manyChanges is the number of a step's changes from which one question to git is quicker than one for each.
const manyChanges = 4

// lostWork returns a finding for each step that would lose something for good.
func lostWork(g *guarded) []reason.Finding {
	var found []reason.Finding
	var steps []*effect.Step
	changes := map[*effect.Step][]int{}
	for i, e := range g.line.Effects {
		if e.Changes() && !e.Idle() && e.Harm == program.Harmless && !g.isPrevented(e) {
			if changes[e.Step] == nil {
				steps = append(steps, e.Step)
			}
			changes[e.Step] = append(changes[e.Step], i)
		}
	}
	for _, step := range steps {
		if g.missesNewFolder(step) {
			continue
		}
		l := loss{guarded: g, step: step, search: newWorkSearch(step, len(changes[step]) >= manyChanges)}
		for _, i := range changes[step] {
			l.assess(i)
		}
		found = append(found, l.findings()...)
	}
	return found
}

// missesNewFolder reports whether a step is where it is only if cd fails to enter a folder that the line has just made.
func (g *guarded) missesNewFolder(step *effect.Step) bool {
	isNew := func(dir string) bool {
		return dir != step.Dir && !exists(g.line, dir) && slices.ContainsFunc(g.line.Effects, func(e effect.Effect) bool {
			return e.Op == effect.Write && (e.Manner == effect.MakesFolder || e.Manner == effect.Unpacks || e.Folder) && e.Target == dir
		})
	}
	return step.Kind == effect.Program && exists(g.line, step.Dir) && slices.ContainsFunc(g.line.Steps, func(twin *effect.Step) bool {
		return twin.Kind == step.Kind && twin.Argv[0].Span == step.Argv[0].Span && twin.OuterSpan().Start == step.OuterSpan().Start && isNew(twin.Dir)
	})
}

// A loss collects what one step would lose.
type loss struct {
	*guarded
	step   *effect.Step
	search *workSearch

	work    work
	first   effect.Effect    // that loses some of it
	decided []reason.Finding // about anything but a list of files
}

// A destruction is the deleting or replacing of what lies at a path.
type destruction struct {
	effect.Effect
	index int  // among the line's effects
	swept bool // its files are not named one by one
}

func (l *loss) assess(index int) {
	e := l.line.Effects[index]
	if e.Target == "" && e.Word.Text != "" && !e.Word.Unknown { // an earlier step may change the way, but the disk is the best guess
		route, _ := l.line.Project.Route(e.Step.Dir, e.Word.Text, e.Op == effect.Delete)
		e.Target = route.Path
	}
	switch {
	case e.Git.Has(effect.Strands) && !l.isDisposable(e.Target):
		l.decide(strands(e))
	case e.Git.Has(effect.Kept), e.Step.Does.Has(program.Trashes):
	case e.Target == "" && e.Step.Model == program.Patch:
		l.add(destruction{Effect: e}, l.unpatched())
	case e.Target == "":
		l.assessUnresolved(e)
	case e.Manner == effect.Unpacks && e.Step.Model == program.Tar && !l.isDisposable(e.Target):
		l.add(destruction{Effect: e}, l.unpackedOver(e))
	case !destroys(e) && (e.Step.Kind != effect.Tool || !e.Secret), l.isDisposable(e.Target), isDevice(e.Target):
	case holdsProjectOrHome(l.line, e.Target) && e.Op == effect.Delete && !l.isFound(e):
		l.decide(l.wholeFolder(e))
	default:
		d := destruction{Effect: e, index: index, swept: l.isSwept(e)}
		l.add(d, l.lostBy(d))
	}
}

// isFound reports whether a folder is deleted only once a search has emptied it, file by file.
func (l *loss) isFound(e effect.Effect) bool {
	return e.Step.Model == program.Find && !isFolder(l.line, e.Target+"/.git") && l.line.Project.InRoot(e.Target)
}

// destroys reports whether a change may do away with the contents of its target.
func destroys(e effect.Effect) bool {
	switch e.Manner {
	case effect.Replaces, effect.Copies, effect.Moves, effect.Links:
		return true
	case effect.Unlinks:
		return false
	}
	return e.Op == effect.Delete
}

// isSwept reports whether a folder, a glob, a search, an archive or git picks the files of a change.
func (l *loss) isSwept(e effect.Effect) bool {
	if e.Op == effect.Delete {
		return isFolder(l.line, e.Target) || e.Folder || l.line.Listed(e) || e.Step.Model == program.Rsync || e.Git != 0
	}
	fromFolder := func(read effect.Effect) bool {
		return read.Step == e.Step && read.Op == effect.Read && read.Folder && e.Source != "" && world.Within(read.Target, e.Source)
	}
	// To write what has been read from the same file is to edit it.
	edits := func(read effect.Effect) bool { return read.Manner == effect.Opens && read.Target == e.Target }
	restores := func(step *effect.Step) bool {
		return step.Model == program.Git && e.Step.Kind == effect.Output && writesTo(step.Stdout, e) && mentions(step, e.Word.Text)
	}
	return e.Git != 0 || e.Step.Model == program.GitMove || e.Step.Model == program.Tar && !l.hasFlag(program.Packs) || e.Step.Model == program.Unzip ||
		l.line.Listed(e) && !slices.ContainsFunc(l.line.Effects, edits) ||
		slices.ContainsFunc(l.reads(e.Step), fromFolder) || slices.ContainsFunc(l.line.Steps, restores)
}

// lostBy returns the work that a destruction takes.
func (l *loss) lostBy(d destruction) work {
	if d.Git.Has(effect.Discards) && !isFolder(l.line, d.Target) && !l.isEditedEarlier(d) {
		return l.discarded(d)
	}
	if d.Op == effect.Write && (l.changesNothing(d.Effect) || l.isRewritten(d.Effect)) {
		return work{}
	}
	l.search.strict = d.Git.Has(effect.Discards) && !isFolder(l.line, d.Target)
	found := l.workAt(d, d.Target, d.index, 0)
	if d.Op == effect.Write && isFolder(l.line, d.Target) { // a copy into a folder replaces only the names that are also in the source
		found.files = slices.DeleteFunc(found.files, func(file string) bool {
			return d.Manner != effect.Copies || !world.Within(d.Target, file) || !exists(l.line, d.Source+file[len(d.Target):])
		})
	}
	return found
}

// discarded takes the word of git's model for one file.
func (l *loss) discarded(d destruction) work {
	ignored := func(file string) bool { return d.Git.Has(effect.Ignored) && file == d.Target }
	if l.search.isRemade(d.Target) || isBuildOutput(l.line, d.Target, ignored) || l.isCopied(d, d.Target, d.index) {
		return work{}
	}
	return work{files: []string{d.Target}}
}

// isEditedEarlier reports whether what git discards may be no more than the line's own edit.
func (l *loss) isEditedEarlier(d destruction) bool {
	return slices.ContainsFunc(l.line.Effects[:d.index], func(e effect.Effect) bool {
		return e.Changes() && e.Target == d.Target && e.Git == 0
	})
}

// maxMoves bounds how many moves a file is followed back through.
const maxMoves = 8

// workAt returns the work that lies at a path before an effect: what is there now, and what earlier steps move there.
func (l *loss) workAt(d destruction, target string, before, depth int) work {
	var found work
	if d.swept || l.isPrecious(d.Effect, target) {
		found = l.ownWork(target)
		found.files = slices.DeleteFunc(found.files, func(file string) bool { return l.isCopied(d, file, before) })
	}
	for _, i := range l.moves() {
		source := ""
		switch move := l.line.Effects[i]; {
		case i >= before || depth >= maxMoves || move.Step == d.Step || l.isCopied(d, move.Target, before):
		case world.Within(target, move.Target):
			source = move.Source
		case world.Within(move.Target, target):
			source = move.Source + target[len(move.Target):]
		}
		if source != "" && !l.isDisposable(source) {
			found.merge(l.workAt(d, source, i, depth+1))
		}
	}
	return found
}

func (l *loss) ownWork(target string) work {
	if part, inside := partOfRepository(target); !inside {
		return l.search.below(target)
	} else if isNamed(part, historyParts) && !isLockFile(target) && exists(l.line, target) {
		return work{files: []string{target}}
	}
	return work{}
}

func (w *work) merge(other work) {
	w.files, w.more = append(w.files, other.files...), w.more || other.more
	if w.unsure == nil && len(other.files) > 0 {
		w.unsure = other.unsure
	}
}

func (l *loss) add(d destruction, found work) {
	if found.more && len(found.files) == 0 {
		l.decide(reason.LosesWork.At(d.Span, "%s would %s %s, which holds too many files to check whether git can restore them", actor(d.Step), verb(d.Effect), l.shown(d.Target)))
	}
	if len(l.work.files) == 0 {
		l.first = d.Effect
	}
	l.work.merge(found)
}

func (l *loss) decide(finding reason.Finding) {
	if l.decided == nil {
		l.decided = append(l.decided, finding)
	}
}
