package launch

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/world"
)

// madeUpName returns the output of mktemp. That is a made-up name that stands for the one that mktemp will pick, so
// that later commands can be followed. If the folder can be entered, mktemp is assumed to succeed.
func (w *Walk) madeUpName(l Launch) stream.Printer {
	word, step := l.Argv[0], w.step
	return func() stream.Output {
		entry := catalogue.Known(word.Text)
		if entry == nil || entry.Behavior.Model != program.MakeTemporary || word.Unknown || len(l.Settings)+len(l.Exported) > 0 {
			return stream.Output{}
		}
		call, doubts := catalogue.Describe(entry, l.Argv)
		template := world.Join(cmp.Or(w.Env.Get("TMPDIR"), "/tmp"), "tmp.XXXXXX")
		if len(call.Operands) == 1 {
			template = call.Operands[0].Text
		}
		if doubts != nil || !hasOnly(call, "-d", "--directory", "-q", "--quiet") || len(call.Operands) > 1 || !strings.HasSuffix(template, "XXX") {
			return stream.Output{}
		}
		name := allowlist.Arg{Text: fmt.Sprint(template, word.Span.Start), Span: word.Span}
		target, err := w.Project.Resolve(l.Dir, name.Text)
		if err != nil || target.Exists || !w.Project.System().CanEnter(path.Dir(target.Path)) || !w.Refines() {
			return stream.Output{}
		}
		if manner := effect.Replaces; step != nil {
			if !hasOnly(call, "-q", "--quiet") {
				manner = effect.MakesFolder
			}
			step.Write(step.Follow(name), manner)
		}
		return stream.Output{Value: stream.Text(name.Text + "\n")}
	}
}
