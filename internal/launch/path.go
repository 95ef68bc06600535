package launch

import (
	"path"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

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
		for _, folder := range world.ShellFolders(w.Env, word.Text) {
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
	file, inProject := w.Project.FindProgram(w.Env, dir, name)
	if inProject {
		return foundProgram{shadow: file}
	}
	return foundProgram{file: file}
}
