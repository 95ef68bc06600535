// Package catalogue finds the entries of [allowlist] for rocheck's own code. That package hands out copies, so that
// no caller can alter the table, and a copy of git's entry costs more than judging a command does.
// What is returned here is the table itself, and must not be changed.
package catalogue

import (
	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
)

// Reader is [allowlist.Lookup] without the copy.
func Reader(name string) *allowlist.Command {
	reader, _ := allowlist.Uncopied(program.Inside{})
	return reader(name)
}

// Known is [allowlist.Known] without the copy.
func Known(spelling string) *allowlist.Command {
	_, known := allowlist.Uncopied(program.Inside{})
	return known(spelling)
}
