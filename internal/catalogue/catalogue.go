// Package catalogue is the part of [allowlist] that only rocheck's own code may use. That package hands out copies, so that
// no caller can alter the table, and a copy of git's entry costs more than judging a command does.
// What is returned here is the table itself, and must not be changed.
package catalogue

import (
	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// Reader is [allowlist.Lookup] without the copy.
func Reader(name string) *allowlist.Command {
	return allowlist.Internal(program.Inside{}).Reader(name)
}

// Known returns the entry that tells what a program does, reader or not, or nil.
// It also finds CURL, curl.exe, python3.13 and wrangler@3 under their plain names.
// Use the entry with [Describe] only: that it has one makes no program a read.
func Known(spelling string) *allowlist.Command {
	return allowlist.Internal(program.Inside{}).Known(spelling)
}

// Describe reads argv for all that it would do, where [allowlist.Command.Match] only asks
// whether it reads. So it also accepts the flags and subcommands that write, as far
// as the catalogue knows them. Each doubt is a word that it could not account for;
// the call then holds the likeliest reading of the rest.
func Describe(entry *allowlist.Command, argv []allowlist.Arg) (call *allowlist.Call, doubts []reason.Finding) {
	return allowlist.Internal(program.Inside{}).Describe(entry, argv)
}

// Inherits reports whether one of the first release's entries lists the variable in its Env.
// Later ones do not count, so that a new entry takes no name away from scripts.
func Inherits(variable string) bool {
	return allowlist.Internal(program.Inside{}).Inherits(variable)
}
