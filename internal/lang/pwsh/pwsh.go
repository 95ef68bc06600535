// Package pwsh follows a line of PowerShell, as versions 5.1 and 7 would run it. It judges
// the cmdlets by a table of its own, and hands each native program to package launch.
//
// It knows a value only as far as a verdict needs: which paths it may name, and
// whether its properties and methods could reach the disk.
package pwsh

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/lang/pwsh/syntax"
	"github.com/rocheck/rocheck/internal/lang/sh"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/reason"
)

// A runner follows one command line.
type runner struct {
	*launch.Walk
	state
	source  string
	windows bool
	// needsNames says that a command on the line may be given the names that another one lists. If none is, rocheck
	// does not read folders to find those names.
	needsNames bool

	current   *value           // $_, if there is one
	reached   *state           // all the states that the innermost code has passed through, if that code may be left early
	pipelines []*progress      // those with several stages that are being judged, the innermost last
	exports   []effect.Setting // the variables that the line has exported so far, on any branch
	stopped   bool             // a folder was not listed, because an allowed command may not look there
	download  bool             // a cmdlet has fetched something
}

// Run walks a command line.
func Run(walk *launch.Walk, command string) {
	walk.Native = true
	script, findings := syntax.Parse(command)
	walk.Report(findings...)
	if findings != nil && findings[0].Code == reason.TooComplex {
		walk.Skip(findings[0])
	}
	walk.Report(walk.Problems...)
	switch {
	case len(walk.Starts) == 0:
	case script != nil:
		follow(walk, command, script)
	default: // the line asks, but the guard still gets the statements that can be parsed
		walk.Hide(func() { follow(walk, command, syntax.Salvage(command)) })
	}
	walk.SeekCommands(command)
}

func follow(walk *launch.Walk, command string, script *syntax.Script) {
	r := &runner{Walk: walk, source: command, windows: walk.Project.OnWindows()}
	r.folders, r.needsNames = walk.Starts, slices.ContainsFunc(script.Commands, r.mayTakeNames)
	r.checkStartup()
	sh.Serve(walk, func() { r.statements(script.Body) })
}

// checkStartup judges the code that environment variables make PowerShell load.
func (r *runner) checkStartup() {
	if setting := r.CodeFolderInProject(r.Dir, "PSModulePath", "PSMODULEPATH"); setting != "" {
		r.Report(reason.ShadowedProgram.At(reason.Span{}, "PowerShell could load a module from %s, inside the project", setting))
	}
	r.CheckAmbient("the shell", reason.Span{}, "DOTNET_STARTUP_HOOKS", "CORECLR_PROFILER_PATH", "COR_PROFILER_PATH")
}

// mayTakeNames reports whether a command could open a file whose name is not written in it.
func (r *runner) mayTakeNames(command *syntax.Command) bool {
	entry := r.cmdletFor(command.Name.Value)
	if entry != nil && !strings.Contains(entry.parameters, "=path") {
		return false
	}
	return entry != nil && command.Piped || slices.ContainsFunc(command.Arguments, func(argument syntax.Argument) bool {
		return argument.Value != nil && !isLiteral(argument.Value)
	})
}

func isLiteral(node syntax.Node) bool {
	if list, isList := node.(*syntax.List); isList {
		return !slices.ContainsFunc(list.Items, func(item syntax.Node) bool { return !isLiteral(item) })
	}
	_, isText := node.(*syntax.Text)
	return isText
}

// typed returns a part of the command as it is written.
func (r *runner) typed(at reason.Span) string { return r.source[at.Start:at.End] }

// isOneOfAnyCase reports whether a list that is separated by blanks has a name, in any letter case.
func isOneOfAnyCase(name, list string) bool {
	for word := range strings.FieldsSeq(list) {
		if len(word) == len(name) && strings.EqualFold(word, name) { // the lengths must agree too, since EqualFold takes ſ for an s and PowerShell does not
			return true
		}
	}
	return false
}
