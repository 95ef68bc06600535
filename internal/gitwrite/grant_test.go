package gitwrite_test

import (
	"testing"

	"github.com/rocheck/rocheck/internal/judge"
)

// TestGrants has the repositories that a corpus file cannot describe.
func TestGrants(t *testing.T) {
	const (
		stagedTwice = "git add src/a.go; echo again >>src/a.go"
		detached    = "git switch -q --detach; git commit -qam alone"
		linked      = "git worktree add -q .git/trees/one -b one"
	)
	onTopic := func(setup string) string {
		return "git switch -q topic; " + setup + "; git add -f .; git reset -q src/a.go; git commit -qm more; git switch -q main"
	}
	for _, c := range []struct {
		setup         string
		granted, asks []string
	}{
		{"", []string{"git switch topic && git status", "git merge --ff-only topic", "git stash && git switch topic", "git commit -am x && git show"},
			[]string{"git merge topic", "git switch topic; git commit -m x; git show", "git reset HEAD~1"}},
		{stagedTwice, []string{"git add -A", "git commit -am x"}, []string{"git reset", "false && git commit -m x; git reset", "false && git add .; git reset"}},
		{"git add src/a.go; git show HEAD:src/a.go >src/a.go", []string{"git commit -m x"}, []string{"git add -A", "git commit -am x"}},
		{"git checkout -q .; git merge -q --no-ff --no-commit topic", []string{"git commit -m x", "git reset src/b.go"},
			[]string{"git reset", "git stash", "git checkout -b other"}},
		{"echo n >n; git add n; rm n", nil, []string{"git add -A"}},
		{detached, []string{"git switch -c kept"}, []string{"git switch main", "git branch old HEAD~1 && git switch main"}},
		{"git switch -q --detach topic", []string{"git switch main"}, []string{"git branch -d topic && git switch main"}},
		{"git update-ref refs/remotes/origin/x topic", nil, []string{"git branch -d -r origin/x"}},
		{"git update-index --assume-unchanged src/b.go; echo hidden >>src/b.go", nil, []string{"git stash", "git rm src/b.go"}},
		{"rm src/b.go; mkdir src/b.go; echo work >src/b.go/new", nil, []string{"git stash"}},
		{"git stash -q", []string{"git stash pop", "rm -r src"}, []string{"git stash pop && rm -r src", "git stash pop && : >src/a.go", "git stash pop && mv src/a.go a.log"}},
		{onTopic("echo theirs >kept.log") + "; echo mine >kept.log", nil, []string{"git switch topic", "false && git stash -a; git switch topic"}},
		{onTopic("echo x >lefthook.yml"), nil, []string{"git switch topic", "git merge --ff-only topic"}},
		{onTopic("ln -s docs .github"), nil, []string{"git switch topic"}},
		{onTopic("mkdir checks; cp ~/probe checks/post-index-change") + "; git config core.hooksPath checks", nil, []string{"git worktree add one topic"}},
		{"echo x >.rocheck.toml; git add .rocheck.toml", []string{"git commit -m x"}, []string{"git stash"}},
		{"git init -q inner; git -C inner commit -q --allow-empty -m x", []string{"git -C inner tag x"}, []string{"git add -A", "touch inner/.git/x"}},
		{"echo TOKEN=private >.env; git add .env; git commit -qm x; rm .env", []string{"git add -A"}, []string{"git add -A && git diff --cached"}},
		{"git worktree add -q ../beside -b beside", nil, []string{"git -C ../beside tag x"}},
		{linked, []string{"touch .git/trees/one/new", "cd .git/trees/one && rm -r docs", "git -C .git/trees/one commit -m x"},
			[]string{"rm -r .git/trees/one", "echo x >.git/trees/one/.git", "touch .git/trees/new"}},
		{"mkdir new; echo '* filter=x' >new/.gitattributes; git config filter.x.clean ~/probe", []string{"git add src"},
			[]string{"git add new", "git mv src/b.go new/ && git status"}},
		{"git config gc.recentObjectsHook ~/probe", nil, []string{"git commit -am x"}},
		{"ln src/a.go hard", nil, []string{"echo x >>hard", "mv hard other && echo x >>other", "git mv src/a.go other && echo x >>other"}},
	} {
		t.Run(c.setup, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, c.setup)
			for i, command := range append(c.granted, c.asks...) {
				line, permits := f.analyze(command), judge.Permits{Grants: []judge.Grant{judge.Edits, judge.Git}}
				if _, covered := judge.Covered(line, permits, judge.FindSettings(line, nil)); covered != (i < len(c.granted)) {
					t.Errorf("%s: granted is %t: %s", command, covered, spell(line))
				}
			}
		})
	}
}

func TestIncludedFileIsRelied(t *testing.T) {
	f := newFixture(t, "git config include.path ../team.cfg")
	for command, complete := range map[string]bool{"echo x >team.cfg && git status": false, "echo x >other.cfg && git status": true} {
		if got := f.analyze(command).Complete(); got != complete {
			t.Errorf("%s: complete is %t", command, got)
		}
	}
}
