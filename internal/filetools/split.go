package filetools

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

// maxPieces bounds the pieces that get an effect each. From 90 on, GNU's split makes numbered names longer.
const maxPieces = 90

// split is the model of split.
func (t tool) split() {
	operands, prefix := t.operands(), allowlist.Arg{Text: "x", Span: t.call.Span}
	var source effect.Place
	if len(operands) > 0 {
		source = t.input(operands[0])
	}
	if len(operands) > 1 {
		prefix = operands[1]
	}
	suffixes := t.suffixes(t.countPieces(source))
	if suffixes == nil || prefix.Unknown {
		t.addPieces(prefix)
		return
	}
	for _, suffix := range suffixes {
		t.step.Write(t.step.Follow(respelt(prefix, prefix.Text+suffix)), effect.Replaces)
	}
}

// countPieces returns how many pieces a file is cut into, or 0 if that is not known.
func (t tool) countPieces(source effect.Place) int {
	// Code that runs first may make the file longer.
	mayGrow := t.step.Unordered || slices.ContainsFunc(t.step.Line().Effects, func(e effect.Effect) bool { return e.Op == effect.Run })
	if mayGrow || t.step.Guess || t.call.Has(program.NotModelled) || len(t.call.Uses(program.CutsLines, program.CutsBytes, program.CutsParts)) > 1 {
		return 0
	}
	data, readable := t.contents(source, maxArchive)
	typed := t.text("1000", program.CutsLines, program.CutsBytes, program.CutsParts)
	amount, _ := strconv.Atoi(typed)
	switch {
	case !readable || amount <= 0 || len(data) == 0, strconv.Itoa(amount) != typed: // after a leading 0, a size may be octal
		return 0
	case t.call.Has(program.CutsParts):
		return amount
	case t.call.Has(program.CutsBytes):
		return 1 + (len(data)-1)/amount
	}
	return 1 + bytes.Count(data[:len(data)-1], []byte("\n"))/amount
}

// suffixes returns the ends of the names of so many pieces, or nil if those are not known.
func (t tool) suffixes(count int) (all []string) {
	if count > maxPieces {
		return nil
	}
	for i := range count {
		suffix := fmt.Sprintf("%c%c", 'a'+i/26, 'a'+i%26)
		if t.call.Has(program.NumbersPieces) {
			suffix = fmt.Sprintf("%02d", i)
		}
		all = append(all, suffix)
	}
	return all
}

// addPieces records pieces whose names are not known, and each file that one may replace.
func (t tool) addPieces(prefix allowlist.Arg) {
	folder := t.folderOf(prefix)
	t.step.Write(folder, effect.Adds)
	names, known := t.step.Names(folder)
	if !known {
		t.step.Doubt(prefix.Span, "rocheck cannot tell which files %s would replace", t.call.Name)
	}
	_, start := path.Split(prefix.Text)
	for _, name := range names {
		if rest, found := strings.CutPrefix(name, start); found && rest != "" && strings.ContainsAny(rest[:1], text.Lowercase+text.Digits) {
			if place := t.step.Follow(effect.Within(folder.Word, name)); place.IsFolder() != world.Yes {
				t.step.Write(place, effect.Replaces)
			}
		}
	}
}
