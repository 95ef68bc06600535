package sh

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

// printf judges a format. %n and -v assign, and zsh evaluates the argument of a
// numeric conversion as arithmetic.
func (r *runner) printf(call *allowlist.Call, l builtinCall) {
	args := l.Argv[1:]
	if len(args) > 1 && args[0].Text == "--" {
		args = args[1:]
	}
	if len(args) == 0 {
		return
	}
	format, args := args[0], args[1:]
	conversions, ok := readFormat(format.Text)
	switch {
	case format.Unknown || format.Loose:
		r.Report(reason.UnknownValue.At(format.Span, "the format of printf is not known until the command runs").
			WithHint(`write printf '%s' "$value"`))
	case strings.HasPrefix(format.Text, "-v"):
		r.Report(reason.UnsafeAssignment.At(format.Span, "-v makes %s assign to a variable", call.Name))
	case !ok, strings.Contains(conversions, "*") && !r.Refines():
		r.Report(reason.BadArgument.At(format.Span, "rocheck does not understand this format").
			WithHint("use %s, %b, %c, %q and the numeric conversions"))
	case strings.Trim(conversions, "sbcq") != "":
		shifted := false // after an unknown number of arguments, any later one may go to any conversion
		for i, arg := range args {
			if shifted = shifted || arg.Loose; shifted || strings.IndexByte("sbcq", conversions[i%len(conversions)]) < 0 {
				r.checkNumbers([]allowlist.Arg{withoutPoint(arg)})
			}
		}
	}
}

// printedLines is what printf prints, in the two usual ways to write a list: '%s\n' a b, and 'a\nb\n'.
func (r *runner) printedLines(args []allowlist.Arg) stream.Output {
	if len(args) == 0 || args[0].Unknown || args[0].Loose {
		return stream.Output{}
	}
	lines := slices.Clone(args[1:])
	if format := args[0].Text; format != `%s\n` {
		text, ended := strings.CutSuffix(format, `\n`)
		if !ended || len(lines) > 0 || strings.Contains(text, "%") {
			return stream.Output{}
		}
		for line := range strings.SplitSeq(text, `\n`) {
			lines = append(lines, allowlist.Arg{Text: line})
		}
	}
	var printed strings.Builder
	for _, line := range lines {
		if !stream.IsCertain(line) {
			return stream.Output{}
		}
		printed.WriteString(line.Text + "\n")
	}
	if len(lines) == 0 || !r.Refines() {
		return stream.Output{}
	}
	return stream.Output{Value: stream.Text(printed.String())}
}

func withoutPoint(arg allowlist.Arg) allowlist.Arg {
	if !arg.Unknown {
		arg.Text = strings.Replace(arg.Text, ".", "", 1)
	}
	return arg
}

// readFormat returns the letter of each conversion in a format, and a * for each width that an argument gives.
func readFormat(format string) (conversions string, ok bool) {
	// zsh decodes escapes before it looks for conversions.
	for _, percent := range [...]string{`\45`, `\045`, `\445`, `\x25`, `\u`, `\U`, `\%`} {
		if strings.Contains(format, percent) {
			return "", false
		}
	}
	for {
		_, rest, found := strings.Cut(format, "%")
		if !found {
			return conversions, true
		}
		if format, found = strings.CutPrefix(rest, "%"); found {
			continue
		}
		if rest, found = strings.CutPrefix(strings.TrimLeft(rest, "-+ #0"), "*"); found {
			conversions += "*"
		} else {
			rest = strings.TrimLeft(rest, "0123456789")
		}
		if rest, found = strings.CutPrefix(rest, ".*"); found {
			conversions += "*"
		} else if !strings.HasSuffix(conversions, "*") || strings.HasPrefix(rest, ".") {
			rest = strings.TrimLeft(rest, "-+ #0123456789.")
		}
		if rest == "" || strings.IndexByte("sbcqdiouxXeEfgG", rest[0]) < 0 {
			return "", false
		}
		conversions, format = conversions+rest[:1], rest[1:]
	}
}
