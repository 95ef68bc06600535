package filetools

import (
	"path"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/archive"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// zip is the model of zip.
func (t tool) zip() {
	operands := t.operands()
	if len(operands) == 0 {
		return
	}
	for _, use := range t.call.Uses(program.Selects, program.LeavesOut) {
		if list, found := strings.CutPrefix(use.Value.Text, "@"); found {
			t.input(respelt(use.Value.Arg, list))
		}
	}
	// In a bundle, d may begin another flag.
	if drops := t.last(program.DropsMembers); drops.Name == "" || drops.Word != drops.Name {
		for _, word := range operands[1:] {
			t.addToZip(word)
		}
	}
	file := operands[0]
	if effect.IsStream(file) {
		return
	}
	if !strings.Contains(path.Base(file.Text), ".") {
		file.Text += ".zip"
	}
	if place := t.step.Follow(file); place.Exists {
		t.step.Write(place, effect.Edits)
	} else {
		t.step.Write(place, effect.Replaces)
	}
	// Given a pattern or no name, zip reads the files that the archive's members name.
	for _, word := range operands[1:] {
		if strings.ContainsAny(word.Text, wildcards) && !t.call.Has(program.DropsMembers) && !t.step.Entry(word).Exists && t.step.Follow(file).Exists {
			t.step.Doubt(word.Span, "%s would match %s against the members of the archive", t.call.Name, word.Text)
		}
	}
	if len(operands) == 1 && t.step.Follow(file).Exists {
		t.step.Doubt(file.Span, "%s may read the files that the members of %s name", t.call.Name, file.Text)
	}
}

func (t tool) addToZip(word allowlist.Arg) {
	if effect.IsStream(word) {
		return
	}
	descends, source := t.call.Has(program.Descends) || t.step.Guess, t.step.Entry(word)
	if !t.call.Has(program.FollowsNone) {
		source = t.step.Follow(word)
	}
	if source.IsFolder() == world.Yes && !descends {
		t.leave(source)
	} else if t.readExcept(t.zipExclusion(), source, word.Text); descends && !t.call.Has(program.FollowsNone) {
		t.readThroughLinks(source)
	}
	if !t.call.Has(program.DeletesSource) {
		return
	}
	if descends && source.IsFolder() != world.No {
		t.step.Delete(source)
	}
	if entry := t.step.Entry(word); !descends || entry.IsFolder() == world.No {
		t.step.Unlink(entry)
	}
}

// unzip is the model of unzip.
func (t tool) unzip() {
	operands := t.operands()
	if len(operands) == 0 {
		return
	}
	file := operands[0]
	if strings.ContainsAny(file.Text, wildcards) {
		t.step.Doubt(file.Span, "%s would expand %s itself", t.call.Name, file.Text)
	}
	place := t.input(file)
	for _, suffix := range []string{".zip", ".ZIP"} {
		if longer := respelt(file, file.Text+suffix); !file.Unknown && t.step.Follow(longer).Exists {
			if other := t.input(longer); !place.Exists {
				place = other
			} else {
				place.Changed = true // it takes the other if this one is no archive
			}
		}
	}
	if t.call.Has(program.Inspects) && !t.call.Has(program.Prints) {
		return
	}
	folder := t.inFolder(allowlist.Arg{Text: ".", Span: t.call.Span})
	if !t.call.Has(program.Prints) {
		t.makePath(folder)
	}
	unpacking{tool: t, archive: place, list: archive.Zip, folder: folder, chosen: operands[1:]}.record()
}
