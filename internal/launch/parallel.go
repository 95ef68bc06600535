package launch

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/stream"
)

// repeat guesses which commands GNU parallel builds from its words, and reports whether it found any.
func (w *Walk) repeat(words []allowlist.Arg, l Launch) bool {
	command, items := words, []allowlist.Arg{{Span: w.step.Span(), Unknown: true, Loose: true}}
	if i := slices.IndexFunc(words, func(word allowlist.Arg) bool { return word.Text == ":::" }); i >= 0 {
		command, items = words[:i], words[i+1:]
	} else if lines, known := takeInput(l.In).Records('\n'); known {
		items = stream.LooseArgs(lines, allowlist.Arg{Span: w.step.Span()})
	}
	if len(command) == 1 && !command[0].Unknown { // as in parallel 'rm {}'
		quoted := command[0]
		command = nil
		for text := range strings.FieldsSeq(quoted.Text) {
			command = append(command, allowlist.Arg{Text: text, Span: quoted.Span})
		}
	}
	if len(command) == 0 || !w.namesProgram(command[0], l.Dir) {
		w.suspect(words)
		return false
	}
	l.In = &stream.Input{Empty: true}
	if countHolding(command, "{}") > 0 {
		w.launchEach(items, "{}", l.inner(command))
	} else {
		w.Launch(l.inner(slices.Concat(command, items)))
	}
	return true
}
