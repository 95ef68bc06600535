package edit

import (
	"strings"
	"unicode/utf8"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
)

const maxFile = 2 << 20

const onlyStart = "The text is too long, so only its start is shown, and it is not compared with the file."

// A file is what lies at a path now.
type file struct {
	path, text string
	exists     bool
	problem    string // why its text cannot be shown
}

func open(path string) file {
	data, err := files.Read(path, maxFile)
	f := file{path: path, exists: !files.Missing(err)}
	switch text := string(data); {
	case !f.exists:
	case err != nil:
		f.problem = "The file cannot be compared: " + err.Error() + "."
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		f.problem = "The file is not UTF-8 text now."
	case redact.Find(text) != "":
		f.problem = "The file holds a key or a token, so nothing is shown from it."
	default:
		f.text = text
	}
	return f
}

func (f file) overwritten(content string) Diff {
	diff := f.compare(content)
	switch {
	case !f.exists:
		diff.Change = "creates " + text.Counted(diff.Added, "line")
	case f.problem != "":
		diff.Change = "replaces all of it"
	case content == "":
		diff.Change = "replaces " + text.Counted(diff.Removed, "line") + " with nothing"
	}
	return diff
}

// overwrittenUnseen is overwritten for the start of a text. A comparison would show all after it as removed.
func (f file) overwrittenUnseen(start string) Diff {
	diff := Diff{File: f.path, Change: "creates it", Note: onlyStart}
	if f.exists {
		diff.Change = "replaces all of it"
	}
	diff.addText(Added, start)
	return diff
}

func (f file) edited(content string) Diff {
	if !f.exists {
		return f.overwritten(content)
	}
	return f.compare(content)
}

func (f file) deleted() Diff {
	diff := f.compare("")
	diff.Change = "deletes it"
	return diff
}
