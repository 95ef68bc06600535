package launch

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

// A Launch is one argument list about to run.
type Launch struct {
	Argv     []allowlist.Arg
	Dir, PWD string // real, and as the shell spells it
	In       *stream.Input

	// External says that the command cannot be a builtin, because it is named by a path or a program starts it.
	External bool
	// Builtin judges the command if it turns out to be a builtin.
	Builtin func(*allowlist.Call)
	// Settings are the assignments in front of the command. Exported are those of earlier exports.
	Settings, Exported []effect.Setting
	// Pipes are the words that were <(...).
	Pipes []reason.Span
	// Ranges are the words that, as a sed script, only select lines by numbers that are not known.
	Ranges []reason.Span
	// Locations are the words that say where PATH finds a program, each with that program's name.
	Locations []allowlist.Arg
	// IntoLister says that all its output is piped into a tar that only lists the archive.
	IntoLister bool
	// OnlyOpens says that it is an exec which does nothing but its redirections.
	OnlyOpens bool
}

// inner returns the launch of a command that l's program starts.
func (l Launch) inner(argv []allowlist.Arg) Launch {
	return Launch{Argv: argv, Dir: l.Dir, PWD: l.PWD, In: l.In, External: true}
}

// hidden returns l with a copy of its input, so that work inside [Walk.Hide] can read it without changing the verdict.
func (l Launch) hidden() Launch {
	l.In = l.In.Copy()
	return l
}

// Launch judges a program with its arguments, and returns what is known of its output.
func (w *Walk) Launch(l Launch) stream.Printer {
	if !w.Advance() || len(l.Argv) == 0 {
		return nil
	}
	if w.Project.OnWindows() {
		l = w.withPlainProgram(l)
	}
	l.External = l.External || strings.Contains(l.Argv[0].Text, "/")
	if w.line != nil {
		end := w.begin(effect.Step{Kind: effect.Program, Argv: l.Argv, Dir: l.Dir, Stdin: w.originOf(l.In), Settings: slices.Concat(l.Exported, l.Settings)})
		w.step.ObjectTo(l.Settings)
		defer func() {
			w.lastProgram = w.step
			end()
		}()
	}
	w.checkAskList(l.Argv)
	if w.isRemote(l) {
		w.describe(l)
		return nil
	}

	before, reported := w.objections, len(w.findings)
	entry, executable := w.identify(l)
	if entry == nil {
		w.describe(l)
		return w.madeUpName(l)
	}
	l.Argv = w.withInheritedFlags(entry, l)
	if name := path.Base(l.Argv[0].Text); w.isLater(name) {
		defer w.leadWithFormerCode(name, l.Argv[0].Span, reported)
	}
	argv, locates := w.withoutLocations(entry, l)
	argv, action := w.splitFd(entry, w.withRanges(entry, argv, l.Ranges))
	call, findings := entry.Match(argv)
	w.respellValues(call)
	w.checkWindowsProgram(call, executable, l)
	if l.IntoLister && findings != nil && !slices.ContainsFunc(findings, isNotAboutMembers) && w.Refines() {
		findings = nil
	}
	if !w.Refuse(findings...) || !w.Report(w.inspect(call, executable, l)...) {
		w.checkNamed(call, l.Dir)
		w.describe(l)
		return nil
	}
	if w.step != nil {
		w.step.Identify(call)
		w.noteRelay(call)
		w.step.Reader, w.step.Matched = true, true
	}
	if l.Pipes != nil {
		w.CheckPipes(l.Pipes, call.Values())
	}
	switch {
	case entry.Builtin && l.External:
		w.Front.Namesake(call, l)
		return nil
	case entry.Builtin:
		l.Builtin(call)
		return nil
	}
	w.checkReads(call, executable, l)
	printer := w.wrapped(call, executable, l)
	if w.objections == before && printer == nil && !locates {
		printer = w.predict(call, executable, l)
	}
	if action != nil {
		w.runAction(action, printer.Print(), l)
		return nil
	}
	return printer
}

func isNotAboutMembers(finding reason.Finding) bool { return finding.Hint != program.ListMembers }

// originOf returns what is known of an input, with the file that cat FILE pipes into it.
func (w *Walk) originOf(in *stream.Input) effect.Stdin {
	origin := in.Origin
	if from := origin.From; from != nil && from.Name == "cat" && len(from.Argv) == 2 && !strings.HasPrefix(from.Argv[1].Text, "-") && origin.File.Text == "" {
		w.Hide(func() { origin.Relayed = in.Copy().Take().LinesOf })
	}
	return origin
}
