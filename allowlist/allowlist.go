// Package allowlist holds the catalogue of programs, and the one matcher that
// reads an argument list against an entry.
//
// The programs that can be proved to only read make up the table, which [Lookup]
// searches and [Command.Match] reads by. The catalogue also knows what other
// programs do, from which package analyzer tells the effects of a command.
//
// The table is a closed world: a flag that an entry neither accepts nor forbids
// is unknown, and asks. It has to withstand these ways of turning a reader into
// something else:
//
//   - a flag that writes, runs a program or takes file names from a file;
//   - an abbreviated or bundled spelling of such a flag;
//   - a flag whose value swallows the next word in one implementation only;
//   - a flag after an operand, which BSD tools take for another operand;
//   - an inherited variable that adds flags.
//
// So an accepted flag must be harmless in GNU, BSD, busybox and uutils alike. The
// table is static data, one file per family of tools, and costs nothing at start-up.
package allowlist

import (
	"iter"
	"strings"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// A Command is the entry for a program or for one of its subcommands.
type Command struct {
	Name    string // spellings, separated by spaces: "fd fdfind"
	Summary string
	Style   Style

	Flags     []Flag
	Forbidden []Forbidden
	Shared    []*Options // further flags, common to several entries

	Operands []Kind // the first operands, by position
	Rest     Kind   // every operand after those; None refuses them

	Subcommands []*Command
	Bare        bool // it also only reads with no subcommand

	Env     []string // inherited variables that change what it does
	Helpers []string // programs that it starts by name, through PATH
	Pack    Pack     // the pack that turns it on, if it is off by default
	Builtin bool     // the shell runs it without searching PATH

	// Check judges what kinds cannot express, such as a sed script. It is called
	// for the innermost subcommand, once the arguments have matched.
	Check func(*Call) []reason.Finding

	// Behavior is what rocheck itself knows of a built-in program. Its type is
	// internal and may change, so leave it alone.
	Behavior program.Behavior

	// Only describe reads these, and tries them first.
	further []Flag     // flags that do more than read; a name with no dash is an operand, as in "mvn deploy"
	others  []*Command // subcommands that do more than read
	// regular rewrites the arguments of a program with a grammar of its own as getopt would take them.
	regular func(entry *Command, args []Arg) []Arg
}

// Options are flags that several entries share.
type Options struct {
	Flags     []Flag
	Forbidden []Forbidden
}

// A Flag is a row of accepted flags that take the same kind of value.
type Flag struct {
	Names  string // spellings, separated by spaces; [BareNumber] stands for -5 and its like
	Value  Kind
	Second Kind // a second value, as in jq's --arg NAME VALUE
	Arity  Arity
	Role   Role

	does program.Trait // what the flag adds to the program's traits
	date bool          // GNU tools read the value as a date, which may name a time zone's file
}

// BareNumber is the name in the table for a flag that is only digits.
const BareNumber = "-NUM"

// Forbidden is a row of flags or subcommands that are known to do more than read.
type Forbidden struct {
	Names string // spellings, separated by spaces; one with no dash is a subcommand
	Code  reason.Code
	Does  string // completes "--output makes git diff ...": "write a file"
	Hint  string
}

// A Style is the way a program tells flags from operands.
type Style uint8

// The styles. The first three take bundled flags, attached values and "--".
const (
	// Getopt flags may follow operands in GNU tools but not in BSD ones, so such
	// a line has to pass when read either way.
	Getopt Style = iota
	// Permuted flags may follow operands in every implementation.
	Permuted
	// Leading flags end at the first operand.
	Leading
	// Words are whole arguments, never bundled or attached, as in find.
	Words
	// Verbatim takes every argument as an operand, as echo does.
	Verbatim
)

// An Arity says where a flag's value stands.
type Arity uint8

// The arities.
const (
	Required  Arity = iota // attached, or else the next word
	Attached               // optional, and never the next word: --color[=WHEN]
	IfPresent              // like Required, but may be left out at the end of the line
)

// Names returns the spellings of the command's name, the usual one first.
func (c *Command) Names() []string {
	return strings.Fields(c.Name)
}

// AllFlags yields the accepted rows, shared ones included.
func (c *Command) AllFlags() iter.Seq[*Flag] {
	return rows(c, c.Flags, func(o *Options) []Flag { return o.Flags })
}

// AllForbidden yields the forbidden rows, shared ones included.
func (c *Command) AllForbidden() iter.Seq[*Forbidden] {
	return rows(c, c.Forbidden, func(o *Options) []Forbidden { return o.Forbidden })
}

func rows[T any](c *Command, own []T, shared func(*Options) []T) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for group, next := own, 0; ; next++ {
			for i := range group {
				if !yield(&group[i]) {
					return
				}
			}
			if next == len(c.Shared) {
				return
			}
			group = shared(c.Shared[next])
		}
	}
}
