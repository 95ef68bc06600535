package analyzer

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/reach"
	"github.com/rocheck/rocheck/reason"
)

// maxScripts bounds `bash -c` inside `bash -c`.
const maxScripts = 4

// wrapped judges the commands that a call starts, if any.
func (j *judge) wrapped(call *allowlist.Call, executable string, l launch) flow {
	inner := launch{argv: call.Wrapped, state: l.state, in: l.in, external: true}
	result := unchanged(l.state)
	j.checkUnwrapped(call)
	switch name := path.Base(call.Name); {
	case name == "xargs":
		j.xargs(call, inner)
	case call.Has(allowlist.RunsScript):
		j.script(call, inner)
	case name == "env":
		inner.argv = j.envCommand(call)
		fallthrough
	case call.Wrapped != nil:
		if printed := j.launch(inner).output; name == "env" || name == "nice" {
			result.output = orNothing(printed) // others may cut it short, or rewrite it
		}
	case mayReadInput(call) && (l.in.content == nil || !keepsLines(call)):
		l.in.markRead()
	}
	for i, use := range call.Flags {
		if use.Argv != nil {
			names, findings := reach.Passed(j.ctx, j.site(executable, l), call, i)
			j.report(findings...)
			j.findExec(use.Argv, names, launch{state: l.state, in: l.in.shared(), external: true})
		}
	}
	return result
}

// envCommand judges the settings that env is given, and returns the command after them.
func (j *judge) envCommand(call *allowlist.Call) []allowlist.Arg {
	for i, arg := range call.Wrapped {
		name, setting, isSetting := strings.Cut(arg.Text, "=")
		if !isSetting || arg.Loose {
			return call.Wrapped[i:]
		}
		arg.Text = setting
		j.checkSetting(name, valueOf(arg), arg.Span)
	}
	j.report(reason.CommandReveals.At(call.Span, "env with no command would print the environment"))
	return nil
}

func (j *judge) script(call *allowlist.Call, l launch) {
	source := call.Operands[0]
	if len(j.scripts) == maxScripts {
		j.report(reason.TooComplex.At(source.Span, "shells are nested more than %d deep", maxScripts))
		return
	}
	s := state{pwd: l.state.pwd, dir: l.state.dir}
	for i, arg := range call.Operands[1:] {
		if arg.Loose {
			break
		}
		s = s.with(strconv.Itoa(i), valueOf(arg.Arg))
	}
	j.scripts = append(j.scripts, source.Span)
	j.runSource(source.Text, call.Name, []state{s}, l.in.shared)
	j.scripts = j.scripts[:len(j.scripts)-1]
}

func (j *judge) xargs(call *allowlist.Call, l launch) {
	names, ok := xargsItems(call, l.in.take())
	if l.in = new(input); l.argv == nil {
		l.argv = []allowlist.Arg{{Text: "echo", Span: call.Span}}
	}
	items := looseArgs(names, allowlist.Arg{Span: call.Span})
	if !ok {
		items = []allowlist.Arg{{Span: call.Span, Unknown: true, Loose: true}}
	}
	placeholders := call.Uses(allowlist.Placeholder)
	switch {
	case placeholders == nil:
		j.launchOn(items, l)
	case slices.ContainsFunc(call.Flags, isCount), len(placeholders) > 1, placeholders[0].Value.Text == "":
		j.report(reason.BadArgument.At(placeholders[0].Span, "versions of xargs differ on -I with these flags"))
	case countHolding(l.argv[1:], placeholders[0].Value.Text) > bsdReplaceCount:
		j.report(reason.BadArgument.At(placeholders[0].Span, "BSD xargs replaces %s in %d arguments only, and passes the others as typed",
			placeholders[0].Value.Text, bsdReplaceCount).WithHint("use it in fewer arguments"))
	default:
		j.launchEach(items, placeholders[0].Value.Text, l)
	}
}

// isCount reports whether a flag of xargs makes GNU's forget an earlier -I.
func isCount(use allowlist.Use) bool {
	return use.Name == "-L" || use.Name == "-n" || use.Name == "--max-args"
}

// xargsItems returns every argument that xargs could make of its input.
func xargsItems(call *allowlist.Call, content output) ([]string, bool) {
	const quoting = "'\"\\\v\f\r"
	separators := call.Uses(allowlist.NullSeparated, allowlist.Delimiter)
	switch {
	case len(separators) > 1:
		return nil, false
	case call.Has(allowlist.NullSeparated):
		return content.records(0)
	case separators != nil:
		lines, ok := content.records('\n')
		return lines, ok && (separators[0].Value.Text == `\n` || separators[0].Value.Text == "\n")
	case call.Has(allowlist.Placeholder):
		lines, ok := content.records('\n')
		return lines, ok && !slices.ContainsFunc(lines, func(line string) bool {
			return strings.ContainsAny(line, quoting) || line != strings.Join(strings.Fields(line), " ")
		})
	}
	return content.words(quoting)
}

// findExec judges the command of a find -exec, which ends in ";" or "{} +".
func (j *judge) findExec(argv []allowlist.Arg, names []string, l launch) {
	last := len(argv) - 1
	items := looseArgs(names, argv[last-1])
	if l.argv = argv[:last]; argv[last].Text == ";" {
		j.launchEach(items, "{}", l)
		return
	}
	l.argv = argv[:last-1]
	if i := slices.IndexFunc(l.argv, func(arg allowlist.Arg) bool { return strings.Contains(arg.Text, "{}") }); i >= 0 || last == 1 {
		j.report(reason.BadArgument.At(argv[max(i, 0)].Span, "with +, {} may only be the last argument of a command"))
	}
	if len(items) == 0 {
		items = looseArgs([]string{standIn}, argv[last-1])
	}
	l.argv = slices.Concat(l.argv, items)
	j.launch(l)
}

// launchOn judges a command with some of items after its arguments, or with none.
func (j *judge) launchOn(items []allowlist.Arg, l launch) {
	j.launch(l)
	if len(items) > 0 {
		l.argv = slices.Concat(l.argv, items)
		j.launch(l)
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
func (j *judge) launchEach(items []allowlist.Arg, placeholder string, l launch) {
	if len(items) == 0 {
		items = []allowlist.Arg{{Text: standIn}}
	}
	template := l.argv
	for _, item := range items {
		if j.exhausted() {
			return
		}
		l.argv = slices.Clone(template)
		for i, arg := range template {
			found := strings.Contains(arg.Text, placeholder)
			replaced := strings.ReplaceAll(arg.Text, placeholder, item.Text)
			switch {
			case arg.Unknown, found && (i == 0 || item.Unknown || len(replaced) >= bsdReplaceLimit):
				l.argv[i] = allowlist.Arg{Span: arg.Span, Unknown: true, Loose: arg.Loose}
			case found:
				l.argv[i].Text = replaced
			}
		}
		j.launch(l)
	}
}
