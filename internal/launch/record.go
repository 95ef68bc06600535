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

// InStep calls judge within a new step, whose only argument is word.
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
	step.Stdout, step.Appending, step.ToStderr = w.stdout, w.appending, w.toStderr
	step.Settings = slices.Concat(outer.Settings, step.Settings)
	w.step = w.line.Begin(step)
	return func() { w.step = outer }
}

// Idle marks the commands that are judged until end is called. They would run once for each name in a list that is empty now.
func (w *Walk) Idle() (end func()) {
	was := w.idle
	w.idle = true
	return func() { w.idle = was }
}

// Appending marks the commands that are judged until end is called. One of their streams is redirected to append to a file.
func (w *Walk) Appending() (end func()) {
	was := w.appending
	w.appending = true
	return func() { w.appending = was }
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

// Outline notes the parts of a word that is not wholly known.
func (w *Walk) Outline(word reason.Span, outline stream.Outline) {
	if w.line != nil && outline != nil {
		w.line.SetOutline(w.outerScript, word, strings.Join(outline, ""))
	}
}

// NoteLikely notes the guess, if any, at a word that is not known.
func (w *Walk) NoteLikely(word reason.Span, text string) {
	if w.line != nil {
		w.line.AddLikely(w.outerScript, word, text)
	}
}

// OutlineOf returns the outline of a word that is not wholly known, if effects are wanted.
func (w *Walk) OutlineOf(word allowlist.Arg) string {
	if w.step == nil || !word.Unknown {
		return ""
	}
	return w.step.Outline(word)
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
	return w.checkPlainPath(word) && w.checkFile(word, dir, manner)
}

// Rely says that the walk relies on the shell still being able to open a file, or to enter a folder.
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

// DoubtUnopenable records a doubt if a file plainly cannot be opened for writing. bash goes on after such an exec, and
// the descriptor stays what it was before the line.
func (w *Walk) DoubtUnopenable(file allowlist.Arg) {
	if w.step == nil || file.Unknown {
		return
	}
	const ownerWrites = 0o200
	place, folder := w.step.Follow(file), file
	folder.Text = path.Dir(file.Text)
	readOnly := place.Exists && !place.Changed && place.Mode&ownerWrites == 0
	if readOnly || place.IsFolder() == world.Yes || w.step.Follow(folder).IsFolder() == world.No {
		w.step.Doubt(file.Span, "%s cannot be opened, so the descriptor may lead elsewhere", file.Text)
	}
}

// WriteStream is like Write, for /dev/null or a standard stream. It records a step only if the stream may stand for a
// file that is being appended to.
func (w *Walk) WriteStream(stream allowlist.Arg, dir string, appends bool) {
	if w.appending {
		w.InStep(effect.Shell, stream, dir, func() { w.Write(stream, appends) })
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
