// Package program is the vocabulary in which an entry of the catalogue says what
// its program does. It is apart from package allowlist so that it can grow freely.
package program

import (
	"cmp"

	"github.com/rocheck/rocheck/reason"
)

// A Behavior is what a program does beyond what the kinds of its arguments say.
// The zero value is that of a policy's entry, of which no more is known.
type Behavior struct {
	Model Model
	Does  Trait
	// Widest is what it may do besides, given a flag that the entry lacks.
	Widest Trait

	Inspect Inspection

	Input  Input
	Output Output
	// OutputWith lists the flags that leave Output true, separated by spaces.
	OutputWith string
	// KeepsLinksWith lists likewise the flags under which it looks at a link that it is given, and not at the target.
	KeepsLinksWith string

	// Forms are the ways of calling it that do harm, or that start another command.
	Forms []Form
	// Misuses are the arguments, as shell source, of harmful calls that no form or flag spells out.
	// One that starts with "NAME: " holds for that program alone.
	Misuses []string

	// Runners say how the entry's programs read the arguments of a task.
	Runners []*Runner

	// To is where it sends, in words, if no argument names a host.
	To string
	// Manifest is the file in its folder that names the package that it publishes.
	Manifest string

	// Code and Why word the finding for a well-known program that is never a read.
	// Why completes "rm would ...".
	Code reason.Code
	Why  string

	// FlagRows has, for each flag of a described call, the names in its row of the catalogue.
	FlagRows []string
}

// With returns the behavior of a subcommand of b's program.
func (b Behavior) With(sub Behavior) Behavior {
	sub.Model, sub.Does, sub.To = cmp.Or(sub.Model, b.Model), sub.Does|b.Does, cmp.Or(sub.To, b.To)
	sub.Widest, sub.Forms = sub.Widest|b.Widest, b.Forms
	sub.Inspect, sub.Manifest = cmp.Or(sub.Inspect, b.Inspect), cmp.Or(sub.Manifest, b.Manifest)
	return sub
}

// A Trait is one thing that a program, a subcommand or a flag does.
type Trait uint32

// The traits.
const (
	// Exact says that the entry, with its model, tells all that the program does.
	// The effects of any other entry are a guess.
	Exact Trait = 1 << iota

	Writes   // files that its arguments do not tell
	Deletes  // the same, or things that are no files
	Connects // to another machine
	Sends    // something there, or changes something there
	Appends  // to the files that it would otherwise replace
	Reveals  // a credential, or the environment
	Gathers  // whatever lies in the folders that it is given
	RunsCode // that rocheck cannot see

	Launches   // a command that stands somewhere among its arguments
	Interprets // shell source that rocheck has not followed
	Elevates   // it runs as another user
	Configures // rocheck or an agent
	HooksGit   // it may name a program for git to run

	// ReadsSettings says that files it finds, such as .gitignore, change what it opens or runs.
	ReadsSettings
	// SomeForms says that the entry has only the reading forms of a program, and tells nothing of its others.
	SomeForms
	// LaterForm marks a subcommand or a flag that the first release refused in a program that it had.
	LaterForm
	// TakesIDs says that a number is harmless among its operands, whatever its value and sign.
	TakesIDs
	// AlsoProgram says of a builtin that a program of the same name does the same.
	AlsoProgram
	// NeverReads says that no policy may describe it as a reader.
	NeverReads
	// Passes says of a wrapper that its command's output comes through unchanged.
	Passes
	// Relays says of a program outside the table that it prints what it reads.
	Relays
	// Withholds says of a reader that it prints none of what it reads.
	Withholds
	// Trashes says that what it deletes can be brought back.
	Trashes
	// Inverts says of a search that it prints the lines that do not match.
	Inverts
)

// Has reports whether t holds any of the traits.
func (t Trait) Has(traits Trait) bool { return t&traits != 0 }

// An Input says when a reader takes anything from its standard input.
type Input uint8

// The uses of standard input.
const (
	MayRead     Input = iota
	Ignores           // it does not read standard input, unless an argument names that
	WithoutFile       // it reads standard input only if it is given no file
	WithoutPair       // it reads standard input only if it is given fewer than two files
)

// An Output is what is known of the text that a reader prints.
type Output uint8

// The kinds of output.
const (
	AnyText     Output = iota
	SomeLines          // whole lines of its input
	FirstLines         // the first of them
	LastLines          // the last of them
	LineRange          // those that a script such as 2,5p picks
	BaseName           // of its operand
	DirName            // of its operand
	Sequence           // of numbers
	Counts             // numbers, and the names of its files
	Number             // one number
	PlainWords         // with no glob character
	RecordIDs          // numbers, under a filter that picks them
	Fields             // parts of each line of its input
	CommitCount        // one number, under --count
	Translation        // its input, with some characters replaced
)
