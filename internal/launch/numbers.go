package launch

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// This file follows a line number from grep -n, through cut, to a script of sed.

// numbersLines reports whether each line that a call prints starts with its number and a colon.
func (w *Walk) numbersLines(call *allowlist.Call, dir string) bool {
	if call.Behavior.Model != program.Grep || !hasFlag(call, "-n") || !hasOnly(call, "-n", "-i", "-v", "-E", "-F", "-w", "-x", "-m") ||
		len(call.Operands) > 2 || call.Stray != nil {
		return false
	}
	if len(call.Operands) < 2 {
		return true
	}
	// Some greps print "Binary file NAME matches" instead. With a plain name, that is only an error to sed and to arithmetic.
	file := call.Operands[1]
	target, err := w.Project.Resolve(dir, file.Text)
	return err == nil && target.Mode.IsRegular() && !file.Loose && isPlainName(file.Text)
}

func isPlainName(name string) bool {
	return !slices.ContainsFunc([]byte(name), func(c byte) bool {
		return c != '_' && (c < '-' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z')
	})
}

// takesNumber reports whether a call is cut -d: -f1 on its input.
func takesNumber(call *allowlist.Call) bool {
	has := func(flag, value string) bool {
		return slices.ContainsFunc(call.Flags, func(use allowlist.Use) bool {
			return use.Name == flag && use.Value.Text == value && !use.Value.Unknown
		})
	}
	return call.Behavior.Output == program.Fields && len(call.Flags) == 2 && len(call.Operands) == 0 && has("-d", ":") && has("-f", "1")
}

// withRanges replaces each range of lines whose numbers are not known with a fixed one, so that sed's script can be judged.
func (w *Walk) withRanges(entry *allowlist.Command, argv []allowlist.Arg, ranges []reason.Span) []allowlist.Arg {
	if ranges == nil || entry.Behavior.Output != program.LineRange {
		return argv
	}
	filled := slices.Clone(argv)
	var spans []reason.Span
	for i, arg := range argv {
		if arg.Unknown && !arg.Loose && slices.Contains(ranges, arg.Span) {
			filled[i], spans = allowlist.Arg{Text: "1p", Span: arg.Span}, append(spans, arg.Span)
		}
	}
	if spans == nil || !w.Refines() {
		return argv
	}
	call, _ := entry.Match(filled)
	if slices.ContainsFunc(append(call.Values(), call.Stray...), func(v allowlist.Value) bool {
		return v.Kind != allowlist.Source && slices.Contains(spans, v.Span)
	}) {
		return argv
	}
	return filled
}
