package launch

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// defaultPath is bash's own, for an environment with no PATH.
const defaultPath = "/usr/local/bin:/usr/bin:/bin:/usr/local/sbin:/usr/sbin:/sbin:."

type programKey struct{ name, dir string }

// A foundProgram is the result of a search of PATH.
type foundProgram struct {
	file   string // "" if there is none, or none to trust
	shadow string // what the project supplies for it, if anything
}

// findProgram returns the trusted file that a name would run, or "".
func (w *Walk) findProgram(word allowlist.Arg, dir string) string {
	key := programKey{word.Text, dir}
	found, searched := w.programs[key]
	if !searched {
		found = w.search(word.Text, dir)
		w.programs[key] = found
	}
	if w.step != nil {
		for _, folder := range w.searchPath(word.Text) {
			file := world.Join(folder, path.Base(word.Text))
			if w.step.Rely(allowlist.Arg{Text: file, Span: word.Span}); file == found.file {
				break
			}
		}
	}
	if found.shadow != "" {
		w.Report(reason.ShadowedProgram.At(word.Span, "%s would run code from %s, inside the project", word.Text, found.shadow))
	}
	return found.file
}

// search finds a program as a shell would.
func (w *Walk) search(name, dir string) foundProgram {
	if setting := w.CodeFolderInProject(dir, libraryVariables[:]...); setting != "" {
		return foundProgram{shadow: setting}
	}
	for _, folder := range w.searchPath(name) {
		file := folder + "/" + path.Base(name)
		target, err := w.Project.Resolve(dir, file)
		switch {
		case err != nil || !target.Mode.IsRegular() || target.Mode&0o111 == 0:
		case w.Project.InRoot(target.Path) || w.IsInProject(dir, folder):
			return foundProgram{shadow: file}
		case filepath.IsAbs(file):
			return foundProgram{file: file}
		}
	}
	return foundProgram{}
}

// searchPath returns the folders in which a shell may look for a program.
func (w *Walk) searchPath(name string) []string {
	if strings.Contains(name, "/") {
		return []string{path.Dir(name)}
	}
	list, set := w.Env.Lookup("PATH")
	if !set {
		list = defaultPath
	}
	var folders []string
	for folder := range strings.SplitSeq(list, string(filepath.ListSeparator)) {
		if folder == "" {
			folder = "."
		}
		folders = append(folders, folder)
		if folder == "~" || strings.HasPrefix(folder, "~/") { // bash expands it, and zsh does not
			folders = append(folders, w.Env.Home()+folder[1:])
		}
	}
	return folders
}

// IsInProject reports whether a folder is spelt as, or really is, part of the project.
func (w *Walk) IsInProject(dir, folder string) bool {
	spelt := filepath.Clean(folder)
	if !filepath.IsAbs(folder) {
		spelt = filepath.Join(dir, folder)
	}
	target, err := w.Project.Resolve(dir, folder)
	return err != nil || w.Project.InRoot(spelt) || w.Project.InRoot(target.Path)
}
