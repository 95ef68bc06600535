package effect

import (
	"context"
	"errors"
	"slices"

	"github.com/rocheck/rocheck/internal/gitprobe"
)

// GitFacts is what the model of git has found out about an effect.
type GitFacts uint16

// The facts. A change to a file of the work tree has Kept or Discards where the
// model could tell. With neither, [Line.Unsaved] has the answer, as for any program.
const (
	Kept     GitFacts = 1 << iota // whatever the file held, git can restore it or refuses to go on
	Discards                      // the file holds work that git cannot restore afterwards
	Ignored                       // and git ignores it

	// These are on the write to git's own folder.

	Everyday   // it is local work that adds to the repository, or moves about in it; the facts below may still hold
	Strands    // commits, staged contents or a stash lose the last thing that holds them
	Rewinds    // a branch moves to a commit that does not follow from its last
	Amends     // the last commit is replaced
	SkipsHooks // with --no-verify; also on a push
	Forced     // git's own refusal is overridden; also on a push, though not by --force-with-lease

	DeletesRemote // on a push: it deletes references there

	// These are on a run.

	OnTheWay // a hook, a filter or the signing program
	Editor
)

// Has reports whether f holds any of the facts.
func (f GitFacts) Has(facts GitFacts) bool { return f&facts != 0 }

// Note adds facts to the effects that record gives the step, reads and doubts aside.
func (s *Step) Note(facts GitFacts, record func()) {
	from := len(s.line.Effects)
	record()
	for i := from; i < len(s.line.Effects); i++ {
		if e := &s.line.Effects[i]; e.Op != Read && e.Op != Unknown {
			e.Git |= facts
		}
	}
}

// MayRepeat reports whether the step is in a loop or a pipeline, or beside a background job.
func (s *Step) MayRepeat() bool { return s.line.repeats }

// RelyOnOrder says that the step took the later steps to run after it, where their changes matter.
func (s *Step) RelyOnOrder(matters func(Effect) bool) {
	s.later(func() {
		if s.line.anyChange(s, func(change Effect) bool { return change.Step.index > s.index && matters(change) }) {
			s.Doubt(s.Span(), "another command of the line may change the repository or its files first")
		}
	})
}

// Git is the way to git for a finished line.
type Git struct {
	Answers *gitprobe.Cache // those of the walk too
	Find    func() string   // the trusted executable, or ""
}

// A saving is a file whose contents a step gives to git.
type saving struct {
	step      int
	committed bool
	file      string
}

// Save says that the step puts a file's contents into the index or a stash, or else commits them.
func (s *Step) Save(file string, committed bool) {
	s.line.saved = append(s.line.saved, saving{s.index, committed, file})
}

// Unsaved asks git what it could not restore of the target of a write or a
// deletion. What an earlier step stages, stashes or commits counts as saved.
func (l *Line) Unsaved(e Effect) gitprobe.Unsaved {
	if e.Target == "" || l.Git.Answers == nil {
		return gitprobe.Unsaved{Unsure: errors.New("the target is not known")}
	}
	ctx, cancel := context.WithDeadline(context.Background(), l.Deadline)
	defer cancel()
	u := l.Git.Answers.Unsaved(ctx, l.Git.Find(), e.Target)
	committed := map[string]bool{} // has a key for each saved file
	for _, saved := range l.saved {
		if saved.step < e.Step.index {
			committed[saved.file] = committed[saved.file] || saved.committed
		}
	}
	u.Differing = slices.DeleteFunc(u.Differing, func(file string) bool { return committed[file] })
	u.Lost = slices.DeleteFunc(u.Lost, func(file string) bool { _, saved := committed[file]; return saved })
	if e.Received && u.Unsure == nil {
		u.Unsure = errors.New("an earlier command puts files there")
	}
	return u
}
