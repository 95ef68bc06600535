package launch

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/inspect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// This file judges the programs that the first release did not have in its table. Users' case files expect particular
// reason codes. So if a use of such a program still asks, its first finding has the code that the program had in that
// release. The other findings give the detail.

// isLater reports whether name is judged by a built-in entry that the first release lacked.
func (s *Session) isLater(name string) bool {
	entry := s.tableEntry(name)
	return entry != nil && !entry.Builtin && !program.IsFirstReader(name) && allowlist.Find(s.Policy.Commands, name) == nil
}

// formerCode returns the code that a program gets if its entry in the table is ignored.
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

// leadWithFormerCode puts a finding with the former code before the findings from an index on, if there are any.
func (w *Walk) leadWithFormerCode(name string, at reason.Span, from int) {
	if len(w.findings) > from {
		w.refuseBefore(from, unprovedUse(name, at))
	}
}

// refuseBefore is [Walk.Refuse] for a finding that goes before the one at an index.
func (w *Walk) refuseBefore(index int, finding reason.Finding) {
	count := len(w.findings)
	w.Refuse(finding)
	w.findings = slices.Concat(w.findings[:index], w.findings[count:], w.findings[index:count])
}

// admit handles a program for which the table has only some forms. It returns the entry if this launch is one of those
// forms, and the entry's pack is on. Otherwise it reports why not, and returns nil.
func (w *Walk) admit(entry *allowlist.Command, name string, l Launch) *allowlist.Command {
	at := l.Argv[0].Span
	call, findings := entry.Match(l.Argv)
	if findings != nil && call.Command == entry && allowlist.Refusal(name) != nil {
		w.Refuse(notInTable(name, l.Argv)) // the call does not resemble any form that reads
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

// obstacles returns the findings that PATH, the environment and the files give for a call. It does not record them.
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
