package forms

import (
	"path"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// recordFiles guesses at the files that the form edits, copies, shows or saves.
func (m Match) recordFiles(step *effect.Step) {
	project := step.Line().Project
	if m.Copies {
		source := m.argv[m.next-2]
		_, name, _ := strings.Cut(m.argv[m.next-1].Text, ":")
		// A name with no extension is taken for a folder, in which the copy keeps its own name.
		if place := step.Follow(source); path.Ext(name) != "" && !project.IsSecretFile(path.Join("/", name)) {
			step.Read(place, effect.Opens)
			step.Add(effect.Effect{Op: effect.Write})
		}
	}
	if m.Shows != "" {
		m.recordShown(step)
	}
	if m.Saves != "" {
		m.recordSaved(step)
	}
	if !m.Edits {
		return
	}
	for _, arg := range m.argv[m.next:] {
		if target, err := project.Resolve(step.Dir, arg.Text); err == nil && !arg.Unknown && target.Exists && target.Mode.IsRegular() {
			step.Write(step.Follow(arg), effect.Edits)
		}
	}
}

// recordShown records a read of each secret whose values the form may print.
func (m Match) recordShown(step *effect.Step) {
	project := step.Line().Project
	show := func(name string) {
		if target, err := project.Resolve(step.Dir, name); err == nil && target.Exists && !target.Mode.IsDir() && project.IsSecret(world.Locate(step.Dir, name)) {
			step.Read(step.Follow(allowlist.Arg{Text: name, Span: step.Span()}), effect.Opens)
		}
	}
	show(m.Shows)
	for _, arg := range m.argv[1:] {
		name := arg.Text[strings.IndexByte(arg.Text, '=')+1:]
		switch target, err := project.Resolve(step.Dir, name); {
		case err != nil, arg.Unknown, !target.Exists:
		case target.Mode.IsDir():
			show(path.Join(name, m.Shows))
		default:
			show(name)
			show(path.Join(path.Dir(name), m.Shows))
		}
	}
}

// recordSaved records the file that the form fills with credentials.
func (m Match) recordSaved(step *effect.Step) {
	file := allowlist.Arg{Text: m.Saves, Span: step.Span()}
	if words, _ := m.Code(); len(words) > 0 {
		file = words[0]
	}
	step.Write(step.Follow(file), effect.Replaces)
	if !file.Unknown && !step.Line().Project.IsSecretFile(world.Locate(step.Dir, file.Text)) {
		step.Endanger(program.PrintsCredential, m.shown(step)+" would save credentials under a name that is not a secret's", "To keep them secret, save them in "+m.Saves)
	}
}
