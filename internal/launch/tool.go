package launch

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// This file records the effects of an agent's tools other than the shell.

// Edit records a tool that changes or overwrites the named files, and deletes some of them.
func (w *Walk) Edit(files, deleted []string, overwrites bool) {
	manner := effect.Edits
	if overwrites {
		manner = effect.Replaces
	}
	w.inTool(func() {
		if len(files) == 0 {
			w.step.Doubt(reason.Span{}, "the tool names no file")
		}
		for _, name := range files {
			if word := (allowlist.Arg{Text: name}); slices.Contains(deleted, name) {
				w.step.Delete(w.step.Entry(word))
			} else {
				w.step.Write(w.step.Follow(word), manner)
			}
		}
	})
}

// Mention records a tool that may do anything with the files that its texts name.
func (w *Walk) Mention(texts []string) {
	w.inTool(func() {
		for _, text := range texts {
			if rest, found := strings.CutPrefix(text, "~/"); found {
				text = world.Join(w.Env.Home(), rest)
			}
			for _, name := range namesIn(text, false) {
				w.step.Mention(allowlist.Arg{Text: name}, false)
			}
		}
	})
}

func (w *Walk) inTool(record func()) {
	if w.Project == nil {
		w.Report(w.Problems...)
		return
	}
	w.InStep(effect.Tool, allowlist.Arg{}, w.Dir, record)
}
