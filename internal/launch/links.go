package launch

import (
	"io/fs"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
)

// looksAtLink reports whether a value names a link in the project that the call
// describes without following it. That shows no more than a listing of its folder.
func (w *Walk) looksAtLink(call *allowlist.Call, value allowlist.Value, dir string) bool {
	flags := call.Behavior.KeepsLinksWith
	if flags == "" || value.Kind != allowlist.Path || !hasOnly(call, strings.Fields(flags)...) || !w.isOwnLink(value.Arg, dir) {
		return false
	}
	// Without -l or -d, ls lists the folder that a link leads to. BSD's ls takes a flag after an operand for another operand.
	if call.Behavior.Model != program.List || call.Stray == nil && (hasFlag(call, "-l") || hasFlag(call, "-d")) {
		return true
	}
	target, err := w.Project.Resolve(dir, value.Text)
	return err == nil && !target.Mode.IsDir() && len(call.Flags) == 0
}

// CheckLink is CheckPath for a word whose last link the shell does not follow, as in test -L.
func (w *Walk) CheckLink(word allowlist.Arg, dir string) {
	if !w.isOwnLink(word, dir) {
		w.CheckPath(word, dir, effect.Lists)
	} else if w.step != nil {
		w.step.Read(w.step.Entry(word), effect.Lists)
	}
}

// isOwnLink reports whether a word names a link that itself may be read.
func (w *Walk) isOwnLink(word allowlist.Arg, dir string) bool {
	if w.Strict || word.Unknown {
		return false
	}
	link, err := w.Project.Route(dir, word.Text, true)
	return err == nil && link.Mode&fs.ModeSymlink != 0 && w.Project.CheckEntry(link.Path, word.Text, word.Span) == nil
}
