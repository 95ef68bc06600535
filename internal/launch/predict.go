package launch

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/reach"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/world"
)

// predict returns what a call that has passed would print, for the few commands
// whose output agents hand to others as arguments.
func (w *Walk) predict(call *allowlist.Call, executable string, l Launch) stream.Printer {
	step := w.step
	return func() stream.Output {
		switch prints := call.Behavior.Output; {
		case isFollowedFilter(call):
			return w.filter(call, takeInput(l.In))
		case fileOfLines(call) != "":
			return stream.Output{LinesOf: world.Locate(l.Dir, fileOfLines(call))}
		case w.numbersLines(call, l.Dir):
			return stream.Output{Numbered: true}
		case l.In.Empty && listsItsInput(call):
			return stream.Output{Listing: true, Separator: '\n'}
		case (prints == program.BaseName || prints == program.DirName) && executable != "":
			return stream.Output{Value: pathPart(prints, l.Argv[1:])}
		case prints == program.Sequence && executable != "" && counted(l.Argv[1:]) != "":
			return stream.Output{Value: stream.Text(counted(l.Argv[1:]))}
		case w.printsCount(call, l.Dir), prints == program.RecordIDs && picksIDs(call):
			return stream.Output{Value: stream.Value{Class: stream.Numeric}}
		case call.Behavior.Model == program.Git:
			return w.printedByGit(call, executable, l, step)
		}
		site := w.site(executable, l)
		listing, ok := reach.Printed(w.Ctx, site, call)
		if listing.TooLong {
			w.longListing = call
		}
		if !ok {
			return stream.Output{Value: stream.Value{Class: printedClass(call, l.Argv)}}
		}
		w.InStep(effect.Listing, l.Argv[0], l.Dir, func() { w.relyOnNames(site, call) })
		w.noteListed(listing.Names)
		single := listing.Once && len(listing.Names) == 1 && listing.Separator == '\n' && !strings.Contains(listing.Names[0], "\n")
		return stream.Output{Listing: true, Single: single, Names: listing.Names, Separator: listing.Separator}
	}
}

func (w *Walk) printedByGit(call *allowlist.Call, executable string, l Launch, step *effect.Step) stream.Output {
	printed := w.git.Output(w.Ctx, gitSite(executable, l), call)
	switch {
	case !printed.Known || step == nil:
	case call.Name == "git ls-files" && hasOnly(call, "-z"):
		step.RelyOnIndex()
	default:
		step.RelyOnRepository()
	}
	switch {
	case !printed.Known:
		return stream.Output{}
	case printed.Names == nil:
		return stream.Output{Value: stream.Text(printed.Text)}
	}
	w.noteListed(printed.Names)
	return stream.Output{Listing: true, Names: printed.Names, Separator: printed.Separator}
}

// printsCount reports whether a call is git rev-list --count, or grep -c on one file.
func (w *Walk) printsCount(call *allowlist.Call, dir string) bool {
	if call.Behavior.Output == program.CommitCount {
		return hasFlag(call, "--count") && keepsOutput(call)
	}
	return reach.CountsOneFile(w.Project, dir, call)
}

// counted returns what seq prints for a short run of plain numbers, or "".
func counted(args []allowlist.Arg) string {
	const most = 1000
	if len(args) == 1 {
		args = []allowlist.Arg{{Text: "1"}, args[0]}
	}
	if len(args) != 2 || !stream.IsCertain(args[0]) || !stream.IsCertain(args[1]) {
		return ""
	}
	first, validFirst := shell.PlainNumber(args[0].Text)
	last, validLast := shell.PlainNumber(args[1].Text)
	if !validFirst || !validLast || last > most {
		return ""
	}
	var lines strings.Builder
	for n := first; n <= last; n++ {
		lines.WriteString(strconv.Itoa(n) + "\n")
	}
	return lines.String()
}

func pathPart(part program.Output, args []allowlist.Arg) stream.Value {
	if len(args) > 1 && args[0].Text == "--" && !args[0].Unknown {
		args = args[1:]
	}
	unsure := func(arg allowlist.Arg) bool {
		return !stream.IsCertain(arg) || strings.Trim(arg.Text, "/") == "" || strings.Contains(arg.Text, "//")
	}
	if len(args) == 0 || len(args) > 2 || slices.ContainsFunc(args, unsure) {
		return stream.Value{}
	}
	dir, base := path.Split(strings.TrimSuffix(args[0].Text, "/"))
	switch {
	case part == program.BaseName && len(args) == 2 && base != args[1].Text:
		return stream.Text(strings.TrimSuffix(base, args[1].Text) + "\n")
	case part == program.BaseName:
		return stream.Text(base + "\n")
	case len(args) == 2:
		return stream.Value{}
	case dir == "":
		return stream.Text(".\n")
	case dir == "/":
		return stream.Text("/\n")
	}
	return stream.Text(strings.TrimSuffix(dir, "/") + "\n")
}

// printedClass returns what is known of the output of programs that print only numbers or plain words, as long as
// their arguments are plain too.
func printedClass(call *allowlist.Call, argv []allowlist.Arg) stream.Class {
	plain := !slices.ContainsFunc(argv, func(arg allowlist.Arg) bool {
		return arg.Unknown || strings.ContainsAny(arg.Text, stream.GlobCharacters) || arg.Text == "--help" || arg.Text == "--version"
	})
	switch prints := call.Behavior.Output; {
	case !plain:
	case prints == program.Counts && len(call.Values()) == 0, prints == program.Number,
		prints == program.Sequence && len(call.Flags) == 0 && allNumeric(argv[1:]):
		return stream.Numeric
	case prints == program.Counts, prints == program.PlainWords:
		return stream.GlobFree
	}
	return stream.Anything
}

func allNumeric(args []allowlist.Arg) bool {
	return !slices.ContainsFunc(args, func(arg allowlist.Arg) bool { return stream.Text(arg.Text).Widened() != stream.Numeric })
}
