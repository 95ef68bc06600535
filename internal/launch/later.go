package launch

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/inspect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// This file judges the programs that joined the table after the first release.
// Users' corpus files pin reason codes, so a use that still asks leads with the
// code that the program had then. The findings after that one give the detail.

// isLater reports whether name is judged by a built-in entry that the first release lacked.
func (s *Session) isLater(name string) bool {
	entry := s.tableEntry(name)
	return entry != nil && !entry.Builtin && !program.IsFirstReader(name) && allowlist.Find(s.Policy.Commands, name) == nil
}

// formerCode returns the code that a program has apart from the table.
func formerCode(name string) reason.Code {
	if refusal := allowlist.Refusal(name); refusal != nil {
		return refusal.Code
	}
	return reason.UnknownProgram
}

// notInTable returns the finding for a program that has no entry to judge it by.
// It says "would" only where the catalogue knows that every use does so.
func notInTable(name string, argv []allowlist.Arg) reason.Finding {
	at, refusal := argv[0].Span, allowlist.Refusal(name)
	if refusal == nil {
		return reason.UnknownProgram.At(at, "%s is not in the table of programs that only read", name)
	}
	mayOnlyReport := slices.ContainsFunc(argv, func(arg allowlist.Arg) bool { return program.MayOnlyReport(arg.Text) })
	if mayOnlyReport || !catalogue.Known(name).Behavior.Does.Has(program.Exact) {
		return refusal.Code.At(at, "%s can %s", name, refusal.Does)
	}
	return refusal.Code.At(at, "%s would %s", name, refusal.Does)
}

func unprovedUse(name string, at reason.Span) reason.Finding {
	return formerCode(name).At(at, "this use of %s is not among those that are known to only read", name)
}

// leadWithFormerCode puts that code before the findings from an index on, if there are any.
func (w *Walk) leadWithFormerCode(name string, at reason.Span, from int) {
	if count := len(w.findings); count > from {
		w.Refuse(unprovedUse(name, at))
		w.findings = slices.Concat(w.findings[:from], w.findings[count:], w.findings[from:count])
	}
}

// admit returns the entry of a program that has other forms than those in the
// table, if this launch is one of those and its pack is on. Otherwise it reports why.
func (w *Walk) admit(entry *allowlist.Command, name string, l Launch) *allowlist.Command {
	at := l.Argv[0].Span
	call, findings := entry.Match(l.Argv)
	if findings != nil && call.Command == entry && allowlist.Refusal(name) != nil {
		w.Refuse(notInTable(name, l.Argv)) // it is nothing like a read
		return nil
	}
	if findings == nil {
		findings = w.obstacles(call, l)
	}
	pack := entry.Pack
	if inspect.AsksVersion(call) && !w.hasPack(pack) {
		pack = allowlist.PackVersions
	}
	switch {
	case findings != nil:
		w.Refuse(append([]reason.Finding{unprovedUse(name, at)}, findings...)...)
	case pack != "" && !w.hasPack(pack):
		w.Refuse(formerCode(name).At(at, "this use of %s belongs to the %s pack, which is off", name, pack).WithPack(string(pack)))
	default:
		return entry
	}
	return nil
}

// obstacles returns what the surroundings have against a call, without recording it.
func (w *Walk) obstacles(call *allowlist.Call, l Launch) []reason.Finding {
	word := l.Argv[0]
	found := w.search(word.Text, l.Dir)
	if found.shadow != "" {
		return []reason.Finding{found.shadowed(word)}
	}
	return append(w.environmentFindings(word.Text, word.Span, call.Program.Env), w.inspect(call, found.file, l)...)
}

// inspect looks at the files that decide whether a call only reads.
func (w *Walk) inspect(call *allowlist.Call, executable string, l Launch) []reason.Finding {
	return inspect.Check(inspect.Site{Project: w.Project, Env: w.Env, Dir: l.Dir, Program: executable, Step: w.step}, call)
}
