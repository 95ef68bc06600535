package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// This file tells the names that are written on the line from those that a glob, a search or the environment supplies.

// NoteListed records that a glob, or a program that lists paths, has yielded these names.
func (l *Line) NoteListed(names ...string) {
	if l.listed == nil {
		l.listed = map[string]bool{}
	}
	for _, name := range names {
		l.listed[path.Base(name)] = true
	}
}

// Listed reports whether an effect's file was picked by a glob or a search, and not named on the line.
func (l *Line) Listed(e Effect) bool {
	name := path.Base(e.Word.Text)
	return e.Word.Loose || l.listed[name] && !strings.Contains(l.typed(e), name)
}

// Prefix returns how the unknown word of an effect begins, as far as the line spells it out.
func (l *Line) Prefix(e Effect) string {
	if e.Word.Text != "" || e.Step.Script != nil {
		return e.Word.Text
	}
	typed := l.typed(e)
	// An unquoted variable may be split into words, so the argument has lost the beginning of its value.
	// Look for the assignment instead.
	if name, isVariable := strings.CutPrefix(typed, "$"); isVariable {
		name, _, _ = strings.Cut(strings.TrimPrefix(name, "{"), "/")
		assigned := strings.TrimSuffix(name, "}") + "="
		if _, value, _ := strings.Cut(l.Source, assigned); strings.Count(l.Source, assigned) == 1 && strings.HasPrefix(strings.TrimPrefix(value, `"`), "/") {
			typed = strings.TrimPrefix(value, `"`)
		}
	}
	if strings.HasPrefix(strings.TrimPrefix(typed, `"`), "${TMPDIR:-/tmp}") { // TMPDIR would be known if it were set
		return "/tmp/"
	}
	if end := strings.IndexAny(typed, "$`\"'\\*?[{~ ;\n"); end > 0 && !strings.ContainsAny(typed[end:end+1], " ;\n") {
		return typed[:end]
	}
	return ""
}

// EndsIn reports whether the unknown word of an effect ends in some text, as the line spells it.
func (l *Line) EndsIn(e Effect, text string) bool {
	return strings.HasSuffix(strings.TrimSuffix(l.typed(e), `"`), text)
}

func (l *Line) typed(e Effect) string {
	if e.Span.End > len(l.Source) {
		return ""
	}
	return l.Source[e.Span.Start:e.Span.End]
}

// MarkAmbient calls record, and marks the effects that it records as [Effect.Ambient].
func (l *Line) MarkAmbient(record func()) {
	from := len(l.Effects)
	record()
	for i := from; i < len(l.Effects); i++ {
		l.Effects[i].Ambient = true
	}
}

// IfMissing calls record for steps that run only if a tested file is missing. word is the test's operand. If the file
// exists and is not empty, and no step has changed it, those steps' effects on it are [Effect.Prevented].
func (l *Line) IfMissing(word reason.Span, record func()) {
	present := ""
	for _, e := range l.Effects {
		if e.Manner == Lists && e.Word.Span == word && l.Project.Size(e.Target) > 0 && !l.changesAround(e.Target) {
			present = e.Target
		}
	}
	from := len(l.Effects)
	record()
	for i := from; i < len(l.Effects); i++ {
		if e := &l.Effects[i]; present != "" && e.Target == present {
			e.Prevented = true
		}
	}
}

// changesAround reports whether a step so far changes a file, or a folder above it.
func (l *Line) changesAround(file string) bool {
	return slices.ContainsFunc(l.Effects, func(e Effect) bool { return e.Changes() && e.Target != "" && world.Within(e.Target, file) })
}
