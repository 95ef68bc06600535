package gitwrite

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
)

// head returns the commit of HEAD before the line runs, or the empty tree if there is none yet.
func (v *visit) head() string {
	return cmp.Or(v.id("HEAD"), v.repo.EmptyTree())
}

// isMerging reports whether a merge waits to be committed. A reset, a stash or a checkout would make git forget it.
func (v *visit) isMerging() bool {
	return v.step.Line().Project.Size(v.repo.GitDir+"/MERGE_HEAD") > 0
}

// id returns the object that a name stands for, or "". Some names, such as @{upstream}, make git fail where others are only missing.
func (v *visit) id(name string) string {
	ids, err := v.repo.IDs(v.ctx, name)
	if !strings.Contains(name, "@{") {
		v.check(err)
	}
	return ids[0]
}

// commitOf returns the commit that a revision names, or "".
func (v *visit) commitOf(revision string) string {
	if commit, created := v.past.branches[revision]; created {
		return commit
	}
	if revision == "-" {
		revision = "@{-1}"
	}
	return v.id(revision + "^{commit}")
}

// known returns a revision's commit, or "" if the line may have given the revision another.
func (v *visit) known(revision, commit string) string {
	relative := revision == "-" || strings.ContainsAny(revision, "~^@:") || strings.Contains(revision, "HEAD")
	if revision != "HEAD" && relative && (v.past.moved || v.step.MayRepeat() && v.repeatsMove(revision)) ||
		v.past.fetched && v.id("refs/heads/"+revision) == "" && revision != "HEAD" {
		return ""
	}
	return commit
}

// repeatsMove reports whether a revision names another commit each time that HEAD is moved to it.
func (v *visit) repeatsMove(revision string) bool {
	return !v.Dashes && strings.ContainsAny(revision, "~^")
}

// treeOf returns the commit that files are taken from. If that is not known, it says so and returns HEAD.
func (v *visit) treeOf(revision string) string {
	commit := v.known(revision, v.commitOf(revision))
	if commit == "" && revision != "HEAD" {
		v.step.Incomplete("rocheck cannot tell beforehand which commit %s names", revision)
		v.step.Add(effect.Effect{Op: effect.Write})
	}
	return cmp.Or(commit, v.head())
}

// branchOrCommit returns the commit that a switch goes to, or "", and whether HEAD is then on a branch.
func (v *visit) branchOrCommit(revision string) (commit string, onBranch bool) {
	if commit, created := v.past.branches[revision]; created {
		return commit, true
	}
	if revision == "-" {
		previous, _ := v.repo.Ask(v.ctx, "", "rev-parse", "--symbolic-full-name", "@{-1}")
		return v.known(revision, v.commitOf(revision)), strings.HasPrefix(previous, "refs/heads/")
	}
	if commit := v.id("refs/heads/" + revision); commit != "" && !strings.ContainsAny(revision, "~^@:") && v.newBranch() == "" {
		return commit, true
	}
	if commit := v.commitOf(revision); commit != "" {
		return v.known(revision, commit), false
	}
	// Git makes a branch of its own from the one remote that has the name.
	remote, err := v.repo.Ask(v.ctx, "", "for-each-ref", "--format=%(objectname)", "refs/remotes/*/"+revision)
	if v.check(err); len(strings.Fields(remote)) != 1 {
		return "", true
	}
	return v.known(revision, strings.TrimSpace(remote)), true
}

func (v *visit) compare(from, to string) []gitprobe.Difference {
	differences, err := v.repo.Compare(v.ctx, from, to)
	v.check(err)
	return differences
}

// hasCommits reports whether a commit, or one before it, is missing from the history of the others.
func (v *visit) hasCommits(commit string, others ...string) bool {
	if commit == v.repo.EmptyTree() || slices.Contains(others, commit) {
		return false
	}
	out, err := v.repo.Ask(v.ctx, "", slices.Concat([]string{"rev-list", "-1", commit, "--not"}, others, []string{"--"})...)
	v.check(err)
	return out != ""
}

// currentBranch returns the branch that HEAD is on before the line runs, or "".
func (v *visit) currentBranch() string {
	name, err := v.repo.Ask(v.ctx, "", "branch", "--show-current")
	v.check(err)
	return strings.TrimSpace(name)
}

// leavesCommits reports whether HEAD is on no branch, and alone holds commits that it leaves for the target.
func (v *visit) leavesCommits(target string) bool {
	if v.currentBranch() != "" {
		return false
	}
	alone := v.past.committed || v.hasCommits(v.head(), target, "--branches", "--tags", "--remotes")
	v.doubtIf(alone) // a branch that an earlier step creates may not hold them
	return alone && len(v.past.branches) == 0
}

// moveReference returns what it means to delete references below refs/KIND, or to move them to a target.
func (v *visit) moveReference(kind string, names []string, target string) (facts effect.GitFacts) {
	var holders []string
	for _, set := range [...][2]string{{"heads", "--branches"}, {"tags", "--tags"}, {"remotes", "--remotes"}} {
		for _, name := range names {
			if set[0] == kind {
				holders = append(holders, "--exclude="+name)
			}
		}
		holders = append(holders, set[1])
	}
	for _, created := range slices.Sorted(maps.Keys(v.past.branches)) {
		if commit := v.past.branches[created]; commit != "" && commit != v.repo.EmptyTree() && !slices.Contains(names, created) && !v.past.retargeted {
			holders = append(holders, commit)
		}
	}
	v.past.retargeted = true
	v.doubtIf(v.past.pushed != nil) // the remote may refuse them
	if holders = slices.Concat(holders, v.past.merged, v.past.pushed); target != "" && target != v.repo.EmptyTree() {
		holders = append(holders, target)
	}
	for _, name := range names {
		commit := v.id("refs/" + kind + "/" + name + "^{commit}")
		_, created := v.past.branches[name]
		committedTo := v.past.committed && kind == "heads" && (created || name == v.currentBranch())
		facts |= factIf(committedTo || commit != "" && v.hasCommits(commit, holders...), effect.Strands)
	}
	return facts
}
