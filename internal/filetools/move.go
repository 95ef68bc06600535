package filetools

import (
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// move is the model of mv. A move reads its source: under its new name, a secret would no longer be recognised.
func (t tool) move() {
	sources, to := t.sourcesAndDestination()
	for _, word := range sources {
		source := t.step.Entry(word)
		for _, name := range to.names(word, source.IsFolder()) {
			place := t.step.Entry(name)
			if t.keeps(place) {
				continue
			}
			t.readWhole(source)
			t.backUp(place)
			t.step.Bring(place, effect.Moves, source)
			t.step.Delete(source)
		}
	}
}

// link is the model of ln.
func (t tool) link() {
	sources, to := t.sourcesAndDestination()
	if len(sources) == 0 && len(t.call.Operands) == 1 {
		sources, to = t.operands(), destination{respelt(to.word, "."), world.Yes}
	}
	for _, word := range sources {
		for _, name := range to.names(word, world.No) {
			target, symbolic := word, t.call.Has(program.LinksSoft)
			if folder, named := parent(name); named && symbolic && !t.call.Has(program.FromHere) {
				target = locate(folder, word)
			}
			place, source := t.step.Entry(name), t.step.Follow(target)
			if !symbolic {
				t.step.Read(source, effect.Opens)
			}
			t.backUp(place)
			t.step.Bring(place, effect.Links, source)
		}
	}
}

// install is the model of install, which deletes what is in the way and so writes through no link.
func (t tool) install() {
	if t.call.Has(program.MakesFolders) {
		t.installFolders()
		return
	}
	sources, to := t.sourcesAndDestination()
	for _, word := range sources {
		source := t.step.Follow(word)
		t.step.Read(source, effect.Opens)
		for _, name := range to.names(word, world.No) {
			if t.call.Has(program.WithParents) {
				t.makeParents(name)
			}
			place := t.step.Entry(name)
			t.backUp(place)
			t.step.Bring(place, effect.Copies, source)
			t.notePrivileges(place)
		}
	}
}

// installFolders also sets the mode of a folder that is there already.
func (t tool) installFolders() {
	for _, word := range append(t.operands(), words(t.call.Stray)...) {
		t.makePath(word)
		place := t.step.Follow(word)
		if place.Exists {
			t.step.Write(place, effect.Touches)
		}
		t.notePrivileges(place)
	}
}
