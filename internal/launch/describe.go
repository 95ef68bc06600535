package launch

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/filetools"
	"github.com/rocheck/rocheck/internal/forms"
	"github.com/rocheck/rocheck/internal/nettools"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// describe records the effects of a launch that is not a proved read.
func (w *Walk) describe(l Launch) {
	if w.step == nil || w.step.Described || l.OnlyOpens {
		return
	}
	w.step.Described = true
	in := l.In
	w.Hide(func() {
		l = l.hidden()
		l.Argv = w.Listed(l.Argv)
		w.noteJob(l)
		if w.describeLaunch(l) {
			in.MarkHiddenRead()
		}
	})
}

// describeLaunch records a launch's effects, and reports whether the program may read its input.
func (w *Walk) describeLaunch(l Launch) bool {
	step, word := w.step, l.Argv[0]
	dir, name := path.Split(word.Text)
	entry := cmp.Or(catalogue.Known(name), w.tableEntry(name))
	if entry == nil || entry.Behavior.Does.Has(program.SomeForms) || word.Unknown || word.Loose {
		w.describeUnknown(l.Argv)
		return true
	}
	call, doubts := catalogue.Describe(entry, l.Argv)
	if call.Behavior.Model == program.Awk {
		doubts = w.describeAwk(call, doubts)
	}
	listed := catalogue.Reader(name)
	reader := listed != nil && !listed.Behavior.Does.Has(program.SomeForms)
	// The entry holds only for a program that is called by one of its own names, bare or in a system folder.
	genuine := (dir == "" || IsSystemBin(dir)) && slices.Contains(entry.Names(), name)
	exact := genuine && (call.Behavior.Does.Has(program.Exact) || reader && !call.Behavior.Does.Has(looseTraits))
	if w.respellValues(call) && !reader {
		exact = false // tools differ on whether a backslash ends the name of a folder
	}
	if doubts != nil {
		call.Behavior.Does |= call.Behavior.Widest
	}
	step.Identify(call)
	w.noteRelay(call)
	if step.Remote {
		w.describeRemote(call, doubts, l)
		return true
	}
	step.Reader = reader && genuine
	step.Guess = step.Guess || !exact || doubts != nil

	executable := ""
	if exact {
		step.Object(doubts...)
		w.checkFunction(word)
		if !entry.Builtin {
			executable = w.checkExecutable(entry, word, l.Dir)
		}
		w.checkArguments(call, l)
		w.checkWindowsProgram(call, executable, l)
		if doubts == nil {
			w.Report(w.inspect(call, executable, l)...)
		}
	}
	if !genuine || call.Behavior.Does.Has(program.RunsCode) || !reader && entry == w.tableEntry(name) {
		step.Run(word)
	} else if !exact {
		step.Incomplete("rocheck knows only roughly what %s would do here", call.Name)
	}
	w.describeCall(call, doubts, executable, l)
	return mayReadInput(call)
}

// looseTraits are the traits whose effects are known exactly only if the program has a model.
const looseTraits = program.Writes | program.Deletes | program.Sends | program.RunsCode | program.Interprets

// checkArguments applies to a call that is not a read the same checks on programs and arguments that a read has to
// pass, apart from those on the files that they name.
func (w *Walk) checkArguments(call *allowlist.Call, l Launch) {
	for _, helper := range call.Program.Helpers {
		w.findProgram(allowlist.Arg{Text: helper, Span: call.Span}, l.Dir)
	}
	for _, value := range call.Values() {
		if value.Kind != allowlist.Text && value.Kind != allowlist.Source {
			w.checkPlainPath(value.Arg)
		}
	}
	if pack := call.Program.Pack; pack != "" && !w.hasPack(pack) {
		w.Report(reason.PackOff.At(call.Span, "%s belongs to the %s pack, which is off", call.Name, pack).WithPack(string(pack)))
	}
	// To a BSD tool a flag after an operand is one more operand, which matters if there is such a file.
	for _, stray := range call.Stray {
		if target, _ := w.Project.Resolve(l.Dir, stray.Text); strings.HasPrefix(stray.Text, "-") && target.Exists {
			w.step.Doubt(stray.Span, "versions of %s differ on whether %s is a flag or a file", call.Name, stray.Text)
		}
	}
}

// describeCall hands a call to its model. Without one, it records the effects that follow from the entry's
// kinds of value and its traits.
func (w *Walk) describeCall(call *allowlist.Call, doubts []reason.Finding, executable string, l Launch) {
	step, does := w.step, call.Behavior.Does
	switch {
	case call.Program.Behavior.Model == program.Git && w.describeGit(call, l):
		forms.Find(call.Behavior.Forms, l.Argv).Record(step)
		return
	case filetools.Describe(step, call), nettools.Describe(step, call):
	case step.Reader && !call.Program.Builtin:
		w.describeReader(call, doubts, executable, l)
	default:
		step.Values(call)
	}
	if does.Has(program.Connects | program.Sends) {
		nettools.Contact(step, call)
	}
	w.describeTraits(call)
	followed := w.describeStarted(call, doubts, l)
	if step.Guess && !followed {
		w.describeArguments(l.Argv[1:], does)
	}
}

// describeReader records what a reading program would open, when the table refuses its arguments.
// It uses their likeliest meaning.
func (w *Walk) describeReader(call *allowlist.Call, doubts []reason.Finding, executable string, l Launch) {
	// A probe repeats some of the arguments, so it may run only if they were understood.
	understood := !slices.ContainsFunc(doubts, func(doubt reason.Finding) bool {
		return doubt.Code == reason.BadArgument || doubt.Code == reason.UnknownValue
	})
	if call.Behavior.Model == program.Git {
		if call.Command == call.Program {
			w.step.Doubt(call.Span, "rocheck does not know this subcommand of git, and an alias can be any command")
		}
		if !understood {
			call.Operands, call.Flags = nil, call.Uses(allowlist.GitDirectory)
		}
		// The table refuses this flag, but the settings decide whether it starts anything.
		if slices.ContainsFunc(l.Argv, func(arg allowlist.Arg) bool { return arg.Text == "--ext-diff" }) {
			call.Flags = append(call.Flags, allowlist.Use{Name: "--ext-diff", Span: call.Span})
		}
		w.recordReads(call, executable, l)
		w.checkGit(call, gitSite(executable, l))
		return
	}
	if !understood {
		executable = ""
	}
	if doubts != nil {
		w.widenSearch(call, l.Dir)
	}
	w.recordReads(call, executable, l)
	w.checkBelowOutside(w.site(executable, l), call)
	w.actOnFound(call, executable, l)
}

// widenSearch allows for an unknown flag of a search. The flag may make the search recursive, or its value may
// have been mistaken for a path.
func (w *Walk) widenSearch(call *allowlist.Call, dir string) {
	call.Operands = slices.DeleteFunc(call.Operands, func(operand allowlist.Value) bool {
		target, _ := w.Project.Resolve(dir, operand.Text)
		if operand.Kind == allowlist.Tree && target.Mode.IsDir() {
			call.Flags = append(call.Flags, allowlist.Use{Role: allowlist.Recurses})
		}
		return operand.Kind == allowlist.Tree && !target.Exists && !operand.Unknown && operand.Text != "-"
	})
}
