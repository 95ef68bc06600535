package launch

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/stream"
)

// This file knows what programs do with their standard input.

// isFollowedFilter reports whether what a call prints can be worked out from its input.
func isFollowedFilter(call *allowlist.Call) bool {
	return keepsLines(call) || takesNumber(call) || dropsDot(call) || endsWithNUL(call)
}

// filter returns what a followed filter prints when content is its input.
func (w *Walk) filter(call *allowlist.Call, content stream.Output) stream.Output {
	switch {
	case keepsLines(call) && (content.Numbered || content.Whole || content.LinesOf != ""):
		return content
	case keepsLines(call):
		return filtered(call, content)
	case takesNumber(call) && content.Numbered && w.Refines():
		return stream.Output{Value: stream.Value{Class: stream.Numeric, Whole: true}}
	}
	lines, known := content.Records('\n')
	if takesNumber(call) || !content.Listing || !known || !w.Refines() {
		return stream.Output{}
	}
	if endsWithNUL(call) {
		// A NUL in a name would divide it too, but no path has one.
		return stream.Output{Listing: true, Names: lines}
	}
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, "./")
	}
	content.Names = lines
	return content
}

// dropsDot reports whether a call is sed 's|^\./||' on its input.
func dropsDot(call *allowlist.Call) bool {
	return call.Behavior.Output == program.LineRange && len(call.Flags) == 0 && len(call.Operands) == 1 &&
		slices.Contains([]string{`s|^\./||`, `s#^\./##`, `s,^\./,,`, `s:^\./::`, `s@^\./@@`, `s/^\.\///`}, call.Operands[0].Text)
}

// endsWithNUL reports whether a call is tr '\n' '\0'.
func endsWithNUL(call *allowlist.Call) bool {
	return call.Behavior.Output == program.Translation && len(call.Flags) == 0 && len(call.Operands) == 2 &&
		stream.ValueOf(call.Operands[0].Arg) == stream.Text(`\n`) && stream.ValueOf(call.Operands[1].Arg) == stream.Text(`\0`) &&
		!call.Operands[0].Loose && !call.Operands[1].Loose
}

// fileOfLines returns the file of which a call with no other argument prints whole lines, or "".
func fileOfLines(call *allowlist.Call) string {
	if call.Behavior.Output != program.SomeLines || len(call.Flags) > 0 || len(call.Operands) != 1 {
		return ""
	}
	if file := call.Operands[0]; file.Kind == allowlist.File && stream.IsCertain(file.Arg) && !strings.HasPrefix(file.Text, "/dev/") {
		return file.Text
	}
	return ""
}

// listsItsInput reports whether a call is grep -l with no file, which prints nothing if nothing matches.
func listsItsInput(call *allowlist.Call) bool {
	return call.Behavior.Model == program.Grep && hasFlag(call, "-l") && hasOnly(call, "-l", "-i", "-E", "-F", "-w", "-x", "-s", "-I") && len(call.Operands) == 1
}

// keepsLines reports whether a call prints nothing but whole lines of its input.
func keepsLines(call *allowlist.Call) bool {
	switch call.Behavior.Output {
	case program.SomeLines, program.FirstLines, program.LastLines:
	case program.LineRange:
		if len(call.Operands) != 1 || strings.TrimLeft(call.Operands[0].Text, "0123456789,") != "p" || len(call.Flags) == 0 {
			return false
		}
	default:
		return false
	}
	// A count with a unit, as in `head -5c`, is read as a further flag, and so fails here.
	return keepsOutput(call) && !slices.ContainsFunc(call.Values(), func(v allowlist.Value) bool { return v.Kind.IsPath() })
}

// keepsOutput reports whether a call has only flags under which its entry knows what it prints.
func keepsOutput(call *allowlist.Call) bool {
	return hasOnly(call, strings.Fields(call.Behavior.OutputWith)...)
}

// filtered returns what a call that keeps lines prints of content.
func filtered(call *allowlist.Call, content stream.Output) stream.Output {
	first, _, whole := strings.Cut(content.Text, "\n")
	if content.Class == stream.Known && whole && keepsOneLine(call) && call.Behavior.Output == program.FirstLines {
		return stream.Output{Value: stream.Text(first + "\n")}
	}
	if content = content.AsListing(); !content.Listing || content.Separator != '\n' {
		return stream.Output{}
	}
	content.Single = content.Single || keepsOneLine(call)
	return content
}

// keepsOneLine reports whether a call that keeps lines is head -1 or tail -1.
func keepsOneLine(call *allowlist.Call) bool {
	prints := call.Behavior.Output
	return (prints == program.FirstLines || prints == program.LastLines) && len(call.Flags) == 1 && stream.ValueOf(call.Flags[0].Value.Arg) == stream.Text("1")
}

// mayReadInput reports whether a call may take anything from its standard input.
func mayReadInput(call *allowlist.Call) bool {
	// awk skips an empty word and reads a=b as a setting, and tail takes +2 for a count.
	isFile := func(v allowlist.Value) bool {
		return v.Kind.IsPath() && v.Text != "" && v.Text[0] != '+' && !strings.Contains(v.Text, "=")
	}
	isInput := func(v allowlist.Value) bool { return v.Text == "-" || v.Text == "/dev/stdin" }
	if slices.ContainsFunc(call.Values(), isInput) {
		return true
	}
	switch call.Behavior.Input {
	case program.Ignores:
		return false
	case program.WithoutFile:
		return !slices.ContainsFunc(call.Operands, isFile)
	case program.WithoutPair:
		return len(call.Operands) < 2
	}
	return true
}

// hasOnly reports whether a call has no flags but these.
func hasOnly(call *allowlist.Call, flags ...string) bool {
	return !slices.ContainsFunc(call.Flags, func(use allowlist.Use) bool { return !slices.Contains(flags, use.Name) })
}

func hasFlag(call *allowlist.Call, flag string) bool {
	return slices.ContainsFunc(call.Flags, func(use allowlist.Use) bool { return use.Name == flag })
}
