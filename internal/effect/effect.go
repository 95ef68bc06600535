// Package effect holds what one walk of a command line found that it would do.
//
// The walk and the models of programs record effects through a [Step]. Whatever
// decides about a line afterwards reads the finished [Line], and never its text.
package effect

import (
	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// An Op is the kind of an effect. The zero value is ignorance.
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
	Uses                       // a key or the like, which the program takes in and neither prints nor passes on as content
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
	Unpacks                                  // anything at or below it may be created or replaced, links too
	Records                                  // it is git's folder, and gets objects, references or an index
	Substitutes                              // Edits, by nothing but replacing text within lines
	TouchesTree                              // Touches, for all below it too
	Privileges                               // it gets another owner or group, or a set-ID or sticky bit
	Adds                                     // it is a folder, and gets files or folders whose names are new and cannot be told
)

// Unlinks is the manner of a deletion that takes a folder only if it is empty. Any other takes all below it.
const Unlinks = Adds + 1

// An Effect is one thing that a line may do.
type Effect struct {
	Op     Op
	Manner Manner
	// Target is the real path of a file, the host or the program. A folder stands
	// for all below it. It is empty where it is not known.
	Target string
	Span   reason.Span   // in the outer command
	Word   allowlist.Arg // that names the target, as the program gets it
	Step   *Step

	// Finding is why a read is not a proved read, or why rocheck cannot tell more.
	// A file that is changed has one if it could not be read either.
	Finding reason.Finding

	Guess   bool   // it comes from an entry that describes its program only roughly, or from a word that was not understood
	Exists  bool   // the target may exist when the step starts
	Folder  bool   // the target may be a folder
	Secret  bool   // it is, holds or reaches a secret
	Outside bool   // it lies outside what may be read or, if it is changed, outside the root
	Source  string // the real path that its contents come from, by this step or an earlier one
	// Received says that an earlier step copies or moves something to it, or into it.
	Received bool
	// SecretName says of a read that is not Secret that it asks for a secret's name all the same:
	// only the name is used, or the file is missing or plainly holds no secret.
	// A change is Secret by the name alone.
	SecretName bool

	// Ambient says that this line is not to blame for it: it comes from the user's own set-up outside
	// the project, or from a setting of git's that the command would not use.
	Ambient bool
	// Averted says that a test for the file, earlier on the line, keeps the step from running.
	Averted bool

	Git GitFacts // what git's model found out about it

	// Harm is the kind of damage that it does to something other than a local file. Its Finding then describes that, and has no code.
	Harm program.Harm

	Message *Message // of a network effect that sends something
}

// A Message is what leaves the machine.
type Message struct {
	To    string   // the destination as a person would name it: a whole URL, or "the git remote"
	Text  string   // as much of the content as stands on the line
	Files []string // as the line names them
}

// Proved reports whether the effect is one that an allow admits.
func (e Effect) Proved() bool {
	return e.Finding.Code == "" && !e.Guess && e.Target != "" && (e.Op == Read || e.Op == Network && e.Step.Matched)
}

// Idle reports whether the effect is on a file that only stands in for the names of an empty list.
// It happens only if an earlier step, which rocheck cannot see into, adds to that list.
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

// Unfollowed reports whether the effect stands for a part of the line that could do anything.
// That is more than an unknown flag or program, of which at least the arguments are known.
func (e Effect) Unfollowed() bool {
	switch e.Finding.Code {
	case reason.ParseError, reason.UnsupportedSyntax, reason.AmbiguousSyntax, reason.TooLong, reason.TooComplex, reason.UnknownShell,
		reason.InternalError, reason.UnsafeRoot, reason.UnknownValue, reason.UnresolvedPath, reason.WalkLimit,
		reason.FlagRuns, reason.ScriptRuns, reason.ScriptWrites, reason.ScriptReads, reason.GitProbeFailed, reason.GitUnnamedBlob:
		return true
	}
	return false
}
