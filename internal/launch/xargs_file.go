package launch

import (
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/world"
)

// maxListFile bounds a file of names that is read for the effects of xargs.
const maxListFile = 64 << 10

// takeInput returns what is known of an input to the command that reads all of it.
func takeInput(in *stream.Input) stream.Output {
	file := in.Origin.File
	// zsh reads both a pipe and a redirected file, so the input is just the file only if there is no pipe.
	whole := file.Text != "" && !file.Unknown && in.Source() == in && in.Readers() == 0 && in.Replaces != nil && !in.Replaces.Piped
	content := in.Take()
	if whole {
		content.LinesOf = world.Locate(in.Origin.Dir, file.Text)
	}
	return content
}

// listedIn returns the arguments that xargs would make of the lines of a small file, if effects are wanted.
func (w *Walk) listedIn(file string, call *allowlist.Call) ([]string, bool) {
	if w.line == nil || file == "" || w.Project.Check("/", file, call.Span) != nil {
		return nil, false
	}
	contents, err := w.Project.System().ReadFile(file, maxListFile)
	// If the last line has no newline, a filter may join it to another.
	if text := string(contents); err == nil && strings.HasSuffix(text, "\n") && !strings.Contains(text, "\x00") {
		return xargsItems(call, stream.Output{Value: stream.Text(text)}.AsListing())
	}
	return nil, false
}

// objects calls work without recording effects, and reports whether it found a reason to ask.
func (w *Walk) objects(work func()) bool {
	line, step, unlisted, before := w.line, w.step, w.unlisted, w.objections
	w.line, w.step, w.unlisted = nil, nil, nil
	defer func() { w.line, w.step, w.unlisted = line, step, unlisted }()
	work()
	return w.objections > before
}
