package judge

import (
	"path"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// unpackedOver returns the work in a folder that tar replaces, where tar or git archive pipes it files of this machine.
func (l *loss) unpackedOver(e effect.Effect) work {
	sources := l.packedBy(e.Step.Stdin.From)
	if sources == nil {
		return work{}
	}
	found := l.ownWork(e.Target)
	if isFolder(l.line, e.Target+"/.git") { // the history is not at stake, so the files are asked for
		found = work{files: slices.DeleteFunc(l.line.Unsaved(e).Lost, l.search.isRemade)}
	}
	found.files, found.more = slices.DeleteFunc(found.files, func(file string) bool {
		return !world.Within(e.Target, file) || !slices.ContainsFunc(sources, func(s packed) bool {
			member := path.Join(e.Target, s.name)
			return world.Within(member, file) && exists(l.line, s.source+file[len(member):])
		})
	}), false
	return found
}

// A packed file or folder has a name in its archive, and a real path as its source.
type packed struct{ name, source string }

func (l *loss) packedBy(step *effect.Step) []packed {
	var all []packed
	switch {
	case step == nil:
	case step.Name == "git archive":
		call := step.Invocation()
		paths := call.Words[min(len(call.Words), call.Subcommands+1):] // after the revision
		if len(paths) == 0 {
			paths = []allowlist.Arg{{Text: "."}}
		}
		for _, word := range paths {
			all = append(all, packed{word.Text, path.Join(step.Dir, word.Text)})
		}
	case step.Model == program.Tar:
		for _, read := range l.reads(step) {
			if i := slices.IndexFunc(step.Argv, func(arg allowlist.Arg) bool { return arg.Span == read.Word.Span }); i > 0 {
				all = append(all, packed{step.Argv[i].Text, read.Target})
			}
		}
	}
	return all
}

// unpatched returns the work that git diff | patch -R discards.
func (l *loss) unpatched() work {
	from := l.step.Stdin.From
	if from == nil || from.Name != "git diff" || !l.hasFlag(program.Reverses) {
		return work{}
	}
	diff := from.Invocation()
	if slices.ContainsFunc(diff.Flags, func(flag effect.Flag) bool { return flag.Role == allowlist.GitSelects }) {
		return work{}
	}
	top := world.FindRootOn(l.line.Project.System(), from.Dir)
	paths := slices.DeleteFunc(diff.Words[diff.Subcommands:], func(word allowlist.Arg) bool { return word.Text == "HEAD" })
	u := l.line.Unsaved(effect.Effect{Target: top, Step: l.step})
	return work{files: slices.DeleteFunc(slices.Clone(u.Lost), func(file string) bool {
		_, untracked := slices.BinarySearch(u.Untracked, file)
		named := slices.ContainsFunc(paths, func(word allowlist.Arg) bool { return world.Within(path.Join(from.Dir, word.Text), file) })
		return untracked || len(paths) > 0 && !named || l.search.isRemade(file)
	})}
}
