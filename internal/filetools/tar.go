package filetools

import (
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/archive"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// tar is the model of tar.
func (t tool) tar() {
	file, given := t.value(program.NamesInput)
	if !given {
		file = t.stream()
	}
	if host, _, remote := strings.Cut(file.Text, ":"); remote && !strings.Contains(host, "/") {
		t.step.Object(reason.FlagNetwork.At(file.Span, "GNU tar would look for this archive on the host %s", host))
	}
	if len(t.call.Uses(program.NamesInput)) > 1 {
		t.step.Doubt(file.Span, "%s is given more than one archive", t.call.Name)
	}
	switch {
	case t.call.Has(program.Packs):
		t.packTar(file, effect.Replaces)
	case t.call.Has(program.Extends):
		t.packTar(file, effect.Appends)
	case t.call.Has(program.DropsMembers) && !effect.IsStream(file):
		t.step.Write(t.step.Follow(file), effect.Edits)
	case t.call.Has(program.Extracts):
		t.unpackTar(t.input(file))
	default:
		t.input(file)
	}
}

func (t tool) packTar(file allowlist.Arg, manner effect.Manner) {
	for _, word := range t.operands() {
		if other, found := strings.CutPrefix(word.Text, "@"); found { // BSD's tar copies the members of that archive
			t.input(t.afterFolders(respelt(word, other)))
		}
		member, exclusion := word.Text, t.tarExclusion(word)
		word = t.afterFolders(word)
		if t.call.Has(program.FollowsAll) {
			t.readExcept(exclusion, t.step.Follow(word), member)
			t.readThroughLinks(t.step.Follow(word))
		} else {
			t.readExcept(exclusion, t.step.Entry(trimmed(word)), member)
			t.readExcept(exclusion, t.step.Entry(word), member)
		}
		if t.call.Has(program.DeletesSource) {
			t.step.Delete(t.step.Entry(trimmed(word)))
			if folder := t.step.Follow(word); t.call.Has(program.FollowsAll) && folder.IsFolder() != world.No {
				t.step.Delete(folder)
			}
		}
	}
	if !effect.IsStream(file) {
		t.step.Write(t.step.Follow(file), manner)
	}
}

// afterFolders returns the word for an operand as tar finds it: only the -C flags before it count.
func (t tool) afterFolders(word allowlist.Arg) allowlist.Arg {
	var folder allowlist.Arg
	for _, use := range t.call.Uses(program.WorksIn) {
		if word.Span.Start <= t.call.Span.Start || word.Span.Start == use.Span.Start {
			t.step.Doubt(word.Span, "rocheck cannot tell whether %s comes before or after %s", word.Text, use.Name)
		} else if word.Span.Start < use.Span.Start {
			break
		}
		folder = locate(folder, use.Value.Arg)
	}
	return locate(folder, word)
}

func (t tool) unpackTar(file effect.Place) {
	here := allowlist.Arg{Text: ".", Span: t.call.Span}
	u := unpacking{tool: t, archive: file, list: archive.Tar, folder: t.inFolder(here), chosen: t.operands()}
	u.strip, _ = strconv.Atoi(t.text("0", program.StripsFolders))
	if t.call.Has(program.RenamesMembers) {
		t.step.Doubt(t.last(program.RenamesMembers).Span, "with this flag %s may put files anywhere", t.call.Name)
	}
	u.record()
	// GNU's tar puts a member that is named before a -C where it was then.
	for _, member := range t.operands() {
		if folder := t.afterFolders(respelt(member, ".")); folder.Text != u.folder.Text {
			earlier := u
			earlier.folder, earlier.chosen = folder, []allowlist.Arg{member}
			earlier.record()
		}
	}
}
