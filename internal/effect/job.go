package effect

import "github.com/rocheck/rocheck/allowlist"

// A Job is a program that runs code, read as the task that it may be.
type Job struct {
	// Words are the program and its arguments by their meaning: short forms
	// are spelt out, and flags that leave it the same task are gone.
	Words []allowlist.Arg
	// Named is how many of them say what it runs, and so would make a task's entry. It is 0 if none would.
	Named int
	Args  []JobArg
	Dirs  []string // the folders that it changes to, one after the other
	// Members choose the packages of a workspace that it works in, whose folders are not known.
	Members   []string
	Workspace string // the file that marks the top of that workspace

	Manifest string // the file that it seeks upwards, and beside which it then works
	Rules    string // the names of the files that say what a task runs, separated by spaces

	// Starts says that the steps below its own are accounted for in Words.
	Starts bool
	// Installable says that the project's dependencies may supply the program.
	Installable bool
	// Shadow is the file of the project's that would run in place of the program, if there is one.
	Shadow string
}

// A JobArg is something in a job's arguments that has to be checked.
type JobArg struct {
	Is    ArgKind
	Text  string
	Parts []string // of a Text that may be a list
	// Word is the index of the last of Words that it stands in. A task with that word has it on purpose.
	Word int
}

// An ArgKind says what a [JobArg] is.
type ArgKind uint8

// The kinds.
const (
	Swap        ArgKind = iota // another program, file of rules, variable or address
	Goal                       // something further to do
	Name                       // it may name a file
	LooseFilter                // it is text, unless it plainly names a file
	Config                     // a file or folder of settings
	MaybeConfig                // the same, if there is such a file
	Product                    // a file or folder that is replaced
	Absent                     // a file that would be run or obeyed, if it were there
	Installed                  // Parts are paths, one of which must be in the working folder or above it
)

// Finally is [Step.Follow] from any folder, once the line is finished. The place has
// met every change of the line, and nothing is recorded if it is not known.
func (s *Step) Finally(dir, name string) Place {
	return search{step: s}.place(dir, allowlist.Arg{Text: name}, false, len(s.line.Effects))
}

// MayFollow reports whether the step may run after another, or beside it.
func (s *Step) MayFollow(other *Step) bool {
	return s.index >= other.index || s.metAgain > other.index || s.Unordered && other.Unordered
}

// IsBelow reports whether another step starts this one, itself or through others.
func (s *Step) IsBelow(other *Step) bool {
	return s.Parent != nil && (s.Parent == other || s.Parent.IsBelow(other))
}
