package gitwrite

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/world"
)

// This file records what happens to the files of the work tree, which are named from its top.

// maxNamed is how many stored files get an effect each. Of more, only the secrets do.
const maxNamed = 500

// entry returns a file's place. Git follows no link, so one on the way is a doubt.
func (v *visit) entry(name string) effect.Place {
	file := v.repo.Tracked(name)
	place := v.step.Entry(v.word(file))
	if place.Path != "" && place.Path != file {
		v.step.Doubt(v.Span, "%s lies behind a link, which git would replace", name)
	}
	return place
}

// store records that git takes the contents of files into the repository.
func (v *visit) store(changes []change) {
	many := len(changes) > maxNamed
	if many {
		v.step.Read(v.step.Follow(v.word(v.repo.Top)), effect.Searches)
	}
	for _, c := range changes {
		v.handled = append(v.handled, c.Name)
		if c.WorkMode == gitprobe.NoMode || many && !c.edited && !v.step.Line().Project.IsSecretFile(v.repo.Tracked(c.Name)) {
			continue
		}
		switch place := v.entry(c.Name); {
		case place.Mode&fs.ModeSymlink != 0 && !place.Changed, strings.HasSuffix(c.Name, "/"), c.WorkMode == gitprobe.GitlinkMode:
			v.step.Read(place, effect.Lists)
		case place.IsFolder() != world.No && place.Origin != "":
			v.step.Read(place, effect.Gathers)
		default:
			v.step.Read(place, effect.Opens)
		}
	}
}

// An update is a file that git writes or deletes.
type update struct {
	name     string
	mode     string // that it gets
	discards bool
}

// write records updates, with the folders that git makes for them and those that it removes once they are empty.
func (v *visit) write(updates []update) {
	deleted := map[string]bool{}
	for _, u := range updates {
		v.handled = append(v.handled, u.name)
		v.doubtIf(u.mode == gitprobe.GitlinkMode)
		if u.mode != gitprobe.NoMode {
			v.makeFolders(path.Dir(u.name))
		}
		place := v.entry(u.name)
		v.step.Note(factIf(u.discards, effect.Discards)|factIf(!u.discards, effect.Kept), func() { v.update(place, u) })
		if u.mode == gitprobe.NoMode || u.mode == eitherMode && v.mayBeMissing(u.name) {
			deleted[v.repo.Tracked(u.name)] = true
		}
	}
	v.removeEmptied(deleted)
}

// mayBeMissing reports whether one of the versions that the line has given a file is not a file at all.
func (v *visit) mayBeMissing(name string) bool {
	mode, touched := v.past.touched[name]
	return touched && (mode == gitprobe.NoMode || mode == eitherMode) || v.past.file(name).created || v.past.file(name).absent
}

func (v *visit) update(place effect.Place, u update) {
	switch {
	case u.mode == gitprobe.NoMode:
		if place.Exists {
			v.step.Delete(place)
		}
		return
	case u.mode == gitprobe.GitlinkMode:
		v.step.Write(place, effect.MakesFolder)
		return
	case u.mode == eitherMode && v.mayBeMissing(u.name), place.IsFolder() == world.Yes:
		v.step.Delete(place)
	}
	switch {
	case u.mode == gitprobe.LinkMode, u.mode == eitherMode && place.Mode&fs.ModeSymlink != 0:
		v.step.Write(place, effect.Links)
	case !place.Exists && v.step.Line().Project.IsSecretFile(place.Path):
		v.step.Write(place, effect.Unpacks) // so that a later search of the folder gets an unknown effect
	default:
		v.step.Write(place, effect.Replaces)
	}
}

func (v *visit) makeFolders(name string) {
	if name == "." || !v.step.CanFollow(v.word(v.repo.Tracked(name))) {
		return
	}
	route, err := v.step.Line().Project.Route("/", v.repo.Tracked(name), true)
	switch {
	case err == nil && route.Mode.IsDir():
		return
	case route.Exists:
		v.step.Doubt(v.Span, "git would replace the file %s with a folder", name)
	}
	v.makeFolders(path.Dir(name))
	v.step.Note(effect.Kept, func() { v.step.Write(v.entry(name), effect.MakesFolder) })
}

// removeEmptied takes the real paths of deleted files.
func (v *visit) removeEmptied(deleted map[string]bool) {
	folders := map[string]bool{}
	for file := range deleted {
		for folder := path.Dir(file); len(folder) > len(v.repo.Top); folder = path.Dir(folder) {
			folders[folder] = true
		}
	}
	for _, folder := range slices.Backward(slices.Sorted(maps.Keys(folders))) { // the inner ones first
		entries, _ := v.step.Line().Project.List(folder)
		stays := func(entry world.Entry) bool {
			file := world.Join(folder, entry.Name)
			return !deleted[file] && v.past.files[file[len(v.repo.Top)+1:]] == nil
		}
		if !slices.ContainsFunc(entries, stays) {
			deleted[folder] = true
			v.step.Note(effect.Kept, func() { v.step.Unlink(v.step.Entry(v.word(folder))) })
		}
	}
}

// inTheWay returns the untracked files that new ones would overwrite, and whose contents
// nothing holds. Unless forced, git refuses that for all but the ignored ones.
func (v *visit) inTheWay(differences []gitprobe.Difference, forced bool) map[string]bool {
	var found []change
	var names []string
	for _, d := range differences {
		if d.OldMode == gitprobe.NoMode && d.NewMode != gitprobe.GitlinkMode && v.entry(d.Name).Exists {
			found, names = append(found, v.withPast(gitprobe.Change{Name: d.Name, Unstaged: true})), append(names, d.Name)
		}
	}
	if !forced {
		v.step.RelyOnIgnoreFiles(func() bool { return names != nil })
		ignored, err := v.repo.Ignored(v.ctx, names)
		v.check(err)
		found = slices.DeleteFunc(found, func(c change) bool { return !ignored[c.Name] })
	}
	return v.losesWork(found)
}

// bringIn records that git applies differences to the work tree, and stops at any unsaved work that it sees.
func (v *visit) bringIn(differences []gitprobe.Difference) {
	lost := v.inTheWay(differences, false)
	var updates []update
	for _, d := range differences {
		updates = append(updates, update{d.Name, d.NewMode, lost[d.Name]})
	}
	v.write(updates)
}

// An overwriting is a command that puts saved versions in place of files, whatever they hold.
type overwriting struct {
	source    string // a commit or a tree, or "" for the index
	pathspecs []string
	index     bool // the index gets them too
	overlay   bool // files that the source lacks are left alone
}

func (v *visit) overwrite(o overwriting) {
	changes := v.changes(gitprobe.TrackedOnly, o.pathspecs)
	lost, modes := v.losesWork(changes), map[string]string{}
	for _, c := range changes {
		if c.Unstaged || c.staged && o.source != "" {
			modes[c.Name] = c.IndexMode
		}
	}
	if o.index && o.source != "" {
		maps.Copy(lost, v.losesStaged(changes))
	}
	if o.source != "" {
		differences, err := v.repo.CompareIndex(v.ctx, o.source, o.pathspecs)
		v.check(err)
		maps.Copy(lost, v.inTheWay(differences, true))
		for _, d := range v.withTouched(differences, o.pathspecs) {
			modes[d.Name] = d.NewMode
		}
	}
	var updates []update
	for _, name := range slices.Sorted(maps.Keys(modes)) {
		if !o.overlay || modes[name] != gitprobe.NoMode {
			updates = append(updates, update{name, modes[name], lost[name]})
			file := v.past.file(name)
			file.saved = file.saved || o.source != ""
			file.indexed, file.absent = true, file.absent || modes[name] == gitprobe.NoMode
			file.edited, file.staged = file.edited || !o.index && o.source != "", file.staged || o.index && o.pathspecs != nil && o.source != ""
		}
	}
	v.write(updates)
}

// withTouched adds the files in which HEAD may have changed on the line, where the probes see no difference.
func (v *visit) withTouched(differences []gitprobe.Difference, pathspecs []string) []gitprobe.Difference {
	listed := map[string]bool{}
	for _, d := range differences {
		listed[d.Name] = true
	}
	for _, name := range slices.Sorted(maps.Keys(v.past.touched)) {
		mode := v.past.touched[name]
		if v.past.committed && mode != gitprobe.LinkMode {
			mode = eitherMode
		}
		if !listed[name] && v.mayMatch(pathspecs, name) {
			differences = append(differences, gitprobe.Difference{Name: name, NewMode: mode})
		}
	}
	return differences
}
