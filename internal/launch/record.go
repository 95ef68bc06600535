package launch

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// This file has what a shell's model calls for the files that the shell itself touches.
// Each method does no more than the verdict needs unless effects are wanted.

// InStep judges something as a step of its own, about one word.
func (w *Walk) InStep(kind effect.StepKind, word allowlist.Arg, dir string, judge func()) {
	if w.line != nil {
		defer w.begin(effect.Step{Kind: kind, Argv: []allowlist.Arg{word}, Dir: dir})()
	}
	judge()
}

// begin makes a step the current one, until the function that it returns is called.
func (w *Walk) begin(step effect.Step) (end func()) {
	outer := w.step
	step.Parent, step.Script, step.Hidden, step.Idle = outer, w.outerScript, w.hidden, w.idle
	step.Stdout = w.stdout
	w.step = w.line.Begin(step)
	return func() { w.step = outer }
}

// Idle says that the commands judged from now until end is called would run for each name of an empty list.
func (w *Walk) Idle() (end func()) {
	was := w.idle
	w.idle = true
	return func() { w.idle = was }
}

// InAnyOrder judges commands that may run side by side or more than once.
func (w *Walk) InAnyOrder(judge func()) {
	if w.line == nil {
		judge()
	} else {
		w.line.InAnyOrder(judge)
	}
}

// Detach says that a job starts which runs beside the rest of the line.
func (w *Walk) Detach() {
	if w.line != nil {
		w.line.Detach()
	}
}

// LastProgram returns the step of the program that was judged last, or nil.
func (w *Walk) LastProgram() *effect.Step {
	return w.lastProgram
}

// CheckPath judges a word that names something for the shell to read, and reports whether it passes.
func (w *Walk) CheckPath(word allowlist.Arg, dir string, manner effect.Manner) bool {
	if w.step != nil {
		located := word
		if dir != w.step.Dir {
			located.Text = world.Locate(dir, word.Text)
		}
		w.step.Read(w.step.Follow(located), manner)
	}
	if word.Unknown {
		return w.Refuse(reason.UnknownValue.At(word.Span, "this path is not known until the command runs"))
	}
	return w.checkPlainPath(word) && w.Refuse(w.Project.Check(dir, word.Text, word.Span)...)
}

// Rely says that the shell is sure to open a file, or to enter a folder, that is there now.
func (w *Walk) Rely(name allowlist.Arg) {
	if w.step != nil {
		w.step.RelyOnOpening(name)
	}
}

// Write records a redirection's write.
func (w *Walk) Write(file allowlist.Arg, appends bool) {
	switch {
	case w.step == nil:
	case appends:
		w.step.Write(w.step.Follow(file), effect.Appends)
	default:
		w.step.Write(w.step.Follow(file), effect.Replaces)
	}
}

// Connect records a redirection from or to a socket.
func (w *Walk) Connect(host string, word allowlist.Arg) {
	if w.step == nil {
		return
	}
	if word.Unknown {
		host = ""
	}
	w.step.Connect(host, word, &effect.Message{To: word.Text})
}

// Glob returns the arguments that a pattern becomes. With no match that is the literal word, as in bash.
func (w *Walk) Glob(literal allowlist.Arg, pattern, dir string) []allowlist.Arg {
	matches, findings := w.Project.Glob(w.Ctx, dir, pattern, literal.Span)
	w.Refuse(findings...)
	if w.line != nil {
		w.InStep(effect.Listing, literal, dir, func() { w.recordGlob(literal, pattern, findings != nil) })
	}
	return globArguments(literal, matches)
}

func globArguments(literal allowlist.Arg, matches world.Matches) []allowlist.Arg {
	switch names := matches.Names; {
	case len(names) == 0:
		return []allowlist.Arg{literal}
	case !matches.Exact:
		return stream.LooseArgs(append(names, literal.Text), literal)
	case len(names) == 1:
		return []allowlist.Arg{{Text: names[0], Span: literal.Span}}
	default:
		return stream.LooseArgs(names, literal)
	}
}

// recordGlob records the listing of the folder in which a glob starts. Where the
// verdict refused to expand it, the matches are found all the same.
func (w *Walk) recordGlob(literal allowlist.Arg, pattern string, refused bool) {
	start, _ := path.Split(literal.Text[:strings.IndexAny(literal.Text, "*?[")])
	folder := w.step.Follow(allowlist.Arg{Text: start + ".", Span: literal.Span})
	w.step.Read(folder, effect.Lists)
	name := path.Base(pattern)
	if strings.Contains(literal.Text[len(start):], "/") || strings.Contains(name, "**") {
		name = ""
	}
	w.step.RelyOnNames(folder.Path, name)
	if !refused {
		return
	}
	matches, findings := w.Project.Widened(folder.Path).Glob(w.Ctx, w.step.Dir, pattern, literal.Span)
	if findings != nil {
		if !w.Project.HoldsHome(folder.Path) || name == "" {
			w.step.Object(findings...)
		}
		matches, findings = w.Project.Widened("/").Glob(w.Ctx, w.step.Dir, pattern, literal.Span)
	}
	if findings == nil {
		w.unlisted[literal] = globArguments(literal, matches)
	} else {
		w.step.Object(findings...)
	}
}

// DoubtUnlisted is for words that the shell uses itself. A glob among them that
// the verdict did not expand stands for other names than its text.
func (w *Walk) DoubtUnlisted(words []allowlist.Arg) {
	for _, word := range words {
		if _, isGlob := w.unlisted[word]; isGlob {
			w.step.Doubt(word.Span, "rocheck does not follow the matches of %s, which lie outside the project", word.Text)
		}
	}
}

// Listed returns argv with the matches of such globs in their place.
func (w *Walk) Listed(argv []allowlist.Arg) []allowlist.Arg {
	if !slices.ContainsFunc(argv, func(arg allowlist.Arg) bool { return w.unlisted[arg] != nil }) {
		return argv
	}
	var all []allowlist.Arg
	for _, arg := range argv {
		if matches := w.unlisted[arg]; matches != nil {
			all = append(all, matches...)
		} else {
			all = append(all, arg)
		}
	}
	return all
}
