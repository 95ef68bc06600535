package launch

import (
	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/reason"
)

// Inherit reports the expansion of a variable that the line has not set. If the word gets
// its value, that is followed like the output of a substitution, to see where it ends up.
func (w *Walk) Inherit(name string, at reason.Span, showsValue bool) {
	report := func() {
		w.Report(reason.SecretVariable.At(at, "$%s is not set on this line, so it may hold a secret", name))
	}
	if w.line == nil || !showsValue {
		report()
		return
	}
	w.Capture(at, func() { w.InStep(effect.Variable, allowlist.Arg{Text: name, Span: at}, w.Dir, report) })
}

// CheckAmbient is like CheckEnvironment, for variables that name files which every shell or program loads. A file
// outside the project belongs to the user's own set-up, so its effect is marked as ambient.
func (w *Walk) CheckAmbient(what string, at reason.Span, variables ...string) {
	for _, name := range variables {
		check := func() { w.CheckEnvironment(what, at, name) }
		if w.line == nil || w.Project == nil || w.Env.Get(name) == "" || w.CodeFolderInProject(w.Dir, name) != "" {
			check()
		} else {
			w.line.MarkAmbient(check)
		}
	}
}

// noteListed records the names that a glob or a search has yielded.
func (w *Walk) noteListed(names []string) {
	if w.line != nil {
		w.line.NoteListed(names...)
	}
}

// IfMissing judges commands that run only if the file which a word has tested is not there.
func (w *Walk) IfMissing(word reason.Span, judge func()) {
	if w.line == nil {
		judge()
	} else {
		w.line.IfMissing(word, judge)
	}
}
