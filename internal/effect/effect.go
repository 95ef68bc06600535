// Package effect holds the effects of a command line, as one walk over that line found them.
//
// The walk and the models of programs record effects through a [Step]. Any later decision about the line is based on
// the finished [Line], and never on its text.
package effect

import (
	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// An Op is the kind of an effect. The zero value means that the kind is not known.
type Op uint8

// The kinds of effect.
const (
	Unknown Op = iota
	Read
	Write
	Delete
	Run // code that rocheck cannot see
	Network
)

// String returns the name that reports use.
func (op Op) String() string {
	return [...]string{Unknown: "unknown", Read: "read", Write: "write", Delete: "delete", Run: "run", Network: "network"}[op]
}

// A Manner is the way in which a file is read or written.
type Manner uint8

// The manners of a read.
const (
	Opens    Manner = iota + 1 // the contents of one file
	Lists                      // only names and attributes
	Searches                   // some files of a folder, which the reader's model has judged
	Gathers                    // every file at or below it
	Uses                       // a file such as a key, which the program uses but neither prints nor passes on
	Mentions                   // it is an argument of a program that may do anything with it
)

// The manners of a write.
const (
	Replaces    Manner = iota + Mentions + 1 // it is created, or its contents are lost
	Appends                                  // it is created, or added to
	Edits                                    // its contents are changed in place
	Touches                                  // its mode, owner or times are changed; it may be created empty
	MakesFolder                              // it is created as a folder
	Links                                    // it becomes a link, symbolic or hard, to Source
	Copies                                   // it gets the contents of Source, and all below that
	Moves                                    // the same, and Source is deleted
	Unpacks                                  // anything at or below it may be created or replaced, including links
	Records                                  // it is git's folder, and gets objects, references or an index
	Substitutes                              // like Edits, but only by replacing text within lines
	TouchesTree                              // like Touches, for everything below it too
	Privileges                               // it gets another owner or group, or a set-ID or sticky bit
	Adds                                     // it is a folder that gets new files or folders, whose names are not known
)

// Unlinks is the manner of a deletion that removes a folder only if it is empty. Any other deletion
// removes everything below its target.
const Unlinks = Adds + 1

// An Effect is one thing that a line may do.
type Effect struct {
	Op     Op
	Manner Manner
	// Target is the real path of a file, the host or the program. A folder stands
	// for all below it. It is empty where it is not known.
	Target string
	Span   reason.Span   // its place in the outer command
	Word   allowlist.Arg // the word that names the target, as the program gets it
	Step   *Step

	// Finding says why a read is not a proved read, or why rocheck cannot tell more. A write or a deletion has one if
	// reading the same file would not pass either.
	Finding reason.Finding

	Guess   bool   // it comes from an entry that describes its program only roughly, or from a word that was not understood
	Exists  bool   // the target may exist when the step starts
	Folder  bool   // the target may be a folder
	Secret  bool   // it is, holds or reaches a secret
	Outside bool   // it lies outside what may be read or, if it is changed, outside the root
	Source  string // the real path that its contents come from, by this step or an earlier one
	// Received says that an earlier step copies or moves something to the target, or into it.
	Received bool
	// SecretName marks a read that asks only because the file has a secret's name. Secret is then false, since
	// the command uses only the name, or the file is missing or plainly holds no secret. For a write or a
	// deletion, the name alone makes Secret true.
	SecretName bool

	// Ambient says that the line is not to blame for the effect. It comes from the user's own set-up outside the
	// project, or from a git setting that the command would not use.
	Ambient bool
	// Prevented says that a test for the file, earlier on the line, keeps the step from running.
	Prevented bool

	Git GitFacts // what git's model found out about it

	// Harm is the kind of damage that the effect does to something other than a local file. Finding then
	// describes that damage, and has no code.
	Harm program.Harm

	Message *Message // of a network effect that sends something
}

// A Message is what leaves the machine.
type Message struct {
	To    string   // the destination as a person would name it: a whole URL, or "the git remote"
	Text  string   // as much of the content as stands on the line
	Files []string // as the line names them
}

// Proved reports whether the effect is compatible with the verdict allow.
func (e Effect) Proved() bool {
	return e.Finding.Code == "" && !e.Guess && e.Target != "" && (e.Op == Read || e.Op == Network && e.Step.Matched)
}

// Idle reports whether the effect is on the placeholder that stands in for an empty list of names. Such an effect can
// really happen only if an earlier step, which rocheck cannot see into, adds a name to the list.
func (e Effect) Idle() bool {
	return e.Step.Idle && (e.Op == Read || e.Changes()) && e.Target != "" && e.Finding.Code == ""
}

// Changes reports whether the effect writes or deletes.
func (e Effect) Changes() bool {
	return e.Op == Write || e.Op == Delete
}

// brings reports whether the effect puts something in place whose kind and contents come from elsewhere.
func (e Effect) brings() bool {
	return e.Manner == Links || e.Manner == Copies || e.Manner == Moves || e.Manner == Unpacks
}

// bringsTree reports whether anything may lie below what the effect puts in place.
func (e Effect) bringsTree() bool {
	return e.brings() && (e.Folder || e.Manner == Links || e.Manner == Unpacks)
}

// Unfollowed reports whether the effect stands for a part of the line that could do anything. An unknown flag or
// program does not count, since at least its arguments are known.
func (e Effect) Unfollowed() bool {
	switch e.Finding.Code {
	case reason.ParseError, reason.UnsupportedSyntax, reason.AmbiguousSyntax, reason.TooLong, reason.TooComplex, reason.UnknownShell,
		reason.InternalError, reason.UnsafeRoot, reason.UnknownValue, reason.UnresolvedPath, reason.WalkLimit,
		reason.FlagRuns, reason.ScriptRuns, reason.ScriptWrites, reason.ScriptReads, reason.GitProbeFailed, reason.GitUnnamedBlob:
		return true
	}
	return false
}
