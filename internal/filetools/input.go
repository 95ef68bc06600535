package filetools

import (
	"io"
	"os"
	"syscall"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
)

// maxText bounds a patch or a script that is read to see which files it names.
const maxText = 1 << 20

// open opens an ordinary file whose contents the effects depend on. It returns nil if
// the program may find other contents there, or if the file is a secret.
func (t tool) open(place effect.Place) *os.File {
	if !isThere(place) || !place.Mode.IsRegular() || t.step.Line().Project.IsSecretFile(place.Path) {
		return nil
	}
	file, err := os.OpenFile(place.Path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil
	}
	t.step.Rely(place.Word)
	return file
}

// input records that the program reads a file, and returns it. For "-", it returns
// the file that standard input comes from, or else the zero Place.
func (t tool) input(word allowlist.Arg) effect.Place {
	if !isStream(word) {
		place := t.step.Follow(word)
		t.step.Read(place, effect.Opens)
		return place
	}
	if in := t.step.Stdin; in.File.Text != "" {
		return t.step.Follow(locate(allowlist.Arg{Text: in.Dir}, in.File))
	}
	return effect.Place{}
}

// inputText is input for a small text, which may also stand on the line. It reports whether that is known.
func (t tool) inputText(word allowlist.Arg) (string, bool) {
	if in := t.step.Stdin; isStream(word) && in.Known {
		return in.Text, true
	}
	file := t.open(t.input(word))
	if file == nil {
		return "", false
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxText+1))
	return string(text), err == nil && len(text) <= maxText
}

// stream returns the word for standard input or output.
func (t tool) stream() allowlist.Arg {
	return allowlist.Arg{Text: "-", Span: t.call.Span}
}

func isStream(word allowlist.Arg) bool {
	return word.Text == "-" && !word.Unknown
}
