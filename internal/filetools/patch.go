package filetools

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
)

// maxPatched bounds the files of one patch.
const maxPatched = 1000

// patch is the model of patch.
func (t tool) patch() {
	operands, source := t.operands(), t.stream()
	if named, given := t.value(program.NamesInput); given {
		source = named
	}
	if len(operands) > 1 {
		source = operands[1]
	}
	text, known := t.inputText(t.inFolder(source))
	files, understood := parseDiff(text)
	if !known || !understood || len(files) > maxPatched || len(t.call.Uses(program.NamesInput)) > 1 {
		t.step.Doubt(source.Span, "rocheck cannot tell which files this patch changes")
		if files = []filePatch{{}}; len(operands) == 0 && !t.call.Has(program.Inspects) {
			t.step.Add(effect.Effect{Op: effect.Write})
		}
	}
	places := make([][]effect.Place, len(files))
	for i, file := range files {
		if len(operands) == 0 || file.renames {
			places[i] = t.patched(file, source)
		}
		if len(operands) > 0 {
			places[i] = append(places[i], t.step.Entry(t.inFolder(operands[0])))
		}
	}
	all := slices.Concat(places...)
	for i, file := range files {
		for _, place := range places[i] {
			t.patchFile(place, file, all)
		}
	}
}

// inFolder returns the word for a path as the program finds it once it has changed folder.
func (t tool) inFolder(word allowlist.Arg) allowlist.Arg {
	if effect.IsStream(word) {
		return word
	}
	for _, use := range slices.Backward(t.call.Uses(program.WorksIn)) {
		word = locate(use.Value.Arg, word)
	}
	return word
}

// patched returns the files among which patch chooses by the headers.
func (t tool) patched(file filePatch, source allowlist.Arg) []effect.Place {
	var all, existing []effect.Place
	for _, name := range file.names {
		for _, name := range t.strippedNames(name) {
			place := t.step.Entry(t.inFolder(allowlist.Arg{Text: name, Span: source.Span}))
			if all = append(all, place); place.Exists {
				existing = append(existing, place)
			}
		}
	}
	if file.renames || file.creates || !slices.ContainsFunc(existing, isThere) {
		return all
	}
	return existing
}

// strippedNames returns what -p leaves of a name. Without -p, GNU's patch keeps the last part, and BSD's may keep all.
func (t tool) strippedNames(name string) []string {
	count, err := strconv.Atoi(t.text("", program.StripsFolders))
	if err != nil {
		if folder, given := parent(allowlist.Arg{Text: name}); given && t.step.Follow(t.inFolder(folder)).Exists {
			return []string{path.Base(name), name}
		}
		return []string{path.Base(name)}
	}
	if name = withoutFolders(name, count); name == "" {
		return nil
	}
	return []string{name}
}

// withoutFolders drops the first parts of a path. It returns "" if there are too few.
func withoutFolders(name string, count int) string {
	for ; count > 0 && name != ""; count-- {
		_, name, _ = strings.Cut(name, "/")
		name = strings.TrimLeft(name, "/")
	}
	return name
}

// patchFile records what patch does to one file. Whether the hunks fit is not worked out,
// so a backup and a file of rejects are always among the effects.
func (t tool) patchFile(place effect.Place, file filePatch, all []effect.Place) {
	if place.Exists {
		t.step.Read(t.step.Follow(place.Word), effect.Opens)
	}
	if t.call.Has(program.Inspects) {
		return
	}
	result := place.Word
	if output, given := t.value(program.NamesOutput); given {
		if result = t.inFolder(output); !effect.IsStream(result) {
			t.step.Write(t.step.Follow(result), effect.Replaces)
		}
	} else {
		t.patchInPlace(place, file, all)
	}
	rejects, given := t.value(program.NamesRejects)
	if rejects = t.inFolder(rejects); !given {
		rejects = respelt(result, result.Text+".rej")
	}
	if !effect.IsStream(rejects) {
		t.step.Write(t.step.Follow(rejects), effect.Replaces)
	}
}

func (t tool) patchInPlace(place effect.Place, file filePatch, all []effect.Place) {
	t.makeParents(place.Word)
	if t.call.Has(program.BacksUp) || place.Exists && !t.call.Has(program.NoBackup) {
		t.backUpAs(place, t.backupSuffix(place, t.text(".orig", program.BackupSuffix)))
	}
	t.edit(place, effect.Edits)
	if place.Exists && (file.deletes || file.renames || file.creates && t.call.Has(program.Reverses) || t.call.Has(program.DropsEmpty)) {
		t.step.Delete(place)
		t.removeParents(place.Word, all)
	}
}
