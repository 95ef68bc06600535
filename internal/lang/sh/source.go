// Package sh follows a line of bash, zsh or dash through every state that it could
// reach, and hands each program and each redirected file to package launch.
package sh

import (
	"path"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

// A runner follows one command line.
type runner struct {
	*launch.Walk
	dialect shell.Dialect // of the innermost script

	// escapes are states from which the shell may jump to a later command, on an error in arithmetic.
	escapes []state
	// jumps are states from which break or continue may take the shell to the start or the end of a loop.
	jumps   []state
	exports []effect.Setting // the variables that the script has exported so far, on any branch

	frames          []*frame
	defined, called []*shell.Function
	counters        map[string]bool // the variables that arithmetic sets
	texts           []textAssignment
	listed          reason.Span    // the first word of the last command that was piped into tar -t
	opening         reason.Span    // the last exec that only opens or closes descriptors above 2
	tests           *presenceTests // of the whole line
	traps           []trap
}

// aside returns a runner for work that leaves this one as it is.
func (r *runner) aside() *runner {
	other := &runner{Walk: r.Walk, dialect: r.dialect, exports: slices.Clip(r.exports), tests: new(presenceTests)}
	for _, f := range r.frames {
		other.frames = append(other.frames, &frame{function: f.function})
	}
	return other
}

// finish judges what is known only once a whole script has been followed.
func (r *runner) finish() {
	r.checkCalled()
	r.checkCounters()
}

// Run walks a command line.
func Run(walk *launch.Walk, command string) {
	r := attach(walk)
	r.checkShell()
	for _, r.dialect = range dialectsOf(r.Shell) {
		node, findings := shell.Parse(command, r.dialect, reader{r, r.Shell})
		if r.Strict {
			r.Report(checkPlain(command, node)...)
		}
		r.reportSyntax(findings)
		r.Report(r.Problems...)
		for _, start := range r.Starts {
			r.runTraps(r.run(node, state{pwd: start.PWD, dir: start.Dir}, new(stream.Input)))
		}
	}
	r.finish()
	r.checkTraces()
	if len(command) > r.Longest() {
		r.Hide(func() { r.describeLong(command) })
	}
	r.SeekCommands(command)
}

// reportSyntax reports what the parser refuses. That is an unknown effect, unless the walk follows it all the same.
func (r *runner) reportSyntax(findings []reason.Finding) {
	for _, finding := range findings {
		if shell.IsFollowed(finding) {
			r.Refuse(finding)
		} else {
			r.Report(finding)
		}
	}
}

// attach returns a runner, and makes the walk hand it the script of any shell that the line starts.
func attach(walk *launch.Walk) *runner {
	r := &runner{Walk: walk, tests: new(presenceTests)}
	walk.Front = r
	return r
}

// Serve calls run, which walks a line in another language. It follows the script of any POSIX shell that this line starts.
func Serve(walk *launch.Walk, run func()) {
	r := attach(walk)
	run()
	r.checkTraces()
}

// describeLong records the effects of a line that is too long to be allowed, so that a long
// here-document hides nothing from the guard.
func (r *runner) describeLong(command string) {
	long := &runner{Walk: r.Walk, tests: r.tests}
	node, findings := shell.Parse(command, long.dialect, reader{r, r.Shell})
	r.reportSyntax(findings)
	for _, start := range r.Starts {
		long.runTraps(long.run(node, state{pwd: start.PWD, dir: start.Dir}, new(stream.Input)))
	}
}

// Script judges the source that a shell is given with -c, and the arguments after it.
func (r *runner) Script(call *allowlist.Call, l launch.Launch) {
	s := state{pwd: l.PWD, dir: l.Dir}
	var arguments []allowlist.Arg
	for _, operand := range call.Operands[1:] {
		arguments = append(arguments, operand.Arg)
	}
	switch {
	case arguments == nil:
		s = s.withList(shell.Arguments, nil)
	case !arguments[0].Loose:
		s = s.with("0", stream.ValueOf(arguments[0])).withList(shell.Arguments, arguments[1:])
	}
	dialects := dialectsOf(call.Name)
	if dialects == nil { // an unknown shell already asks; parse the script as bash, only to list its effects
		dialects = dialectsOf("")
	}
	inner := runner{Walk: r.Walk, tests: r.tests}
	r.tests.noteOptions(call)
	for _, inner.dialect = range dialects {
		node, findings := shell.Parse(call.Operands[0].Text, inner.dialect, reader{r, call.Name})
		r.reportSyntax(findings)
		inner.runTraps(inner.run(node, s, l.In.Shared()))
	}
	inner.finish()
}

// dialectsOf returns the grammars by which a shell may read a line, or none if it is not modelled.
func dialectsOf(program string) []shell.Dialect {
	switch _, name := path.Split(program); {
	case program == "", name == "bash", name == "zsh":
		return []shell.Dialect{shell.Bash}
	case name == "sh", name == "dash": // sh is dash on some systems and bash on others
		return []shell.Dialect{shell.Bash, shell.POSIX}
	}
	return nil
}
