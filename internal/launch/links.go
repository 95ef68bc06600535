package launch

import (
	"io/fs"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
)

// looksAtLink reports whether a value names a link in the project that the call
// describes without following it. That shows no more than a listing of its folder.
func (w *Walk) looksAtLink(call *allowlist.Call, value allowlist.Value, dir string) bool {
	flags := call.Behavior.KeepsLinksWith
	if w.Strict || flags == "" || value.Kind != allowlist.Path || value.Unknown || !hasOnly(call, strings.Fields(flags)...) {
		return false
	}
	link, err := w.Project.Route(dir, value.Text, true)
	if err != nil || link.Mode&fs.ModeSymlink == 0 || w.Project.CheckEntry(link.Path, value.Text, value.Span) != nil {
		return false
	}
	// Without -l or -d, ls lists the folder that a link leads to. To BSD's, a late flag is an operand.
	if call.Behavior.Model != program.List || call.Stray == nil && (hasFlag(call, "-l") || hasFlag(call, "-d")) {
		return true
	}
	target, err := w.Project.Resolve(dir, value.Text)
	return err == nil && !target.Mode.IsDir() && len(call.Flags) == 0
}
