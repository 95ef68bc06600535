package gitwrite

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

// This file has the subcommands for branches, tags and work trees.

func (v *visit) branch() {
	names := v.operands()
	forced := v.Has(program.GitForce, program.GitDestroy, program.GitOverwrite)
	switch {
	case v.Has(program.GitTracked):
		v.record(0)
		v.past.configured = true
	case len(names) == 0:
		return
	case v.Has(program.GitDelete, program.GitDestroy) && forced:
		v.record(v.moveReference("heads", names, ""))
	case v.Has(program.GitDelete): // git refuses a branch that is not merged
		v.record(effect.Everyday)
		// That may be into a detached HEAD, and it deletes a remote's branch without looking.
		v.doubtIf(v.currentBranch() == "" || slices.ContainsFunc(names, func(name string) bool { return v.id("refs/remotes/"+name) != "" }))
	case v.Has(program.GitRename, program.GitOverwrite):
		last := len(names) - 1
		source := v.commitOf(append(names[:last:last], "HEAD")[0])
		v.record(factIf(forced, v.moveReference("heads", names[last:], source)))
		v.past.branches[names[last]] = source
	default:
		v.createReference("heads", names[0], v.operand(1), forced)
	}
	v.runHooks(refHooks)
}

func (v *visit) createReference(kind, name, revision string, forced bool) {
	revision = cmp.Or(revision, "HEAD")
	target := v.known(revision, v.commitOf(revision))
	facts := effect.Everyday
	if forced {
		facts |= v.moveReference(kind, []string{name}, target)
	}
	v.record(facts)
	v.noteReference(name, target, forced)
}

// noteReference remembers a new branch or tag for the later steps.
func (v *visit) noteReference(name, target string, forced bool) {
	if !forced && v.commitOf(name) != "" {
		target = "" // git refuses, or else the name is ambiguous
	}
	v.past.branches[name] = target
}

func (v *visit) tag() {
	switch {
	case len(v.Operands) == 0:
		return
	case v.Has(program.GitDestroy):
		v.record(v.moveReference("tags", v.operands(), ""))
	default:
		v.createReference("tags", v.operand(0), v.operand(1), v.Has(program.GitForce))
		annotated := v.Has(program.GitAnnotate, program.GitMessage, program.GitEdit)
		signed := v.runSigner("tag.gpgsign") || annotated && v.runSigner("tag.forcesignannotated")
		if v.Has(program.GitEdit) || (annotated || signed) && !v.Has(program.GitMessage) {
			v.runEditor()
		}
	}
	v.runHooks(refHooks)
}

func (v *visit) addWorktree() {
	if len(v.Operands) == 0 {
		return
	}
	// With no revision, git takes the branch that has the folder's name, if there is one.
	folder := v.step.Follow(v.located(v.Operands[0].Arg))
	target := v.head()
	if revision := v.operand(1); revision != "" {
		target, _ = v.branchOrCommit(revision)
	} else if v.newBranch() == "" {
		target = cmp.Or(v.id("refs/heads/"+path.Base(folder.Path)), target)
	}
	facts := effect.Everyday
	if v.Has(program.GitSetBranch) {
		facts |= v.moveReference("heads", []string{v.newBranch()}, target)
	}
	v.record(facts)
	v.fillFolder(folder)
	if target == "" {
		v.step.Incomplete("rocheck cannot tell beforehand which commit %s names", v.operand(1))
	} else {
		v.checkOutAnew(target, folder.Path)
	}
	v.useWorkTree(checkoutHooks + " " + refHooks)
}

// checkOutAnew records the secrets that a new work tree gets, and the hooks that a relative core.hooksPath finds there.
func (v *visit) checkOutAnew(commit, folder string) {
	hooks := path.Clean(v.repo.Config.Get("core.hookspath").Value)
	for _, d := range v.compare(v.repo.EmptyTree(), commit) {
		if v.step.Line().Project.IsSecretFile(v.repo.Tracked(d.Name)) {
			v.step.Read(v.entry(d.Name), effect.Opens)
		}
		if path.Dir(d.Name) == hooks && text.IsOneOf(path.Base(d.Name), checkoutHooks+" "+refHooks) || d.Name == hooks {
			v.run(effect.OnTheWay, world.Join(folder, d.Name))
		}
	}
	if v.repo.Config.Filters() != nil {
		for _, d := range v.compare(v.head(), commit) {
			v.handled = append(v.handled, d.Name)
		}
	}
}

// fillFolder records that git fills a folder, which it does only if that is missing or empty.
func (v *visit) fillFolder(folder effect.Place) {
	v.step.Note(effect.Kept, func() {
		v.makeParents(folder.Path)
		v.step.Write(folder, effect.Unpacks)
	})
}

func (v *visit) removeWorktree() {
	if len(v.Operands) == 0 {
		return
	}
	v.record(0)
	v.useWorkTree("")
	folder := v.step.Follow(v.located(v.Operands[0].Arg))
	if v.namesAnotherWorktree(folder.Path) {
		v.check(errors.New("git may take the name for another work tree"))
		return
	}
	unsaved := v.step.Line().Git.Answers.Unsaved(v.ctx, v.repo.Git, folder.Path)
	// Unless forced, git refuses to lose any but ignored files.
	lost := v.Has(program.GitForce) && len(unsaved.Lost) > 0
	kept := !lost && unsaved.Ignored == nil && unsaved.Unsure == nil && (!v.Has(program.GitForce) || unsaved.Differing == nil)
	v.step.Note(factIf(lost, effect.Discards)|factIf(kept, effect.Kept), func() { v.step.Delete(folder) })
}

// namesAnotherWorktree reports whether the operand is the end of another work tree's path, which git tries first.
func (v *visit) namesAnotherWorktree(folder string) bool {
	listing, err := v.repo.Ask(v.ctx, "", "worktree", "list", "--porcelain")
	v.check(err)
	return slices.ContainsFunc(linesAfter(listing, "worktree "), func(tree string) bool {
		return strings.HasSuffix(tree, "/"+v.operand(0)) && v.repo.Disk.Resolve("/", tree) != folder
	})
}

func (v *visit) pruneWorktrees() {
	if !v.isDry() {
		v.record(0)
	}
}

// create describes git init.
func (v *visit) create() {
	folder := v.step.Follow(v.located(v.word(cmp.Or(v.operand(0), "."))))
	if folder.Path == "" {
		return
	}
	own := v.step.Follow(v.word(world.Join(folder.Path, ".git")))
	if v.Has(program.GitBare) {
		v.step.Write(folder, effect.Unpacks)
		return
	}
	v.makeParents(world.Join(folder.Path, ".git"))
	if v.step.Write(own, effect.Records); own.Exists && own.IsFolder() != world.Yes {
		v.step.Incomplete(".git leads to a repository elsewhere")
	}
}
