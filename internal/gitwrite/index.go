package gitwrite

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

// This file has the subcommands that fill the index and commit it.

func (v *visit) add() {
	scope := gitprobe.WithUntracked
	switch {
	case v.Has(program.GitTracked):
		scope = gitprobe.TrackedOnly
	case len(v.Operands) == 0 && !v.Has(program.GitAll):
		return
	case v.Has(program.GitForce):
		scope = gitprobe.WithIgnored
	}
	if scope == gitprobe.WithUntracked {
		v.relyOnIgnored(v.operands())
	}
	changes := slices.DeleteFunc(v.changes(scope, v.operands()), func(c change) bool { return !c.Unstaged })
	if scope == gitprobe.WithUntracked {
		changes = v.withoutNewlyIgnored(changes)
	}
	if !v.isDry() {
		v.store(changes)
		v.stage(changes)
		v.doubtIf(v.dropsStaged(changes))
		v.record(effect.Everyday)
	}
	v.useWorkTree(indexHooks)
}

func (v *visit) stage(changes []change) {
	for _, c := range changes {
		v.doubtIf(strings.HasSuffix(c.Name, "/")) // another repository becomes a submodule, which later commands enter
		file := v.past.file(c.Name)
		file.staged, file.indexed, file.created = true, true, file.created || c.Untracked
		file.removed, file.absent = false, file.absent || c.WorkMode == gitprobe.NoMode
		v.step.Save(v.repo.Tracked(c.Name), effect.IndexOrStash)
	}
}

// dropsStaged reports whether staging files would put nothing, or what HEAD has, in place of contents that the index alone holds.
func (v *visit) dropsStaged(changes []change) bool {
	both := slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return !c.stagedAtStart || !c.Unstaged })
	var names []string
	for _, c := range both {
		names = append(names, c.Name)
	}
	ids := v.repo.Hash(v.ctx, names)
	return len(v.losesStaged(slices.DeleteFunc(both, func(c change) bool { return ids[c.Name] != "" && ids[c.Name] != c.HeadID }))) > 0
}

func (v *visit) commit() {
	if v.isDry() {
		v.useWorkTree(indexHooks)
		return
	}
	var stored, restaged []change
	named := map[string]bool{}
	if len(v.Operands) > 0 {
		for _, c := range v.changes(gitprobe.TrackedOnly, v.operands()) {
			named[c.Name] = true
		}
	}
	for _, c := range v.changes(gitprobe.TrackedOnly, nil) {
		fromWorkTree := v.Has(program.GitAll) || named[c.Name]
		if !fromWorkTree && !c.Staged {
			continue
		}
		if fromWorkTree {
			restaged = append(restaged, c)
		}
		if fromWorkTree && !c.removed || len(v.Operands) == 0 && (!c.Unstaged || c.indexed) {
			v.save(c.Name, effect.Head)
		}
		if !named[c.Name] && c.removed || !fromWorkTree && !c.staged {
			c.WorkMode = c.IndexMode
		}
		v.past.touch(c.Name, c.HeadMode)
		file := v.past.file(c.Name)
		file.absent = file.absent || c.WorkMode == gitprobe.NoMode
		stored = append(stored, c)
	}
	v.store(stored)
	// With nothing to commit, commit.verbose=2 prints the unstaged changes.
	verbose := v.repo.Config.Get("commit.verbose")
	v.doubtIf(v.dropsStaged(restaged) || verbose.IsOn() && !text.IsOneOf(strings.ToLower(verbose.Value), "true yes on 1"))
	v.record(effect.Everyday)
	v.past.moved, v.past.committed = true, true
	v.runCommitPrograms()
}

func (v *visit) runCommitPrograms() {
	hooks := indexHooks + " " + commitHooks
	if v.Has(program.GitAmend) {
		hooks += " post-rewrite"
	}
	v.useWorkTree(hooks)
	v.runSigner("commit.gpgsign")
	v.runConfigured(effect.OnTheWay, "gc.recentobjectshook") // a commit may start git's housekeeping
	// --fixup=amend:COMMIT and --fixup=reword:COMMIT ask for a new message.
	rewords := func(use allowlist.Use) bool {
		return use.Value.Kind == allowlist.Source && strings.Contains(use.Value.Text, ":")
	}
	if v.Has(program.GitEdit) || !v.Has(program.GitMessage) || slices.ContainsFunc(v.Uses(program.GitMessage), rewords) {
		v.runEditor()
	}
	if v.Has(program.GitTrailer) {
		v.runConfigured(0, "trailer.*.cmd trailer.*.command")
	}
}

func (v *visit) remove() {
	if v.isDry() || len(v.Operands) == 0 {
		v.useWorkTree("")
		return
	}
	changes := v.changes(gitprobe.TrackedOnly, v.operands())
	names, err := v.repo.List(v.ctx, "", append([]string{"ls-files", "-z", "--full-name", "--"}, v.operands()...)...)
	v.check(err)
	for _, c := range changes {
		if c.staged {
			names = append(names, c.Name)
		}
	}
	for _, d := range v.withTouched(nil, v.operands()) {
		names = append(names, d.Name)
	}
	slices.Sort(names)
	forced, cached := v.Has(program.GitForce), v.Has(program.GitIndex) // unless forced, git refuses to lose anything
	v.record(effect.Everyday | factIf(forced && cached && v.strandsStaged(changes), effect.Strands))
	var work, staged map[string]bool
	if forced && !cached {
		work, staged = v.losesWork(changes), v.losesStaged(changes)
	}
	var updates []update
	for _, name := range slices.Compact(names) {
		v.past.touch(name, eitherMode)
		if file := v.past.file(name); cached {
			file.edit()
			file.created, file.staged, file.removed = true, true, true
		} else {
			updates = append(updates, update{name, gitprobe.NoMode, work[name] || staged[name]})
		}
	}
	v.write(updates)
	v.useWorkTree(indexHooks)
}

// strandsStaged reports whether the index alone holds a version of one of the files.
func (v *visit) strandsStaged(changes []change) bool {
	for _, c := range changes {
		v.doubtIf(c.stagedAtStart && c.Unstaged && (c.indexed || c.saved))
	}
	return len(v.losesStaged(slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return !c.Unstaged || c.indexed }))) > 0
}

// unstage describes resetting the index to a commit, and returns what that says of the repository.
func (v *visit) unstage(commit string, pathspecs []string) effect.GitFacts {
	changes := v.changes(gitprobe.TrackedOnly, pathspecs)
	facts := factIf(v.strandsStaged(changes), effect.Strands)
	differences, err := v.repo.CompareIndex(v.ctx, commit, pathspecs)
	v.check(err)
	for _, c := range changes {
		if v.past.file(c.Name).indexed = false; c.Staged && !c.saved && c.WorkMode != gitprobe.NoMode {
			v.step.Save(v.repo.Tracked(c.Name), effect.Nothing)
		}
	}
	for _, d := range differences {
		file := v.past.file(d.Name)
		file.edited, file.created = true, file.created || d.NewMode == gitprobe.NoMode
		file.staged = file.staged || pathspecs != nil && commit != v.head()
	}
	return facts
}

func (v *visit) move() {
	last := len(v.Operands) - 1
	if v.isDry() || last < 1 {
		return
	}
	v.record(effect.Everyday)
	destination := v.located(v.Operands[last].Arg)
	folder := v.step.Entry(destination)
	for _, operand := range v.Operands[:last] {
		word := v.located(operand.Arg)
		word.Text = path.Clean(word.Text) // as git does, before it looks at any link
		source := v.step.Entry(word)
		if folder.IsFolder() != world.No {
			v.moveTo(source, v.step.Entry(effect.Within(destination, path.Base(word.Text))))
		}
		if folder.IsFolder() != world.Yes && !folder.Changed || folder.IsFolder() == world.No {
			v.moveTo(source, folder)
		}
	}
	if folder.Path != "" && folder.Path != path.Clean(world.Locate(v.repo.Dir, v.operand(last))) || folder.Changed && !v.madeFolder(folder.Path) {
		v.step.Doubt(destination.Span, "rocheck cannot tell where git would move the files")
	}
	v.useWorkTree(indexHooks)
}

func (v *visit) madeFolder(folder string) bool {
	return slices.ContainsFunc(v.step.Line().Effects, func(e effect.Effect) bool { return e.Manner == effect.MakesFolder && e.Target == folder })
}

func (v *visit) moveTo(source, target effect.Place) {
	v.step.Note(effect.Kept, func() { v.step.Delete(source) })
	v.step.Note(factIf(!target.Exists || !v.Has(program.GitForce), effect.Kept), func() { v.step.Bring(target, effect.Moves, source) })
	for _, place := range []effect.Place{source, target} {
		if name, inside := strings.CutPrefix(place.Path, v.repo.Top+"/"); inside {
			file := v.past.file(name)
			file.edited, file.staged, file.absent = true, true, true
			v.handled = append(v.handled, name) // under its new name it may have a filter, which any later command starts
		}
	}
}
