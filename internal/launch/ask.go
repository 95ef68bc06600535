package launch

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/reason"
)

// checkAskList applies the policy's ask list. An entry matches a command that has
// its program and then its words in order, so that flags in between do not hide it.
func (w *Walk) checkAskList(argv []allowlist.Arg) {
	for _, rule := range w.Policy.Ask {
		words := strings.Fields(rule)
		if len(words) == 0 || !w.sameProgram(words[0], argv[0].Text) {
			continue
		}
		words = words[1:]
		for _, arg := range argv[1:] {
			if len(words) > 0 && (arg.Text == words[0] || strings.HasPrefix(arg.Text, words[0]+"=")) {
				words = words[1:]
			}
		}
		if len(words) == 0 {
			w.Report(reason.PolicyAsk.At(argv[0].Span, "your policy asks first for %s", rule))
		}
	}
}

func (w *Walk) sameProgram(a, b string) bool {
	a, b = path.Base(a), path.Base(b)
	entry := w.tableEntry(a)
	return a == b || entry != nil && slices.Contains(entry.Names(), b)
}

// SeekAskList applies the ask list to the bare words of a line that could not be followed everywhere.
func (w *Walk) SeekAskList(command string) {
	if w.line == nil || w.Project == nil || w.Policy.Ask == nil || !slices.ContainsFunc(w.line.Effects, effect.Effect.Unfollowed) {
		return
	}
	var words []allowlist.Arg
	for word := range strings.FieldsFuncSeq(command, func(r rune) bool { return strings.ContainsRune(" \t\n;&|(){}`'\"\\", r) }) {
		words = append(words, allowlist.Arg{Text: word, Span: reason.Span{End: len(command)}})
	}
	w.Hide(func() {
		for i := range words {
			w.checkAskList(words[i:])
		}
	})
}
