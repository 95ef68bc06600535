package program

// A Model names the code that works out what a call would touch or start.
type Model string

// The models of the shell's own commands.
const (
	ChangeDir Model = "change-dir"
	PrintDir  Model = "print-dir"
	ReadLine  Model = "read-line"
	Command   Model = "command"
	Type      Model = "type"
	Test      Model = "test"
	Printf    Model = "printf"
	Echo      Model = "echo"
	Exit      Model = "exit"
	Break     Model = "break"

	SetOptions Model = "set-options"

	PushDir Model = "push-dir"
	PopDir  Model = "pop-dir"
	Shift   Model = "shift"
	Return  Model = "return"
	Limits  Model = "limits"
	Hash    Model = "hash"

	Trap Model = "trap"
)

// IsRefinement reports whether m is that of a builtin which the strict profile, and a line's code, take for unknown.
func (m Model) IsRefinement() bool {
	return m == PushDir || m == PopDir || m == Shift || m == Return || m == Limits || m == Hash
}

// The models of programs that start another.
const (
	Env   Model = "env"
	Xargs Model = "xargs"
	Shell Model = "shell"
)

// The models of readers that go through folders, in package reach.
const (
	Grep    Model = "grep"
	Ripgrep Model = "ripgrep"
	Diff    Model = "diff"
	Find    Model = "find"
	Fd      Model = "fd"
	List    Model = "list"
	Usage   Model = "usage"
	Tree    Model = "tree"
)

// Searches reports whether m is the model of a reader that goes through folders.
func (m Model) Searches() bool {
	switch m {
	case Grep, Ripgrep, Diff, Find, Fd, List, Usage, Tree:
		return true
	}
	return false
}

// The models of readers that a repository has a say in.
const (
	Git     Model = "git"
	UsesGit Model = "uses-git" // it asks git about the remotes and the branch
)

// Awk is the model of awk, whose program may name files to write.
const Awk Model = "awk"

// Dates is the model of date, whose file of dates may name time zone files.
const Dates Model = "dates"

// DeletesFound is the role of find's -delete.
const DeletesFound = "deletes-found"
