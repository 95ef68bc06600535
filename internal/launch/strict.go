package launch

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// The strict profile is the standard one plus some checks, so it can never allow more.

// checkPlainPath judges a path by its text alone, as the strict profile requires. It reports whether the path passes.
func (w *Walk) checkPlainPath(arg allowlist.Arg) bool {
	if !w.Strict {
		return true
	}
	if cleaned := path.Clean(w.Project.Spell(arg.Text)); path.IsAbs(cleaned) || cleaned == ".." || strings.HasPrefix(cleaned, "../") {
		return w.Report(reason.StrictProfile.At(arg.Span, "the strict profile does not accept %s, since it is absolute or climbs out with ..", arg.Text).
			WithHint("give a relative path below the working directory"))
	}
	return true
}

// CheckUnwrapped refuses a command that starts another, under the strict profile.
func (w *Walk) CheckUnwrapped(call *allowlist.Call) {
	if !w.Strict {
		return
	}
	execs := slices.ContainsFunc(call.Flags, func(use allowlist.Use) bool { return use.Argv != nil })
	if execs || call.Command.Rest == allowlist.Program || call.Has(allowlist.RunsScript, program.ParsesOnly) {
		w.Report(reason.StrictProfile.At(call.Span, "the strict profile accepts no command that starts another, as %s does", call.Name))
	}
}
