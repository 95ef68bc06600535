package gitwrite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
)

// This file has the subcommands that move HEAD, or bring back saved files.

const checkoutHooks = indexHooks + " post-checkout"

// split tells the revision, if any, from the pathspecs, as checkout and reset do.
func (v *visit) split(isRevision func(string) bool) (revision string, pathspecs []string) {
	words := v.operands()
	before := slices.IndexFunc(v.Operands, func(operand allowlist.Value) bool { return operand.AfterDashes })
	if len(words) == 0 || before == 0 || !v.Dashes && !isRevision(words[0]) {
		return "", words
	}
	if len(words) == 1 {
		return words[0], nil
	}
	return words[0], words[1:]
}

func (v *visit) restore() {
	staged := v.Has(program.GitIndex)
	revision, source := v.value(program.GitFrom), ""
	if revision != "" || staged {
		source = v.treeOf(cmp.Or(revision, "HEAD"))
	}
	switch {
	case len(v.Operands) == 0:
	case staged && !v.Has(program.GitWorkTree):
		v.record(v.unstage(source, v.operands()) | factIf(source == v.head(), effect.Everyday))
	default:
		v.record(0)
		v.overwrite(overwriting{source: source, pathspecs: v.operands(), index: staged})
	}
	v.useWorkTree(checkoutHooks)
}

func (v *visit) checkout() {
	revision, pathspecs := v.split(func(word string) bool {
		// A file wins over a branch that only a remote has, and over one that an earlier step may fetch.
		return v.commitOf(word) != "" || v.newBranch() != "" || !v.step.Entry(v.located(v.word(word))).Exists && len(v.Operands) == 1 && !v.isTracked(word)
	})
	if pathspecs == nil {
		v.switchTo(revision)
		return
	}
	o := overwriting{pathspecs: pathspecs, index: true, overlay: true}
	if revision != "" {
		o.source = v.treeOf(revision)
	}
	if v.Has(program.GitMerges) {
		v.changeUnknownFiles()
	}
	v.step.Does |= program.Deletes
	v.record(0)
	v.overwrite(o)
	v.useWorkTree(checkoutHooks)
}

func (v *visit) isTracked(pathspec string) bool {
	names, err := v.repo.List(v.ctx, "", "ls-files", "-z", "--full-name", "--", pathspec)
	v.check(err)
	return names != nil
}

func (v *visit) switchBranch() {
	v.switchTo(v.operand(0))
}

func (c command) newBranch() string {
	return c.value(program.GitNewBranch, program.GitSetBranch, program.GitOrphan)
}

// switchTo moves HEAD to a revision, or onto a new branch where it is.
func (v *visit) switchTo(revision string) {
	target, onBranch := v.head(), true
	if revision != "" {
		target, onBranch = v.branchOrCommit(revision)
	}
	detaches := v.Has(program.GitDetach) || !onBranch && v.newBranch() == ""
	facts := factIf(!detaches && !v.Has(program.GitOrphan, program.GitMerges) && !v.isMerging(), effect.Everyday)
	if revision != "" && target != "" && v.leavesCommits(target) {
		facts |= effect.Strands
	}
	if v.Has(program.GitSetBranch) {
		facts |= v.moveReference("heads", []string{v.newBranch()}, target)
	}
	v.record(facts)
	switch {
	case v.Has(program.GitForce):
		v.resetTo(target)
	case revision != "":
		v.moveHead(target)
	}
	if v.Has(program.GitMerges) {
		v.changeUnknownFiles()
	}
	if name := v.newBranch(); name != "" {
		v.noteReference(name, target, v.Has(program.GitSetBranch))
	}
	v.past.moved = true
	v.useWorkTree(checkoutHooks + " " + refHooks)
}

// moveHead changes the files in which HEAD differs from a commit, which is "" if it is not known.
func (v *visit) moveHead(target string) {
	if target == "" {
		v.changeUnknownFiles()
		return
	}
	v.past.switched = true
	differences := v.compare(v.head(), target)
	v.bringIn(v.withTouched(differences, nil))
	v.noteMove(differences)
}

func (v *visit) noteMove(differences []gitprobe.Difference) {
	for _, d := range differences {
		v.past.touch(d.Name, d.OldMode)
		file := v.past.file(d.Name)
		file.absent = file.absent || d.NewMode == gitprobe.NoMode
		v.past.moved = true
	}
}

// resetTo is moveHead that overwrites whatever is in the way.
func (v *visit) resetTo(target string) {
	if target == "" {
		v.changeUnknownFiles()
		target = v.head()
	}
	v.overwrite(overwriting{source: target, index: true})
	v.noteMove(v.compare(v.head(), target))
}

func (v *visit) reset() {
	revision, pathspecs := v.split(func(word string) bool {
		return v.commitOf(word) != "" || v.Has(program.GitForce, program.GitSoft, program.GitCareful) || strings.ContainsAny(word, "~^")
	})
	stays, target := revision == "" || revision == "HEAD", v.head()
	if !stays {
		target = v.known(revision, v.commitOf(revision))
	}
	facts := factIf(!stays && pathspecs == nil && (v.past.moved || target == "" || v.hasCommits(v.head(), target)), effect.Rewinds)
	switch {
	case v.Has(program.GitForce):
		v.record(facts)
		v.resetTo(target)
	case v.Has(program.GitCareful):
		v.record(facts)
		v.moveHead(target)
	case target == "":
		v.record(facts)
		v.step.Incomplete("rocheck cannot tell beforehand which commit %s names", revision)
	case v.Has(program.GitSoft):
		v.record(facts)
		v.stageDifferences(target)
	default:
		v.record(facts | v.unstage(target, pathspecs) | factIf(stays && (pathspecs != nil || !v.isMerging()), effect.Everyday))
		if pathspecs == nil {
			v.noteMove(v.compare(v.head(), target))
		}
	}
	v.past.moved = v.past.moved || !stays && pathspecs == nil
	v.useWorkTree(indexHooks + " " + refHooks)
}

// stageDifferences notes that the index keeps the files of HEAD, which moves to a commit.
func (v *visit) stageDifferences(target string) {
	differences := v.compare(v.head(), target)
	for _, d := range differences {
		v.past.file(d.Name).staged = true
	}
	v.noteMove(differences)
}

func (v *visit) merge() {
	config := v.repo.Config
	adjusted := func(s gitprobe.Setting) bool {
		return s.Pattern() == "branch.*.mergeoptions" || text.IsOneOf(s.Key, "merge.autostash merge.verifysignatures") && s.IsOn()
	}
	if !v.Has(program.GitFastOnly) || v.Has(program.GitMerges) || len(v.Operands) > 1 || slices.ContainsFunc(config, adjusted) {
		v.replay()
		squashes := slices.ContainsFunc(v.Flags, func(use allowlist.Use) bool { return text.IsOneOf(use.Name, "--squash --no-commit") })
		if commit := v.commitOf(cmp.Or(v.operand(0), "HEAD")); commit != "" && !squashes {
			v.past.merged = append(v.past.merged, commit)
		}
		return
	}
	revision := cmp.Or(v.operand(0), "@{upstream}")
	target := v.known(revision, v.commitOf(revision))
	v.record(effect.Everyday)
	// If HEAD has commits that the target lacks, git is up to date or refuses.
	if v.past.moved || target == "" || !v.hasCommits(v.head(), target) {
		v.moveHead(target)
	}
	if v.past.moved = true; target != "" {
		v.past.merged = append(v.past.merged, target)
	}
	v.useWorkTree(indexHooks + " " + refHooks + " post-merge pre-auto-gc")
}
