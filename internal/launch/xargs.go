package launch

import (
	"math"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

// xargs judges the commands that xargs starts, and returns what is known of their output.
func (w *Walk) xargs(call *allowlist.Call, l Launch) stream.Printer {
	content := takeInput(l.In)
	if l.In = (&stream.Input{Empty: true}); l.Argv == nil {
		l.Argv = []allowlist.Arg{{Text: "echo", Span: call.Span}}
	}
	like := allowlist.Arg{Span: call.Span}
	if names, known := xargsItems(call, content); known {
		return w.xargsOn(stream.LooseArgs(names, like), call, l)
	}
	// The names in a file are used only for the effects, since a verdict must not depend on what a file holds now.
	unknown := []allowlist.Arg{{Span: call.Span, Unknown: true, Loose: true}}
	if names, listed := w.listedIn(content.LinesOf, call); listed && w.objects(func() { w.xargsOn(unknown, call, l) }) {
		w.step.Rely(allowlist.Arg{Text: content.LinesOf, Span: call.Span})
		w.Hide(func() { w.xargsOn(stream.LooseArgs(names, like), call, l) })
		return nil
	}
	w.xargsOn(unknown, call, l)
	return nil
}

func (w *Walk) xargsOn(items []allowlist.Arg, call *allowlist.Call, l Launch) stream.Printer {
	placeholders := call.Uses(allowlist.Placeholder)
	switch {
	case placeholders == nil:
		return w.launchOn(items, call, l)
	case slices.ContainsFunc(call.Flags, isCount), len(placeholders) > 1, placeholders[0].Value.Text == "":
		w.Report(reason.BadArgument.At(placeholders[0].Span, "versions of xargs differ on -I with these flags"))
	case countHolding(l.Argv[1:], placeholders[0].Value.Text) > bsdReplaceCount:
		w.Report(reason.BadArgument.At(placeholders[0].Span, "BSD xargs replaces %s in %d arguments only, and passes the others as typed",
			placeholders[0].Value.Text, bsdReplaceCount).WithHint("use it in fewer arguments"))
	default:
		w.launchEach(items, placeholders[0].Value.Text, l)
	}
	return nil
}

// isCount reports whether a flag of xargs makes GNU's forget an earlier -I.
func isCount(use allowlist.Use) bool {
	return use.Name == "-L" || use.Name == "-n" || use.Name == "--max-args"
}

// xargsItems returns every argument that xargs could make of its input.
func xargsItems(call *allowlist.Call, content stream.Output) ([]string, bool) {
	const quoting = "'\"\\\v\f\r"
	separators := call.Uses(allowlist.NullSeparated, allowlist.Delimiter)
	switch {
	case len(separators) > 1:
		return nil, false
	case call.Has(allowlist.NullSeparated):
		return content.Records(0)
	case separators != nil:
		lines, ok := content.Records('\n')
		return lines, ok && (separators[0].Value.Text == `\n` || separators[0].Value.Text == "\n")
	case call.Has(allowlist.Placeholder):
		lines, ok := content.Records('\n')
		return lines, ok && !slices.ContainsFunc(lines, func(line string) bool {
			return strings.ContainsAny(line, quoting) || line != strings.Join(strings.Fields(line), " ")
		})
	}
	return content.Words(quoting)
}

// launchOn judges a command with some of items after its arguments, or with none.
func (w *Walk) launchOn(items []allowlist.Arg, call *allowlist.Call, l Launch) stream.Printer {
	bare := w.Launch(l)
	full := bare
	if len(items) > 0 {
		l.Argv = slices.Concat(l.Argv, items)
		full = w.Launch(l)
	}
	return func() stream.Output {
		// xargs may split the files over several runs. Only a search is sure to list the same names then as in one run
		// over all the files. The output of parallel runs is unknown, since they may mix their lines.
		entry := w.tableEntry(l.Argv[0].Text)
		searches := entry != nil && (entry.Behavior.Model == program.Grep || entry.Behavior.Model == program.Ripgrep)
		if !searches || !hasOnly(call, "-0", "--null", "-r", "--no-run-if-empty", "-n") || !w.Refines() {
			return stream.Output{}
		}
		without, with := bare.Print(), full.Print()
		if !without.Listing || !with.Listing || without.Separator != with.Separator {
			return stream.Output{}
		}
		return stream.Output{Listing: true, Names: slices.Concat(without.Names, with.Names), Separator: with.Separator}
	}
}

// The limits of -I in BSD's xargs.
const (
	bsdReplaceLimit = 255 // bytes, at which it cuts an argument short
	bsdReplaceCount = 5   // arguments in which it replaces
)

// countHolding returns how many of args may hold the placeholder.
func countHolding(args []allowlist.Arg, placeholder string) (count int) {
	for _, arg := range args {
		if arg.Unknown && arg.Loose {
			return math.MaxInt
		}
		if arg.Unknown || strings.Contains(arg.Text, placeholder) {
			count++
		}
	}
	return count
}

// launchEach judges a command once for each item, with the item in the place of placeholder.
func (w *Walk) launchEach(items []allowlist.Arg, placeholder string, l Launch) {
	if len(items) == 0 {
		defer w.Idle()()
		items = []allowlist.Arg{{Text: stream.Placeholder}}
	}
	template := l.Argv
	for _, item := range items {
		if w.Exhausted() {
			return
		}
		l.Argv = slices.Clone(template)
		for i, arg := range template {
			found := strings.Contains(arg.Text, placeholder)
			replaced := strings.ReplaceAll(arg.Text, placeholder, item.Text)
			switch {
			case arg.Unknown, found && (i == 0 || item.Unknown || len(replaced) >= bsdReplaceLimit):
				l.Argv[i] = allowlist.Arg{Span: arg.Span, Unknown: true, Loose: arg.Loose}
			case found:
				l.Argv[i].Text = replaced
			}
		}
		w.Launch(l)
	}
}
