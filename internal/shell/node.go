// Package shell turns source text into rocheck's own commands and words, which the code calls lowering. It is
// the only importer of the parser.
//
// The source is parsed as bash, and only what bash, zsh and the parser all read alike is accepted: each place where
// they disagree is a way to hide a command. Anything else becomes a finding and a [Refused] in the tree.
package shell

import "github.com/rocheck/rocheck/reason"

// A Node is a command: one of the types with the method below.
type Node interface{ node() }

// Simple is a command name with its arguments, or assignments alone.
type Simple struct {
	Assigns []Assign
	Words   []Word
	Export  bool // the assignments are the operands of export
}

// An Assign is NAME=value.
type Assign struct {
	Span  reason.Span
	Name  string
	Value Word
}

// Sequence is commands run one after the other.
type Sequence []Node

// AndOr runs Right if Left succeeds (&&), or else if it fails (||).
type AndOr struct {
	And         bool
	Left, Right Node
}

// Pipeline is stages joined by pipes. zsh runs the last in the current shell; bash does not.
type Pipeline []Node

// Not inverts a command's status.
type Not struct{ Body Node }

// Subshell is a command whose changes to the shell do not last.
type Subshell struct{ Body Node }

// Background is a command before &. It reads either /dev/null or the input around it.
type Background struct{ Body Node }

// If is a conditional; Else is an empty Sequence where there is none.
type If struct{ Cond, Then, Else Node }

// While is a while loop, or an until loop with its condition inverted.
type While struct {
	Span       reason.Span
	Cond, Body Node
}

// For is a loop over words.
type For struct {
	Span  reason.Span // of the name
	Name  string
	Items []Word
	Body  Node
}

// Case expands Words, its subject and patterns, and runs at most one of Bodies.
type Case struct {
	Words  []Word
	Bodies []Node
}

// Test is [[ ]], with its operands sorted by what the shell does with them.
type Test struct {
	Texts, Paths, Numbers []Word
	Operators             []string // the unary and the logical ones, in order
	Matches               bool     // it has =~, with which zsh sets variables
}

// Redirected is a command with its redirections.
type Redirected struct {
	Body      Node
	Redirects []Redirect
}

// A Redirect is one redirection.
type Redirect struct {
	Span    reason.Span
	Kind    RedirectKind
	Target  []Word // more than one after brace expansion
	Stderr  bool   // it affects only standard error, or a descriptor above that
	Appends bool   // it is >> or &>>, which keep what the file holds
	Crosses bool   // it is a Merge that sends standard output to another descriptor, as >&2 does
	Further bool   // it affects a descriptor above 2 alone
}

// A RedirectKind is what a redirection does.
type RedirectKind uint8

// The kinds of redirection.
const (
	WriteFile RedirectKind = iota
	ReadFile
	ReadText // a here-document or here-string, whose text is the target
	Merge    // one output goes where another does, as with 2>&1, or one above 2 is closed
)

// Refused stands for a command or a part of a word that has been reported.
type Refused struct {
	// Shows is the variable whose value a refused expansion yields, as ${NAME:?} does, if any.
	Shows *Variable
	// Words holds the words of a refused command whose effects are known all the same, such as export -p.
	Words []Word
	// Implied says that Words are not on the line: they are the [NullCommand].
	Implied bool
	// TooDeep is the finding for commands that are left out because of the limit on nesting, or nil.
	TooDeep *reason.Finding
}

func (Simple) node()      {}
func (Sequence) node()    {}
func (AndOr) node()       {}
func (Pipeline) node()    {}
func (Not) node()         {}
func (Subshell) node()    {}
func (Background) node()  {}
func (If) node()          {}
func (While) node()       {}
func (For) node()         {}
func (Case) node()        {}
func (Test) node()        {}
func (Redirected) node()  {}
func (Array) node()       {}
func (*Function) node()   {}
func (Local) node()       {}
func (Calculation) node() {}
func (Refused) node()     {}
