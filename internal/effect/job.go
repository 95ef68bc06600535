package effect

import "github.com/rocheck/rocheck/allowlist"

// A Job is a command that runs code, put into the form in which it is compared with the policy's tasks.
type Job struct {
	// Words holds the program and its arguments in a standard form. Short forms are spelt out, and flags that make no
	// difference to the task are left out.
	Words []allowlist.Arg
	// Named is how many of Words say what the job runs, and so would form its entry under `tasks`.
	// It is 0 if it cannot be a task.
	Named int
	Args  []JobArg
	Dirs  []string // the folders that it changes to, one after the other
	// Members holds the arguments that choose packages of a workspace. The folders of those packages are not known.
	Members   []string
	Workspace string // the file that marks the top of that workspace

	Manifest string // the file that it looks for in the folders above, to work in the folder that has it
	Rules    string // the names of the files that say what a task runs, separated by spaces

	// Starts says that Words already accounts for the steps that this job starts.
	Starts bool
	// Installable says that the project's dependencies may supply the program.
	Installable bool
	// Shadow searches PATH for a file of the project's that would run in place of the program. Only a task needs to know.
	Shadow func() string
}

// A JobArg is something in a job's arguments that has to be checked.
type JobArg struct {
	Is    ArgKind
	Text  string
	Parts []string // of a Text that may be a list
	// Word is the index in Words of the last word that holds this argument. If a task's entry includes that
	// word, the argument is trusted.
	Word int
}

// An ArgKind says what a [JobArg] is.
type ArgKind uint8

// The kinds.
const (
	Swap        ArgKind = iota // it swaps in another program, build file, variable or address
	Goal                       // a further target to build or run
	Name                       // it may name a file
	LooseFilter                // it is text, unless it plainly names a file
	Config                     // a file or folder of settings
	MaybeConfig                // the same, if there is such a file
	Product                    // a file or folder that is replaced
	Absent                     // a file that would be run or obeyed, if it were there
	Installed                  // Parts are paths, one of which must exist in the working folder or above it
)

// Finally is like [Step.Follow], but starts from any folder and is called once the line is finished. It takes every
// change of the line into account, and records nothing if the place is not known.
func (s *Step) Finally(dir, name string) Place {
	return search{step: s}.place(dir, allowlist.Arg{Text: name}, false, len(s.line.Effects))
}

// MayFollow reports whether the step may run after another, or beside it.
func (s *Step) MayFollow(other *Step) bool {
	return s.index >= other.index || s.metAgain > other.index || s.Unordered && other.Unordered
}

// IsBelow reports whether other starts this step, directly or through further steps.
func (s *Step) IsBelow(other *Step) bool {
	return s.Parent != nil && (s.Parent == other || s.Parent.IsBelow(other))
}
