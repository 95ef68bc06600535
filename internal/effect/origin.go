package effect

import (
	"path"
	"strings"
)

// This file tells what stands on the line from what a glob, a search or the environment brings to it.

// NoteListed says that a glob, or a program that lists paths, has yielded these.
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
	if strings.HasPrefix(strings.TrimPrefix(typed, `"`), "${TMPDIR:-/tmp}") { // TMPDIR would be known if it were set
		return "/tmp/"
	}
	if end := strings.IndexAny(typed, "$`\"'\\*?[{~ "); end > 0 && typed[end] != ' ' {
		return typed[:end]
	}
	return ""
}

func (l *Line) typed(e Effect) string {
	if e.Span.End > len(l.Source) {
		return ""
	}
	return l.Source[e.Span.Start:e.Span.End]
}

// MarkAmbient marks the effects that record gives the line as [Effect.Ambient].
func (l *Line) MarkAmbient(record func()) {
	from := len(l.Effects)
	record()
	for i := from; i < len(l.Effects); i++ {
		l.Effects[i].Ambient = true
	}
}
