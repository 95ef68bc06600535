package effect

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// A StepKind says what performs a step.
type StepKind uint8

// The kinds of step.
const (
	Shell    StepKind = iota // the shell itself, in whatever the kinds below do not cover
	Program                  // a program or a builtin; a wrapper and its command are a step each
	Input                    // a redirection that reads
	Output                   // a redirection that writes
	Listing                  // a glob, or a program whose output of paths becomes arguments
	Tool                     // a tool of the agent's that is no shell
	Variable                 // the expansion of a variable that the line has not set; its output is the value
)

// A Step is one part of a line that has effects.
type Step struct {
	Kind   StepKind
	Argv   []allowlist.Arg // a program's arguments; for the other kinds, the one word that names the files
	Dir    string          // real, though it may not exist
	Stdin  Stdin
	Stdout *Outlet
	// Settings are the variables that the line hands to it. A later one wins.
	Settings []Setting
	Parent   *Step // the program that starts it, if any
	// Script is set if the step is part of a bash -c. It is the span of that script in the outer command.
	Script *reason.Span

	Name      string // of a program, with its subcommands: "git stash drop"
	Model     program.Model
	Does      program.Trait // according to the catalogue
	Reader    bool          // the table has the program, so that the line looks like a read
	Matched   bool          // the table also accepts its arguments
	Cmdlet    bool          // the shell does it itself, and no program starts
	Guess     bool          // all its effects are guesses
	Idle      bool          // it runs once for each name of a list that is empty now
	Remote    bool          // it runs on another machine or in a container, so its paths name no files here
	Described bool          // the effects of a program that is not a proved read have been recorded
	ToStderr  bool          // its output goes to standard error, which the agent reads. It may reach Stdout too, as in zsh.
	Appending bool          // one of its standard streams may be a file that a redirection appends to
	Unordered bool          // it may run more than once, or beside others
	Hidden    bool          // it is followed only for its effects, since the verdict is already ask

	Job        *Job // set for a program that is not a proved read, if all its words are known
	TakesNames bool // it relies on the names that a folder has now

	// Passes reports whether it prints a line of its input. It is nil if the program is not known to print any.
	Passes func(line string) bool
	// Withholds says that it prints no values of what it reads, but only counts, sums or names.
	Withholds bool
	Echoes    bool // it prints its arguments

	line     *Line
	index    int
	metAgain int // how many steps there were when the walk last came back to it, as a function's second call does
}

// Stdin is what is known of a program's standard input.
type Stdin struct {
	File    allowlist.Arg // the file that a redirection opens, relative to Dir
	Dir     string
	Text    string // the whole input, if Known
	Known   bool
	Outline string      // set if Text has unknown parts
	From    *Step       // the last program of the stage that is piped into it
	Pipe    *Outlet     // the outlet of that stage
	Relayed string      // the absolute path of a file, if that stage prints just that file, as cat FILE does
	Word    reason.Span // of a here-document, a here-string or a <(...)
}

// Line returns the line that the step is part of.
func (s *Step) Line() *Line { return s.line }

// Identify notes what the catalogue says of the step's program.
func (s *Step) Identify(call *allowlist.Call) {
	s.Name, s.Model, s.Does = call.Name, call.Behavior.Model, call.Behavior.Does
}

// Span returns where the step's words stand in their own source.
func (s *Step) Span() reason.Span {
	if len(s.Argv) == 0 {
		return reason.Span{}
	}
	first := s.Argv[0].Span
	return reason.Span{Start: first.Start, End: max(first.End, s.Argv[len(s.Argv)-1].Span.End)}
}

// OuterSpan returns where the step stands in the outer command.
func (s *Step) OuterSpan() reason.Span {
	if s.Script != nil {
		return *s.Script
	}
	return s.Span()
}

func (s *Step) key() string {
	key := strconv.AppendBool(strconv.AppendBool(append(make([]byte, 0, 256), byte(s.Kind)), s.Idle), s.Hidden)
	for _, part := range [...]string{s.Dir, s.Stdin.File.Text, s.Stdin.Relayed, s.Stdin.Text} {
		key = append(append(key, part...), 0)
	}
	if s.Parent != nil {
		key = strconv.AppendInt(key, int64(s.Parent.index), 10)
	}
	for _, setting := range s.Settings {
		key = fmt.Appendf(key, "\x00%v", setting)
	}
	for _, arg := range s.Argv {
		key = strconv.AppendInt(append(append(append(key, 0), arg.Text...), 0), int64(arg.Span.Start), 10)
		key = strconv.AppendBool(strconv.AppendBool(key, arg.Unknown), arg.Loose)
	}
	return string(key)
}

// Add records an effect. Its span is that of its word, or else that of the step.
func (s *Step) Add(e Effect) {
	if s.Remote && !e.holdsAnywhere() {
		return
	}
	e.Step, e.Guess = s, e.Guess || s.Guess
	e.Span = cmp.Or(e.Span, e.Word.Span, s.Span())
	if s.Script != nil {
		e.Span = *s.Script
	}
	if e.Finding.Code != "" {
		e.Finding.Span = e.Span
	}
	s.line.add(e)
}

// Doubt records that rocheck cannot tell all that the step does, and why.
func (s *Step) Doubt(at reason.Span, format string, args ...any) {
	s.Add(Effect{Span: at, Finding: reason.UnknownValue.At(at, format, args...)})
}

// Incomplete records that rocheck describes the step's effects only in part. Unlike a doubt, this has no reason code.
func (s *Step) Incomplete(format string, args ...any) {
	s.Add(Effect{Finding: reason.Finding{Message: fmt.Sprintf(format, args...)}})
}

// Run records that the step starts code which rocheck cannot see.
func (s *Step) Run(program allowlist.Arg) {
	e := Effect{Op: Run, Word: program}
	if !program.Unknown {
		e.Target = program.Text
	}
	s.Add(e)
}

// Connect records that the step contacts a host, which is empty if it is not known.
// The message is nil if it only fetches.
func (s *Step) Connect(host string, word allowlist.Arg, message *Message) {
	s.Add(Effect{Op: Network, Target: host, Word: word, Message: message})
}

// Object records each finding as the effect that it describes.
func (s *Step) Object(findings ...reason.Finding) {
	for _, finding := range findings {
		s.object(finding)
	}
}

func (s *Step) object(finding reason.Finding) {
	if finding.Code == reason.StrictProfile || finding.Code == reason.PolicyAsk {
		if s.Script != nil {
			finding.Span = *s.Script
		}
		if !slices.Contains(s.line.Rules, finding) {
			s.line.Rules = append(s.line.Rules, finding)
		}
		return
	}
	e := Effect{Span: finding.Span, Finding: finding}
	switch info, _ := reason.Lookup(finding.Code); info.Effect {
	case reason.Secret, reason.Outside:
		e.Op, e.Secret, e.Outside = Read, info.Effect == reason.Secret, info.Effect == reason.Outside
		if s.attach(e) {
			return
		}
	case reason.Writes:
		e.Op = Write
	case reason.Runs:
		e.Op = Run
	case reason.Network:
		e.Op = Network
	}
	s.Add(e)
}

// attach gives a finding to the step's read of the word that it is about, and reports whether there is one.
func (s *Step) attach(about Effect) bool {
	found := about.Finding
	for _, i := range slices.Backward(s.line.reads[readWord{s, found.Span}]) {
		read := &s.line.Effects[i]
		if read.Finding.Code == found.Code && (about.Secret && read.Secret || read.Finding.Message == found.Message) {
			return true
		}
		// A secret that a search finds belongs to the read of its folder. A path outside the project does not.
		if !read.Secret && read.Manner == Searches && (about.Secret || about.SecretName && read.Finding.Code == "") {
			found.Span = read.Span
			read.Finding, read.Secret, read.SecretName = found, about.Secret, about.SecretName
			return true
		}
	}
	return false
}
