package nettools

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// maxEntries bounds the entries that one transfer describes one by one. Past it, a folder stands for all that it holds.
const maxEntries = 2000

// copy records the transfer of a local file or folder. The target is nil on another
// machine, and name is the path within the transfer, which patterns are matched against.
func (t *transfer) copy(source effect.Place, target *effect.Place, name string) {
	isFolder := source.IsFolder()
	if isFolder == world.Yes && !t.Has(program.SyncsFolders) || t.excludes(name, isFolder) || t.copyEntries(source, target, name) {
		return
	}
	if isFolder == world.No {
		t.step.Read(source, effect.Opens)
	} else {
		t.step.Read(source, effect.Gathers)
	}
	if target != nil {
		t.backUp(*target)
		t.step.Bring(*target, effect.Copies, source)
		if t.displaces(source, *target) {
			t.step.Delete(*target)
		}
	}
	if t.Has(program.SyncMoves) {
		t.step.Delete(source)
	}
}

// displaces reports whether a target may be deleted, in whole or in part: a file that is in
// the way of a folder, a folder that is in the way of a file, or what a folder holds beyond its source.
func (t *transfer) displaces(source, target effect.Place) bool {
	switch {
	case !target.Exists:
		return false
	case t.deletes() && target.IsFolder() != world.No:
		return true
	case target.IsFolder() == world.Maybe && source.IsFolder() == world.Yes:
		return !t.madeFolder(target)
	}
	return source.Exists && target.IsFolder() != source.IsFolder()
}

// copyEntries describes a folder entry by entry where that says less is touched, and reports whether it did.
func (t *transfer) copyEntries(source effect.Place, target *effect.Place, name string) bool {
	merges := target != nil && target.Exists
	// A pattern that is not understood must not hide a deletion.
	if !merges && !t.Has(program.SyncExcludes, program.SyncMoves) || t.step.Guess || merges && t.Has(program.SyncDeletesAll) {
		return false
	}
	entries, listed := t.entries(source)
	var present []world.Entry
	if listed && merges {
		present, listed = t.entries(*target)
	}
	if !listed {
		return false
	}
	t.step.Read(source, effect.Lists)
	if target != nil && !merges {
		t.step.Write(*target, effect.MakesFolder)
	} else if merges && target.Mode != source.Mode {
		t.step.Write(*target, effect.Touches)
	}
	for _, entry := range entries {
		var below *effect.Place
		if target != nil {
			place := t.open(effect.Within(target.Word, entry.Name))
			below = &place
		}
		t.copy(t.open(effect.Within(source.Word, entry.Name)), below, path.Join(name, entry.Name))
	}
	if merges && t.deletes() {
		t.deleteOthers(*target, name, present, entries)
	}
	return true
}

// deleteOthers records the deletion of what is present in a target folder and not sent to it.
func (t *transfer) deleteOthers(target effect.Place, name string, present, sent []world.Entry) {
	for _, entry := range present {
		_, isSent := slices.BinarySearchFunc(sent, entry.Name, func(e world.Entry, name string) int { return strings.Compare(e.Name, name) })
		if !isSent && !t.excludes(path.Join(name, entry.Name), world.Known(entry.Type.IsDir())) {
			place := t.open(effect.Within(target.Word, entry.Name))
			t.backUp(place)
			t.step.Delete(place)
		}
	}
}

// entries lists a folder, unless it is too large or another step changes it.
func (t *transfer) entries(folder effect.Place) ([]world.Entry, bool) {
	line := t.step.Line()
	if folder.IsFolder() != world.Yes || folder.Changed || t.budget < 0 || slices.ContainsFunc(line.Effects, func(e effect.Effect) bool {
		return e.Step != t.step && e.Changes() && world.Within(folder.Path, e.Target)
	}) {
		return nil, false
	}
	entries, err := line.Project.List(folder.Path)
	if t.budget -= len(entries); err != nil || t.budget < 0 {
		return nil, false
	}
	t.step.RelyOnNames(folder.Path, "")
	return entries, true
}

// backUp records the copy that is kept of a file which is replaced or deleted.
func (t *transfer) backUp(file effect.Place) {
	if !t.Has(program.SyncBacksUp) || !file.Exists || file.IsFolder() == world.Yes {
		return
	}
	suffix, given := last(t.Call, program.SyncSuffix)
	if !given {
		suffix = allowlist.Arg{Text: "~", Span: file.Word.Span}
	}
	t.step.Bring(t.step.Entry(part(suffix, file.Path+suffix.Text)), effect.Copies, file)
}

// excludes reports whether a pattern surely keeps a path out of the transfer.
// Rules that include, and the pattern ! that clears the list, leave nothing sure.
func (t *transfer) excludes(name string, isFolder world.Answer) bool {
	patterns := values(t.Call, program.SyncExcludes)
	if name == "" || t.Has(program.SyncIncludes, program.NotModelled) || slices.ContainsFunc(patterns, func(pattern allowlist.Arg) bool {
		return pattern.Unknown || pattern.Text == "!" || strings.HasPrefix(pattern.Text, "+ ")
	}) {
		return false
	}
	return slices.ContainsFunc(patterns, func(word allowlist.Arg) bool {
		pattern, onlyFolders := strings.CutSuffix(word.Text, "/")
		pattern, anchored := strings.CutPrefix(pattern, "/")
		parts := strings.Split(name, "/")
		if count := strings.Count(pattern, "/") + 1; !anchored && count < len(parts) {
			parts = parts[len(parts)-count:]
		}
		matches, _ := path.Match(pattern, strings.Join(parts, "/"))
		return matches && !strings.ContainsAny(pattern, `[\`) && (!onlyFolders || isFolder == world.Yes)
	})
}
