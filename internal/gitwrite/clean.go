package gitwrite

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
)

func (v *visit) clean() {
	v.runMonitor()
	if v.isDry() {
		return
	}
	v.doubtShortList()
	flags := v.repeated()
	names := v.cleaned(flags, v.operands())
	for _, name := range slices.Sorted(maps.Keys(v.past.files)) {
		if v.past.files[name].created && v.mayMatch(v.operands(), name) {
			names = append(names, name)
			v.step.Incomplete("%s may also remove the folders of files that an earlier command leaves untracked", v.Name)
		}
	}
	if slices.ContainsFunc(v.step.Line().Effects, func(e effect.Effect) bool { return e.Changes() && path.Base(e.Target) == ".gitignore" }) {
		names = append(names, v.cleaned(append(slices.DeleteFunc(flags, func(flag string) bool { return flag == "-X" }), "-x"), v.operands())...)
	}
	var changes []change
	for _, name := range names {
		changes = append(changes, v.withPast(gitprobe.Change{Name: name, Unstaged: true}))
	}
	lost := v.losesWork(changes)
	ignored, err := v.repo.Ignored(v.ctx, names)
	v.check(err)
	for _, name := range names {
		discards := lost[name] && (!strings.HasSuffix(name, "/") || v.holdsUnsaved(v.repo.Tracked(name)))
		facts := factIf(discards, effect.Discards) | factIf(!discards, effect.Kept) | factIf(ignored[name], effect.Ignored)
		v.step.Note(facts, func() { v.step.Delete(v.entry(name)) })
	}
}

// cleaned returns the files and folders, from the top, that git clean would remove.
func (v *visit) cleaned(flags, pathspecs []string) []string {
	out, err := v.repo.Ask(v.ctx, "", slices.Concat([]string{"clean", "--dry-run"}, flags, []string{"--"}, pathspecs)...)
	v.check(err)
	var names []string
	for _, shown := range linesAfter(out, "Would remove ") {
		if unquoted, err := strconv.Unquote(shown); err == nil && shown[0] == '"' {
			shown = unquoted
		}
		name := strings.TrimPrefix(path.Join(v.repo.Dir, shown), v.repo.Top+"/")
		if strings.HasSuffix(shown, "/") {
			name += "/"
		}
		names = append(names, name)
	}
	return names
}

// holdsUnsaved reports whether an untracked folder has a file in it that no earlier step saves.
func (v *visit) holdsUnsaved(folder string) bool {
	entries, err := v.step.Line().Project.List(folder)
	for _, entry := range entries {
		inner := path.Join(folder, entry.Name)
		state := v.past.files[strings.TrimPrefix(inner, v.repo.Top+"/")]
		if entry.Type.IsDir() && v.holdsUnsaved(inner) || !entry.Type.IsDir() && (state == nil || !state.saved && !state.indexed) {
			return true
		}
	}
	return err != nil
}

// removeEmptyFolders records the untracked folders that go once a stash has taken their files.
func (v *visit) removeEmptyFolders(scope gitprobe.Scope, pathspecs []string) {
	flags := []string{"-d"}
	if scope == gitprobe.WithIgnored {
		flags = append(flags, "-x")
	}
	if pathspecs == nil {
		pathspecs = []string{":/"}
	}
	for _, name := range v.cleaned(flags, pathspecs) {
		if strings.HasSuffix(name, "/") {
			v.step.Note(effect.Kept, func() { v.step.Delete(v.entry(name)) })
		}
	}
}

// doubtShortList is for a command that takes every file when a list that it is given turns out empty.
func (c command) doubtShortList() {
	if len(c.Operands) > 0 && !slices.ContainsFunc(c.Operands, func(operand allowlist.Value) bool { return !operand.Loose }) {
		c.step.Incomplete("if the list of files is empty, %s works on every file", c.Name)
	}
}
