package filetools

import (
	"io/fs"
	"path"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
)

// respelt returns a word for another name, which stands where word does.
func respelt(word allowlist.Arg, text string) allowlist.Arg {
	word.Text = text
	return word
}

// trimmed returns a path without the slashes at its end.
func trimmed(word allowlist.Arg) allowlist.Arg {
	if text := strings.TrimRight(word.Text, "/"); text != "" && !word.Unknown {
		word.Text = text
	}
	return word
}

// parent returns the folder that a path names before its last part, if it names one.
// The path is not cleaned, since ".." after a link does not undo the link.
func parent(word allowlist.Arg) (allowlist.Arg, bool) {
	folder, base := path.Split(trimmed(word).Text)
	return trimmed(respelt(word, folder)), folder != "" && base != "" && !word.Unknown
}

// locate returns the word for a path that counts from a folder.
func locate(folder, name allowlist.Arg) allowlist.Arg {
	if folder.Text == "" && !folder.Unknown || path.IsAbs(name.Text) {
		return name
	}
	name.Text, name.Unknown = world.Join(folder.Text, name.Text), name.Unknown || folder.Unknown
	return name
}

func isLink(place effect.Place) bool {
	return place.Mode&fs.ModeSymlink != 0
}

// isThere reports whether a place exists for certain.
func isThere(place effect.Place) bool {
	return place.Exists && !place.Changed
}

// readWhole records that the program reads a file, or all that is in a folder.
func (t tool) readWhole(place effect.Place) {
	switch {
	case place.IsFolder() != world.No:
		t.step.Read(place, effect.Gathers)
	case isLink(place):
		t.step.Read(place, effect.Lists)
	default:
		t.step.Read(place, effect.Opens)
	}
}

// readThroughLinks records what a program reads if it follows the links below a folder.
func (t tool) readThroughLinks(folder effect.Place) {
	if folder.IsFolder() == world.No || folder.Path == "" {
		return
	}
	contents := t.step.Line().Contents(folder.Path)
	if contents.Partial || folder.Origin != "" {
		t.step.Doubt(folder.Word.Span, "rocheck cannot tell where the links below %s lead", folder.Word.Text)
	}
	if !contents.Special {
		return
	}
	for _, file := range contents.Files {
		if route, _ := t.step.Line().Project.Route("/", file, true); route.Mode&fs.ModeSymlink == 0 {
			continue
		}
		target := t.step.Follow(respelt(folder.Word, file))
		if t.readWhole(target); target.IsFolder() != world.No && !world.Within(folder.Path, target.Path) {
			t.step.Doubt(folder.Word.Span, "%s would follow the link %s into another folder", t.call.Name, file)
		}
	}
}
