package gitwrite

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

// A History is what the steps of one line so far have done to repositories. The zero value is nothing.
type History struct {
	trees      map[string]*past // by the top of the work tree
	unfollowed bool             // a git command did something that is not modelled
}

// A past is what has happened in one work tree. Files are named from its top.
type past struct {
	commonDir string
	seen      int // how many of the line's effects have been taken in

	files    map[string]*fileState
	touched  map[string]string // files in which HEAD may have changed, with their mode in the first HEAD
	branches map[string]string // those that were created, with their commits
	stashes  [][]gitprobe.Difference
	applied  []string // the ids of stashes whose contents are back in the work tree
	merged   []string // the commits that the branch has moved forward to, or merged
	pushed   []string // the commits that a remote has been sent

	retargeted bool // a reference was deleted or moved, perhaps one of the new ones
	moved      bool // HEAD is no longer what the probes see
	switched   bool // HEAD has moved in another way than by a new commit
	committed  bool
	stashed    bool
	listedAll  bool // git has been asked for the status of every file
	fetched    bool
	dropped    bool // a stash that the probes see is gone
	configured bool
}

// A fileState is what earlier steps have done to one file or folder.
type fileState struct {
	edited  bool // it may differ from the index, whatever the probes say
	staged  bool // its entry in the index may differ from HEAD
	removed bool // git rm --cached has taken it out of the index
	created bool // it may be untracked
	absent  bool // it may be gone from the work tree, the index or HEAD
	link    bool

	indexed bool // the index holds its contents
	saved   bool // a commit or a stash does, or they are gone already
}

// of returns the past of a visit's work tree, with the changes that other programs have made since git was last there.
func (h *History) of(v *visit) *past {
	top, shared := v.repo.Top, false
	for other, p := range h.trees {
		shared = shared || other != top && p.commonDir == v.repo.CommonDir
	}
	if h.unfollowed || shared {
		v.step.Incomplete("rocheck does not follow what an earlier git command leaves for %s", v.Name)
	}
	if h.trees == nil {
		h.trees = map[string]*past{}
	}
	if h.trees[top] == nil {
		h.trees[top] = &past{commonDir: v.repo.CommonDir, files: map[string]*fileState{}, touched: map[string]string{}, branches: map[string]string{}}
	}
	p := h.trees[top]
	for _, e := range v.step.Line().Effects[p.seen:] {
		if name, inside := strings.CutPrefix(e.Target, top+"/"); inside && top != "" && changesContents(e) {
			file := p.file(name)
			file.edit()
			file.absent = file.absent || e.Op == effect.Delete
			file.created, file.link = file.created || !e.Exists, file.link || e.Manner == effect.Links || e.Manner == effect.Unpacks || e.Received
		}
	}
	v.step.RelyOnOrder(func(e effect.Effect) bool {
		if e.Manner == effect.Records { // adding one file does not change what adding another does, and a commit only leaves less to commit
			return e.Step.Model != v.step.Model || !v.is(program.GitAdd, program.GitCommit, program.GitRemove, program.GitRestore, program.GitBranch, program.GitTag)
		}
		return e.Secret || e.Source != "" && world.Within(top, e.Target)
	})
	return p
}

func changesContents(e effect.Effect) bool {
	return e.Changes() && !e.Idle() && e.Manner != effect.Records && e.Manner != effect.MakesFolder && e.Manner != effect.Unlinks
}

func (p *past) file(name string) *fileState {
	if p.files[name] == nil {
		p.files[name] = &fileState{}
	}
	return p.files[name]
}

func (f *fileState) edit() {
	f.edited, f.indexed, f.saved = true, false, false
}

// touch notes that HEAD's version of a file may change.
func (p *past) touch(name, firstMode string) {
	if _, known := p.touched[name]; !known {
		p.touched[name] = firstMode
	}
}

// hasSecret reports whether the line has done anything to a file with a secret's name, be it only to stage its deletion.
func (p *past) hasSecret(project *world.Project, top string) bool {
	for name := range p.files {
		if project.IsSecretFile(world.Join(top, name)) {
			return true
		}
	}
	return false
}

// CheckRead says of a read that prints contents out of commits that they may no
// longer be the ones which were checked, if an earlier step has moved a reference.
func (h *History) CheckRead(step *effect.Step, call *allowlist.Call) {
	if step.RelyOnGitSettings(); text.IsOneOf(call.Command.Name, "grep add apply hash-object") { // no other opens untracked files
		step.RelyOnSettings()
	}
	byDefault := text.IsOneOf(call.Command.Name, "show diff cat-file grep") && !call.Has(allowlist.GitSummary) ||
		text.IsOneOf(call.Command.Name, "format-patch range-diff merge-tree")
	if !byDefault && !call.Has(allowlist.GitPatch, allowlist.GitMergePatch) && !strings.Contains(call.Command.Name, "blame") {
		return
	}
	named := slices.ContainsFunc(call.Operands, func(operand allowlist.Value) bool {
		target, _ := step.Line().Project.Resolve(Folder(call, step.Dir), operand.Text)
		return operand.Kind == allowlist.Revision && !operand.AfterDashes && !target.Exists && operand.Text != "HEAD"
	})
	for top, p := range h.trees {
		if p.hasSecret(step.Line().Project, top) {
			step.Incomplete("an earlier command may add a secret to what %s would print", call.Name)
		}
	}
	if !named && text.IsOneOf(call.Command.Name, "diff grep") {
		return // it prints files that the earlier steps have as effects
	}
	moved := h.unfollowed
	for _, p := range h.trees {
		ownCommit := p.committed && !p.switched && !named && call.Name == "git show"
		moved = moved || (p.moved || len(p.branches) > 0) && !ownCommit || p.fetched || p.dropped || p.stashed && (named || call.Name != "git show")
	}
	if moved {
		step.Incomplete("an earlier command changes which commits %s would print", call.Name)
	}
}
