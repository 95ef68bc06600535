package effect

import (
	"context"
	"errors"
	"slices"

	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/world"
)

// GitFacts is what the model of git has found out about an effect.
type GitFacts uint32

// The facts. A change to a file of the work tree has either Kept or Discards, if the model could tell which. If it has
// neither, [Line.Unsaved] gives the answer, as it does for any other program.
const (
	Kept     GitFacts = 1 << iota // whatever the file held, git can restore it or refuses to go on
	Discards                      // the file holds work that git cannot restore afterwards
	Ignored                       // set together with Discards, if git ignores the file

	// These facts are set on the write to git's own folder.

	Everyday   // local work that adds to the repository or switches within it; the facts below may hold too
	Strands    // commits, staged contents or a stash lose the last thing that holds them
	Rewinds    // a branch moves to a commit that does not descend from its previous one
	Amends     // the last commit is replaced
	SkipsHooks // with --no-verify; also on a push
	Forced     // git's own refusal is overridden; also on a push, though not by --force-with-lease

	DeletesRemote // on a push: it deletes references there

	NamesProgram // on a change of a setting: the setting names a program, or includes further settings

	// These facts are set on an effect that runs a program.

	OnTheWay // a hook, a filter or the signing program
	Editor

	// Uncertain is set on the write to git's own folder, and says that the other facts may be incomplete. Either they
	// assume that an earlier step succeeds, or the repository is in a state in which git may lose or show more.
	Uncertain
)

// Has reports whether f holds any of the facts.
func (f GitFacts) Has(facts GitFacts) bool { return f&facts != 0 }

// Note calls record, and adds facts to the effects that it records, other than reads and unknown effects.
func (s *Step) Note(facts GitFacts, record func()) {
	from := len(s.line.Effects)
	record()
	for i := from; i < len(s.line.Effects); i++ {
		if e := &s.line.Effects[i]; e.Op != Read && e.Op != Unknown {
			e.Git |= facts
		}
	}
}

// NoteRecords adds facts to the step's writes to git's own folder.
func (s *Step) NoteRecords(facts GitFacts) {
	for _, i := range s.line.changes.all {
		if e := &s.line.Effects[i]; e.Step == s && e.Manner == Records {
			e.Git |= facts
		}
	}
}

// MayRepeat reports whether the step is in a loop or a pipeline, or beside a background job.
func (s *Step) MayRepeat() bool { return s.line.repeats }

// RelyOnOrder says that the step's effects assume that later steps run after it. If that order turns out not to hold,
// and a later step makes a change that matters, the step gets a doubt.
func (s *Step) RelyOnOrder(matters func(Effect) bool) {
	s.later(func() {
		if s.anyChange(func(change Effect) bool { return change.Step.index > s.index && matters(change) }, s.line.changes.all) {
			s.Doubt(s.Span(), "another command of the line may change the repository or its files first")
		}
	})
}

// Git lets a finished line query git.
type Git struct {
	Answers *gitprobe.Cache // shared with the walk
	Find    func() string   // the trusted executable, or ""
}

// A Holder is the place in git that has a copy of a file's contents.
type Holder uint8

// The holders.
const (
	Nothing Holder = iota
	IndexOrStash
	Head
)

type saving struct {
	step   int
	file   string
	holder Holder
}

// Save says what holds a file's contents after the step.
func (s *Step) Save(file string, holder Holder) {
	s.line.saved = append(s.line.saved, saving{s.index, file, holder})
}

// Unsaved queries git for what it could not restore after a write or a deletion. What an earlier step stages,
// stashes or commits counts as saved.
func (l *Line) Unsaved(e Effect) gitprobe.Unsaved {
	if e.Target == "" || l.Git.Answers == nil {
		return gitprobe.Unsaved{Unsure: errors.New("the target is not known")}
	}
	ctx, cancel := context.WithDeadline(context.Background(), l.Deadline)
	defer cancel()
	u := l.Git.Answers.Unsaved(ctx, l.Git.Find(), e.Target)
	holders := map[string]Holder{}
	for _, saved := range l.saved {
		if saved.step < e.Step.index && world.Within(e.Target, saved.file) {
			holders[saved.file] = saved.holder
		}
	}
	u.Differing, u.Lost = notHeld(u.Differing, holders, Head), notHeld(u.Lost, holders, IndexOrStash)
	if e.Received && u.Unsure == nil {
		u.Unsure = errors.New("an earlier command puts files there")
	}
	return u
}

// notHeld updates a sorted list of the files that are not saved well enough. holders says where the line's earlier
// steps leave each file, and a file belongs in the list if its holder ranks below enough.
func notHeld(files []string, holders map[string]Holder, enough Holder) []string {
	files = slices.DeleteFunc(files, func(file string) bool { _, known := holders[file]; return known })
	for file, holder := range holders {
		if holder < enough {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return files
}

// HookFolders asks git where the project's hooks lie.
func (l *Line) HookFolders() []string {
	repo, err := l.Repository(l.Project.Root())
	if err != nil || repo.GitDir == "" {
		return nil
	}
	return repo.HookFolders()
}
