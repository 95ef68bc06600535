package launch

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

// An fdAction is the command that fd runs on what it finds.
type fdAction struct {
	flag  allowlist.Arg
	argv  []allowlist.Arg
	batch bool // it gets many names at once
}

// splitFd removes the -x or -X command from the end of a call of fd. The call that is left lists the
// names that the command would get.
func (w *Walk) splitFd(entry *allowlist.Command, argv []allowlist.Arg) ([]allowlist.Arg, *fdAction) {
	if entry.Behavior.Model != program.Fd {
		return argv, nil
	}
	i := slices.IndexFunc(argv, func(arg allowlist.Arg) bool {
		return slices.Contains([]string{"-x", "--exec", "-X", "--exec-batch"}, arg.Text)
	})
	if i < 0 || i == len(argv)-1 || !w.Refines() {
		return argv, nil
	}
	action := &fdAction{flag: argv[i], argv: argv[i+1:], batch: argv[i].Text == "-X" || argv[i].Text == "--exec-batch"}
	if last := argv[len(argv)-1]; last.Text == ";" && !last.Unknown && !last.Loose && len(action.argv) > 1 {
		action.argv = action.argv[:len(action.argv)-1]
	}
	// Braces other than {} stand for parts of a name. After ; or --, the words may belong to fd again.
	odd := slices.ContainsFunc(argv[i:i+1+len(action.argv)], func(arg allowlist.Arg) bool {
		return arg.Unknown || arg.Loose || arg.Text == ";" || arg.Text == "--" || strings.ContainsAny(strings.ReplaceAll(arg.Text, "{}", ""), "{}")
	})
	if call, findings := entry.Match(argv[:i]); odd || findings != nil || call.Dashes {
		return argv, nil
	}
	return append(slices.Clip(argv[:i]), allowlist.Arg{Text: "--print0", Span: action.flag.Span}), action
}

// runAction judges the command of fd with the names that it found.
func (w *Walk) runAction(action *fdAction, found stream.Output, l Launch) {
	names, known := found.Records(0)
	items := stream.LooseArgs(spellings(names), action.flag)
	if !known {
		w.Report(reason.UnknownValue.At(action.flag.Span, "rocheck cannot tell which files fd would hand to this command"))
		items = []allowlist.Arg{{Span: action.flag.Span, Unknown: true, Loose: true}}
	}
	argv := slices.Clip(action.argv)
	if countHolding(argv, "{}") == 0 {
		argv = append(argv, allowlist.Arg{Text: "{}", Span: action.flag.Span})
	}
	l.In = l.In.Shared()
	w.InAnyOrder(func() {
		switch last := argv[len(argv)-1]; {
		case !action.batch:
			w.launchEach(items, "{}", l.inner(argv))
		case last.Text == "{}":
			w.findExec(append(argv, allowlist.Arg{Text: "+", Span: last.Span}), items, l.inner(nil))
		default:
			w.Report(reason.BadArgument.At(action.flag.Span, "with %s, rocheck follows {} only as the last argument", action.flag.Text))
		}
	})
}

// spellings returns each name as the versions of fd hand it over: with or without ./ before it and / after it.
func spellings(names []string) []string {
	var all []string
	for _, name := range names {
		bare := strings.TrimPrefix(name, "./")
		all = append(all, name, bare, strings.TrimSuffix(name, "/"), strings.TrimSuffix(bare, "/"))
	}
	slices.Sort(all)
	return slices.Compact(all)
}
