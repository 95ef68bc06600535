package filetools

import (
	"path"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// makeFolders is the model of mkdir.
func (t tool) makeFolders() {
	for _, word := range append(t.operands(), words(t.call.Stray)...) {
		if t.call.Has(program.WithParents) {
			t.makeParents(word)
		}
		if place := t.step.Follow(word); place.IsFolder() == world.Yes {
			t.leave(place)
		} else {
			t.step.Write(place, effect.MakesFolder)
			t.notePrivileges(place)
		}
	}
}

// makeParents records the missing folders on the way to a path.
func (t tool) makeParents(word allowlist.Arg) {
	if !t.step.CanFollow(word) {
		return
	}
	var missing []effect.Place
	for word, more := parent(word); more && !t.step.MustStop(); word, more = parent(word) {
		if base := path.Base(word.Text); base == "." || base == ".." {
			continue
		}
		if place := t.step.Follow(word); place.IsFolder() != world.Yes && !isThere(place) {
			missing = append(missing, place)
		}
	}
	for _, place := range slices.Backward(missing) {
		t.step.Write(place, effect.MakesFolder)
	}
}

// makePath records the missing folders on the way to a folder, and that folder.
func (t tool) makePath(folder allowlist.Arg) {
	t.makeParents(effect.Within(folder, "."))
}

// touch is the model of touch.
func (t tool) touch() {
	for _, word := range append(t.operands(), words(t.call.Stray)...) {
		place := t.named(word)
		if t.call.Has(program.CreatesNone) && !place.Exists && place.Path != "" {
			t.step.Read(place, effect.Lists)
			t.step.Rely(word)
		} else {
			t.step.Write(place, effect.Touches)
		}
	}
}

// named returns the file whose attributes a program changes.
func (t tool) named(word allowlist.Arg) effect.Place {
	if t.call.Has(program.ChangesLink) {
		return t.step.Entry(word)
	}
	return t.step.Follow(word)
}

// makeKey is the model of ssh-keygen, which writes a key and its public half unless it is asked about one.
func (t tool) makeKey() {
	file, given := t.value(program.NamesOutput)
	switch {
	case !given:
	case t.call.Has(program.Inspects):
		t.step.Read(t.step.Follow(file), effect.Uses)
	default:
		t.step.Write(t.step.Follow(file), effect.Replaces)
		t.step.Write(t.step.Follow(respelt(file, file.Text+".pub")), effect.Replaces)
	}
}
