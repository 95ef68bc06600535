package filetools

import (
	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
)

// maxText bounds a patch or a script that is read to see which files it names.
const maxText = 1 << 20

// contents returns an ordinary file that the effects depend on. It reports false if the
// program may find other contents there, or if the file is a secret or has more than limit bytes.
func (t tool) contents(place effect.Place, limit int) ([]byte, bool) {
	project := t.step.Line().Project
	if !isThere(place) || !place.Mode.IsRegular() || project.IsSecretFile(place.Path) || project.Size(place.Path) > int64(limit) {
		return nil, false
	}
	t.step.Rely(place.Word)
	data, err := project.System().ReadFile(place.Path, limit)
	return data, err == nil
}

// input records that the program reads a file, and returns it. For "-", it returns
// the file that standard input comes from, or else the zero Place.
func (t tool) input(word allowlist.Arg) effect.Place {
	if !effect.IsStream(word) {
		place := t.step.Follow(word)
		t.step.Read(place, effect.Opens)
		return place
	}
	if in := t.step.Stdin; in.File.Text != "" {
		return t.step.Follow(locate(allowlist.Arg{Text: in.Dir}, in.File))
	}
	if file := t.step.Stdin.Relayed; file != "" {
		return t.step.Follow(respelt(word, file))
	}
	return effect.Place{}
}

// inputText is input for a small text, which may also stand on the line. It reports whether that is known.
func (t tool) inputText(word allowlist.Arg) (string, bool) {
	if in := t.step.Stdin; effect.IsStream(word) && in.Known {
		return in.Text, true
	}
	text, known := t.contents(t.input(word), maxText)
	return string(text), known
}

// stream returns the word for standard input or output.
func (t tool) stream() allowlist.Arg {
	return allowlist.Arg{Text: "-", Span: t.call.Span}
}
