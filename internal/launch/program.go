package launch

import (
	"path"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// identify returns the table's entry for the program of a launch, and the file that would run, if there is one. If it
// returns no entry, it has reported why.
func (w *Walk) identify(l Launch) (entry *allowlist.Command, executable string) {
	word := l.Argv[0]
	dir, name := path.Split(word.Text)
	switch {
	case word.Unknown || word.Loose:
		w.Report(reason.UnknownValue.At(word.Span, "the program is not known until the command runs"))
		return nil, ""
	case dir != "" && !IsSystemBin(dir):
		w.Refuse(reason.ProgramPath.At(word.Span, "%s is a path to a program that could do anything", word.Text))
		return nil, ""
	}
	if entry = w.entry(name, l); entry == nil {
		return nil, ""
	}
	w.checkFunction(word)
	if entry.Builtin && !l.External {
		return entry, ""
	}
	if entry.Builtin && !entry.Behavior.Does.Has(program.AlsoProgram) {
		w.Report(reason.UnknownProgram.At(word.Span, "%s passes only as a builtin of the shell", name))
		return nil, ""
	}
	return entry, w.checkExecutable(entry, word, l.Dir)
}

// checkFunction looks for an inherited shell function that would run in place of a program.
func (w *Walk) checkFunction(word allowlist.Arg) {
	if _, defined := w.Env.Lookup("BASH_FUNC_" + word.Text + "%%"); defined {
		w.Report(reason.ShadowedProgram.At(word.Span, "an exported shell function would run in place of %s", path.Base(word.Text)))
	}
}

// checkExecutable judges how the environment affects a program. It returns the trusted file that would run, or "".
func (w *Walk) checkExecutable(entry *allowlist.Command, word allowlist.Arg, dir string) string {
	name := path.Base(word.Text)
	for _, variable := range entry.Env {
		if variable != w.flagVariable(entry) {
			w.CheckEnvironment(name, word.Span, variable)
		}
	}
	w.checkLoader(name, word.Span)
	return w.findProgram(word, dir)
}

// IsSystemBin reports whether the programs in a folder are trusted to be what their names say. The folder must end in a slash.
func IsSystemBin(dir string) bool {
	switch dir {
	case "/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/", "/usr/local/bin/", "/opt/homebrew/bin/", "/opt/local/bin/":
		return true
	}
	return false
}

// entry returns the entry by which a launch is judged. If it returns nil, it has reported why.
func (w *Walk) entry(name string, l Launch) *allowlist.Command {
	at := l.Argv[0].Span
	entry := w.tableEntry(name)
	if entry != nil && entry.Builtin && entry.Behavior.Model.IsRefinement() && !w.Refines() {
		entry = nil
	}
	switch {
	case entry == nil, w.Strict && w.isLater(name):
		w.Refuse(notInTable(name, l.Argv))
	case w.isLater(name) && (entry.Pack != "" || entry.Behavior.Does.Has(program.SomeForms)):
		return w.admit(entry, name, l)
	case entry.Pack == "" || w.hasPack(entry.Pack):
		return entry
	default:
		// The pack is offered only if its entry would accept the line.
		if _, findings := entry.Match(l.Argv); w.Refuse(findings...) {
			w.Report(reason.PackOff.At(at, "%s belongs to the %s pack, which is off", name, entry.Pack).WithPack(string(entry.Pack)))
		}
	}
	return nil
}

// IsInTable reports whether the table or the policy has a program of this name.
func (s *Session) IsInTable(name string) bool {
	return s.tableEntry(name) != nil
}

// tableEntry returns the policy's entry for a program, or else the table's, or nil.
func (s *Session) tableEntry(name string) *allowlist.Command {
	entry, sought := s.entries[name]
	if sought {
		return entry
	}
	entry = catalogue.Reader(name)
	if own := allowlist.Find(s.Policy.Commands, name); own != nil {
		if !program.IsFirstReader(name) {
			entry = nil // the policy's entry replaces it, model and all
		}
		entry = withBehaviorOf(entry, *own)
	}
	s.entries[name] = entry
	return entry
}

// withBehaviorOf gives a policy's entry the model of the built-in entry that it replaces, if any. It drops what is
// known of a search's files and a filter's output, since that depends on the built-in flags.
func withBehaviorOf(builtIn *allowlist.Command, own allowlist.Command) *allowlist.Command {
	own.Behavior = program.Behavior{}
	if builtIn != nil && !builtIn.Behavior.Model.Searches() {
		own.Behavior = builtIn.Behavior
		own.Behavior.Input, own.Behavior.Output = program.MayRead, program.AnyText
	}
	return &own
}
