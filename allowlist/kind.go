package allowlist

import "github.com/rocheck/rocheck/internal/program"

// A Kind says what a program does with an operand or with a flag's value.
type Kind uint8

// The kinds.
const (
	None     Kind = iota // there is no value
	Text                 // harmless whatever it says: a pattern, a format, a label
	Number               // a count or a size, such as 5, +2 or 10k
	Source               // text that the entry's Check must see, such as a sed script
	Path                 // a path that is looked at or listed, but not opened
	Folder               // a Path that is ignored unless it is a folder, so it may have a secret's name
	File                 // a file whose contents are read
	Tree                 // a file, or a folder whose every file may be read
	Output               // a file that is written, which always asks
	Revision             // a git revision or range; before "--" it may be a pathspec
	Pathspec             // a git pathspec
	Program              // this and all later words are a command, judged in turn
	Exec                 // the same, up to ";" or "{} +", as in find -exec
	Script               // shell source, judged in turn
)

var kindNames = [...]string{
	None: "none", Text: "text", Number: "number", Source: "source", Path: "path", Folder: "folder", File: "file",
	Tree: "tree", Output: "output", Revision: "revision", Pathspec: "pathspec", Program: "program", Exec: "exec", Script: "script",
}

// String returns the kind's name in lower case.
func (k Kind) String() string {
	if k == program.TouchedFile || k == program.RemovedFile {
		k = Path
	}
	return kindNames[k]
}

// IsPath reports whether a value of this kind names something on the filesystem to read.
func (k Kind) IsPath() bool {
	return k == Path || k == Folder || k == File || k == Tree
}

// A Role tells the code that judges a call what a flag means, so that only the
// table knows how flags are spelt. Roles are declared beside the entries that use them.
type Role string

// GivesFirstOperand marks a flag, such as grep's -e, that takes the place of the first operand.
const GivesFirstOperand Role = "gives-first-operand"
