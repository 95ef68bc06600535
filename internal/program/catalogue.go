package program

import "github.com/rocheck/rocheck/reason"

// Inside is an argument that only rocheck's own packages can write, so it keeps a function of a public package to them.
type Inside struct{ _ byte }

// A Catalogue is what package allowlist shares with package catalogue, which documents each function.
// Its types are parameters because allowlist, which declares them, imports this package.
type Catalogue[Entry, Arg, Call any] struct {
	Reader, Known func(name string) *Entry
	Inherits      func(variable string) bool
	Describe      func(*Entry, []Arg) (*Call, []reason.Finding)
}

// The values of allowlist.Kind that only programs which write have. They leave room for the public ones.
const (
	TouchedFile = 128 + iota // a file whose mode, owner or times are changed
	RemovedFile              // a file or folder that is deleted
)
