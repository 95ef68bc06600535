package filetools

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// remove is the model of rm and unlink.
func (t tool) remove() {
	descends := t.call.Has(program.Descends) || t.step.Guess
	for _, word := range append(t.operands(), t.existingStrays()...) {
		if place := t.step.Entry(word); descends {
			t.step.Delete(place)
		} else {
			t.step.Unlink(place)
		}
	}
}

// removeFolders is the model of rmdir.
func (t tool) removeFolders() {
	var named []effect.Place
	for _, word := range append(t.operands(), t.existingStrays()...) {
		named = append(named, t.step.Entry(word))
	}
	for _, place := range named {
		if !t.mayBeEmptied(place, named) {
			t.leave(place)
			continue
		}
		if t.step.Unlink(place); t.call.Has(program.WithParents) {
			t.removeParents(place.Word, named)
		}
	}
}

// removeParents records the folders on the way to a path that may be empty once the named places are gone.
func (t tool) removeParents(word allowlist.Arg, named []effect.Place) {
	for word, more := parent(word); more && !t.step.MustStop(); word, more = parent(word) {
		above := t.step.Entry(word)
		if !t.mayBeEmptied(above, named) {
			return
		}
		t.step.Unlink(above)
	}
}

// shred is the model of shred, which overwrites what a link leads to, and deletes the link.
func (t tool) shred() {
	for _, word := range t.operands() {
		if t.step.Write(t.step.Follow(word), effect.Replaces); t.call.Has(program.DeletesSource) {
			t.step.Unlink(t.step.Entry(word))
		}
	}
}

// mayBeEmptied reports whether a place may be missing, or an empty folder once the named folders are gone.
func (t tool) mayBeEmptied(place effect.Place, named []effect.Place) bool {
	if place.IsFolder() != world.Yes {
		return !place.Exists || place.IsFolder() == world.Maybe
	}
	entries, _ := t.step.Line().Project.List(place.Path)
	for _, entry := range entries {
		inside := t.step.Entry(effect.Within(place.Word, entry.Name))
		if isThere(inside) && !slices.ContainsFunc(named, func(other effect.Place) bool { return world.Within(inside.Path, other.Path) }) {
			t.step.Rely(inside.Word)
			return false
		}
	}
	return true
}
