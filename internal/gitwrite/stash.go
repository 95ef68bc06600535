package gitwrite

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
)

const stashHooks = indexHooks + " " + refHooks

func (v *visit) stash() {
	scope, pathspecs := gitprobe.TrackedOnly, v.operands()
	if v.Has(program.GitIgnored) {
		scope = gitprobe.WithIgnored
	} else if v.Has(program.GitUntracked) {
		scope = gitprobe.WithUntracked
	}
	if v.is(program.GitStashSave) {
		pathspecs = nil
	}
	if v.doubtShortList(); scope == gitprobe.WithUntracked {
		v.relyOnIgnored(pathspecs)
	}
	changes := slices.DeleteFunc(v.changes(scope, pathspecs), func(c change) bool { return strings.HasSuffix(c.Name, "/") })
	v.store(changes)
	v.record(factIf(!v.isMerging(), effect.Everyday))
	var updates []update
	var stashed []gitprobe.Difference
	for _, c := range changes {
		v.doubtIf(c.Unwatched) // git does not stash it, and may reset it all the same
		updates = append(updates, update{name: c.Name, mode: c.HeadMode})
		stashed = append(stashed, gitprobe.Difference{Name: c.Name, NewMode: c.WorkMode})
		if c.Staged && v.Has(program.GitIndex) {
			updates = append(updates, update{name: c.Name, mode: c.IndexMode})
		}
		if !v.Has(program.GitIndex) { // with --staged, the rest stays where it is
			v.save(c.Name, effect.IndexOrStash)
		}
	}
	v.write(updates)
	if scope != gitprobe.TrackedOnly { // git clean follows, and takes empty folders too
		v.removeEmptyFolders(scope, pathspecs)
	}
	v.past.stashes, v.past.stashed = append(v.past.stashes, stashed), true
	hooks := stashHooks
	if v.Has(program.GitIndex) {
		hooks += " post-checkout"
	}
	v.useWorkTree(hooks)
}

// chosenStash returns the id of the stash that the call names before the line runs, or "".
func (v *visit) chosenStash() string {
	name := v.operand(0)
	if name != "" && (len(v.past.stashes) > 0 && name != "stash@{0}" || v.past.dropped) || name == "" && v.past.dropped && v.past.stashes == nil {
		v.step.Incomplete("an earlier command changes which stash this is")
	}
	stashes, err := v.repo.Stashes(v.ctx)
	if v.check(err); len(stashes) > 1 && v.step.MayRepeat() && !v.is(program.GitStashApply) && v.past.stashes == nil {
		v.step.Incomplete("if it runs again, %s takes another stash", v.Name)
	}
	switch {
	case len(stashes) == 0:
		return ""
	case name == "":
		return stashes[0]
	case text.ConsistsOf(name, text.Digits):
		name = "stash@{" + name + "}"
	}
	return v.id(name)
}

// stashed returns the files that a stash changes, untracked ones included.
func (v *visit) stashed(stash string) []gitprobe.Difference {
	differences := v.compare(stash+"^1", stash)
	if untracked := v.id(stash + "^3"); untracked != "" {
		differences = append(differences, v.compare(v.repo.EmptyTree(), untracked)...)
	}
	return differences
}

func (v *visit) unstash() {
	var differences, since []gitprobe.Difference
	// An earlier push may have found nothing to save, so the stash before it counts too.
	stash := v.chosenStash()
	if stash != "" {
		differences, since = v.stashed(stash), v.compare(stash+"^1", v.head())
		v.past.applied = append(v.past.applied, stash)
	} else if v.operand(0) != "" && v.past.stashes == nil {
		v.changeUnknownFiles()
	}
	pops := v.is(program.GitStashPop)
	if last := len(v.past.stashes) - 1; last >= 0 {
		if differences = append(differences, v.past.stashes[last]...); pops {
			v.past.stashes = v.past.stashes[:last]
		}
	} else if pops {
		v.past.dropped = true
	}
	v.record(effect.Everyday)
	if v.mayFollowRename(differences, since) {
		v.changeUnknownFiles()
	}
	v.bringIn(differences)
	for _, d := range differences {
		file := v.past.file(d.Name)
		file.edit()
		file.saved, file.link = !pops, file.link || d.NewMode == gitprobe.LinkMode
		if d.OldMode == gitprobe.NoMode {
			file.staged, file.created = true, true
		}
		if d.NewMode == gitprobe.NoMode {
			file.absent = true
		} else if pops {
			v.step.Save(v.repo.Tracked(d.Name), effect.Nothing)
		}
	}
	v.useWorkTree(stashHooks)
	v.runMergeDrivers()
}

// mayFollowRename reports whether the merge of a stash may write its files under
// other names, since something in their folders has gone from HEAD after it was made.
func (v *visit) mayFollowRename(stashed, since []gitprobe.Difference) bool {
	gone := map[string]bool{}
	for _, d := range since {
		gone[d.Name] = d.NewMode == gitprobe.NoMode
	}
	for _, e := range v.step.Line().Effects {
		name := strings.TrimPrefix(e.Target, v.repo.Top+"/")
		if _, touched := v.past.touched[name]; touched && e.Op == effect.Delete {
			gone[name] = true
		}
	}
	folders := map[string]bool{}
	for name, isGone := range gone {
		folders[path.Dir(name)] = folders[path.Dir(name)] || isGone
	}
	return slices.ContainsFunc(stashed, func(d gitprobe.Difference) bool {
		return gone[d.Name] || d.OldMode == gitprobe.NoMode && folders[path.Dir(d.Name)]
	})
}

func (v *visit) dropStash() {
	dropped, err := v.repo.Stashes(v.ctx)
	if v.check(err); v.is(program.GitStashDrop) {
		dropped = []string{v.chosenStash()}
	}
	strands := len(v.past.stashes) > 0 || slices.ContainsFunc(dropped, func(stash string) bool { return stash != "" && v.holdsAlone(stash, dropped) })
	v.record(factIf(strands, effect.Strands))
	v.past.dropped = true
	v.runHooks(refHooks)
}

// holdsAlone reports whether a stash has contents that neither the work tree nor any reference but the dropped ones has.
func (v *visit) holdsAlone(stash string, dropped []string) bool {
	if slices.Contains(v.past.applied, stash) && !v.past.dropped {
		return false
	}
	contents := map[string]string{}
	var names []string
	for _, d := range v.stashed(stash) {
		if d.NewMode != gitprobe.NoMode {
			contents[d.Name], names = d.NewID, append(names, d.Name)
		}
	}
	inWorkTree, held := v.repo.Hash(v.ctx, names), v.repo.Held(v.ctx, contents, dropped...)
	return slices.ContainsFunc(names, func(name string) bool {
		return !held[name] && (inWorkTree[name] != contents[name] || v.past.files[name] != nil)
	})
}
