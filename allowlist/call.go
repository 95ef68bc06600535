package allowlist

import (
	"slices"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// An Arg is one word of a command, after the shell's expansions.
type Arg struct {
	Text string
	Span reason.Span

	// Unknown says that Text is only how the word begins.
	Unknown bool
	// Numeric says of an unknown word that it holds only digits, signs and blanks.
	Numeric bool
	// Loose says that the word is one of a run whose order and length are not
	// known, such as the matches of a glob. It passes only among an entry's Rest.
	Loose bool
}

// A Value is an operand or a flag's value, with the kind that the table gives it.
type Value struct {
	Arg
	Kind        Kind
	AfterDashes bool // it follows "--"
}

// A Use is one accepted flag as it stands on the line.
type Use struct {
	Name   string // the table's spelling, without any value
	Word   string // the whole word it stood in: "-la"
	Span   reason.Span
	Role   Role
	Value  Value // of kind None if there is none
	Second Value
	Argv   []Arg // the command of an Exec flag, with its closing ";" or "+"

	Detached bool // its value was the next word
}

// A Call is an argument list as its program will read it.
type Call struct {
	Program *Command    // the entry that was matched
	Command *Command    // its innermost subcommand, or Program again
	Name    string      // as typed, with subcommands: "git stash list"
	Span    reason.Span // from the program to the innermost subcommand

	Flags    []Use // in order, from every level
	Operands []Value
	Dashes   bool  // "--" was given
	Wrapped  []Arg // the command that a Program operand begins

	// Stray are the flags and values after an operand, as the operands that a
	// BSD tool takes them for. They are read in addition to Operands.
	Stray []Value

	// Behavior is that of the entries and flags together. Its type is internal and may change.
	Behavior program.Behavior

	leadingFlags int // how many of Flags came before any operand
}

// Has reports whether a flag with one of the roles was given.
func (c *Call) Has(roles ...Role) bool {
	return slices.ContainsFunc(c.Flags, func(use Use) bool { return slices.Contains(roles, use.Role) })
}

// Uses returns, in order, the flags that have one of the roles.
func (c *Call) Uses(roles ...Role) []Use {
	var uses []Use
	for _, use := range c.Flags {
		if slices.Contains(roles, use.Role) {
			uses = append(uses, use)
		}
	}
	return uses
}

// Values returns every value of the call: those of flags, then the operands, strays included.
func (c *Call) Values() []Value {
	values := make([]Value, 0, len(c.Operands)+len(c.Stray))
	for _, use := range c.Flags {
		for _, value := range [...]Value{use.Value, use.Second} {
			if value.Kind != None {
				values = append(values, value)
			}
		}
	}
	return append(append(values, c.Operands...), c.Stray...)
}
