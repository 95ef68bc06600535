package filetools

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
)

// convert is the model of dd.
func (t tool) convert() {
	var source effect.Place
	var outputs []allowlist.Arg
	var ways []string
	for _, word := range t.operands() {
		switch key, value, _ := strings.Cut(word.Text, "="); key {
		case "if":
			source = t.step.Follow(respelt(word, value))
			t.step.Read(source, effect.Opens)
		case "of":
			outputs = append(outputs, respelt(word, value))
		case "conv", "oflag":
			ways = append(ways, strings.Split(value, ",")...)
		}
	}
	for _, word := range outputs {
		switch place := t.step.Follow(word); {
		case source.Path != "" && (source.Mode.IsRegular() || source.Changed) && !slices.Contains(ways, "notrunc"):
			t.step.Bring(place, effect.Copies, source)
		case slices.Contains(ways, "notrunc") && slices.Contains(ways, "append"):
			t.step.Write(place, effect.Appends)
		default:
			t.step.Write(place, effect.Replaces)
		}
	}
}

// makeTemporary is the model of mktemp.
func (t tool) makeTemporary() {
	here := allowlist.Arg{Text: ".", Span: t.call.Span}
	templates, folders := t.operands(), []allowlist.Arg{here}
	if len(templates) == 0 || t.call.Has(program.InTemporary) {
		temporary := respelt(here, cmp.Or(t.step.Line().Env.Get("TMPDIR"), "/tmp"))
		if folders = nil; len(templates) == 0 {
			templates = []allowlist.Arg{respelt(here, "tmp")}
		}
		for _, use := range t.call.Uses(program.InTemporary) {
			if use.Value.Text == "" && !use.Value.Unknown {
				use.Value.Arg = temporary
			}
			folders = append(folders, use.Value.Arg)
		}
		if folders == nil {
			folders = append(folders, temporary)
		}
	}
	for _, folder := range folders {
		for _, template := range templates {
			t.step.Write(t.folderOf(locate(folder, template)), effect.Adds)
		}
	}
}

// folderOf returns the folder of the files whose paths begin with prefix.
func (t tool) folderOf(prefix allowlist.Arg) effect.Place {
	folder, _ := path.Split(prefix.Text)
	return t.step.Follow(respelt(prefix, cmp.Or(folder, ".")))
}
