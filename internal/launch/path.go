package launch

import (
	"fmt"
	"path"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

type programKey struct{ name, dir string }

// A foundProgram is the result of a search of PATH.
type foundProgram struct {
	file   string // "" if there is none, or if it cannot be trusted
	shadow string // the file in the project that would run in its place, if any
	hint   string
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
		w.Report(found.shadowed(word))
	}
	return found.file
}

func (p foundProgram) shadowed(word allowlist.Arg) reason.Finding {
	return reason.ShadowedProgram.At(word.Span, "%s would run code from %s, inside the project", word.Text, p.shadow).WithHint(p.hint)
}

// search finds a program as a shell would.
func (w *Walk) search(name, dir string) foundProgram {
	if setting := w.CodeFolderInProject(dir, libraryVariables[:]...); setting != "" {
		variable, folder, _ := strings.Cut(setting, "=")
		if folder == "" {
			return foundProgram{
				shadow: "the working folder (an empty entry in " + variable + " means that folder)",
				hint:   fmt.Sprintf("remove the stray colon where the agent starts, as in %[1]s=DIR${%[1]s:+:$%[1]s}", variable),
			}
		}
		return foundProgram{shadow: setting, hint: "take that folder out of " + variable + " where the agent starts"}
	}
	find := w.Project.FindProgram
	if w.Native {
		find = w.Project.FindNativeProgram
	}
	file, inProject := find(w.Env, dir, name)
	if inProject {
		return foundProgram{shadow: file}
	}
	return foundProgram{file: file}
}
