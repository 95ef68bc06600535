package gitwrite_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
)

type row struct{ setup, command, want string }

// check compares each command's effects with what is wanted and, if they are complete, with what the real git does.
func check(t *testing.T, rows []row) {
	t.Helper()
	for _, r := range rows {
		t.Run(r.command, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, r.setup)
			before := f.snapshot()
			line := f.analyze(r.command)
			if got := spell(line); got != r.want {
				t.Errorf("after %q\n got %s\nwant %s", r.setup, got, r.want)
			}
			if !maps.Equal(before, f.snapshot()) {
				t.Error("judging changed a file or ran a program")
			}
			if line.Complete() && !slices.ContainsFunc(line.Effects, func(e effect.Effect) bool { return e.Op == effect.Network }) {
				_, _ = f.shell(r.command) // a refusal is one of the outcomes
				checkCovered(t, line, before, f.snapshot())
			}
		})
	}
}

func checkCovered(t *testing.T, line *effect.Line, before, after map[string]string) {
	t.Helper()
	covered := func(op effect.Op, path string) bool {
		return slices.ContainsFunc(line.Effects, func(e effect.Effect) bool {
			return (e.Op == op || e.Manner == effect.Records) && (e.Target == path || e.Manner != effect.MakesFolder && world.Within(e.Target, path))
		})
	}
	for path, content := range after {
		if before[path] != content && !covered(effect.Write, path) {
			t.Errorf("git wrote %s", path)
		}
	}
	for path := range before {
		if _, stays := after[path]; !stays && !covered(effect.Delete, path) {
			t.Errorf("git deleted %s", path)
		}
	}
}

func TestStaging(t *testing.T) {
	check(t, []row{
		{"echo x >.env", "git add src", "read src/a.go, everyday"},
		{"echo x >.env", "git add -A", "read src/a.go, read .env!, everyday"},
		{"echo x >.env", "git -C src add :/", "read src/a.go, read .env!, everyday"},
		{"echo x >.env", "git add -u", "read src/a.go, everyday"},
		{"echo x >.env", "git add -n .", "read ."},
		{"echo x >a.log", "git add -f a.log", "read a.log, everyday forced"},
		{"", "echo x >.env && git add -A", "replace .env!, read src/a.go, read .env!, everyday"},
		{"", "echo x >a.log && git add .", "replace a.log, read src/a.go, everyday"},
		{"", "echo x >>.gitignore && git add src", "append .gitignore, read src/a.go, everyday"},
		{"touch src/a.log", "echo x >.gitignore && git add src", "replace .gitignore, unknown, read src/a.go, everyday"},
		{"echo x >.env; git add .env", "git commit -m x", "read .env!, everyday"},
		{"echo x >.env; git add .env; git commit -qm x", "git rm --cached .env && git commit -m x", "everyday"},
		{"echo x >.env", "git commit -F .env", "read .env!, everyday"},
		{"", "git commit -anm --amend", "read src/a.go, everyday skips-hooks"},
		{"", "git commit --amend", "everyday amends, run vi editor"},
		{"", "git rm -r docs", "everyday, delete docs/guide.md, rmdir docs"},
		{"", "git rm src/a.go", "everyday, delete src/a.go"},
		{"", "git rm -rf src", "everyday forced, delete src/a.go discards, delete src/b.go, rmdir src"},
		{"", "git mv src/a.go docs", "everyday, delete src/a.go, move docs/a.go"},
		{"", "mkdir x && git mv docs x/d", "mkdir x, everyday, delete docs, move x/d"},
		{"", "git rm -r --cached docs; git stash -k", "everyday, read src/a.go, read docs/guide.md, replace src/a.go, delete docs/guide.md, replace docs/guide.md, rmdir docs"},
		{"git add src", "git reset", "everyday"},
		{"git add src; echo x >src/a.go", "git restore --staged src", "everyday strands"},
	})
}

func TestDiscarding(t *testing.T) {
	check(t, []row{
		{"", "git reset --hard", "forced, replace src/a.go discards"},
		{"echo n >n; git add .", "git reset --hard", "forced, delete n discards, replace src/a.go discards"},
		{"git stash; git stash apply", "git reset --hard", "forced, replace src/a.go"},
		{"git stash; git update-index --assume-unchanged src/b.go; echo x >src/b.go", "git reset --hard", "forced, replace src/b.go discards"},
		{"git stash; mkdir lib; echo x >lib/c.go", "git reset --hard topic", "forced, replace lib/c.go discards"},
		{"", "git stash && git reset --hard HEAD~1", "read src/a.go, everyday, replace src/a.go, rewinds forced, replace docs/guide.md"},
		{"", "git commit -qam x && git reset --hard", "read src/a.go, everyday, forced, replace src/a.go"},
		{"git stash", "git stash pop && git reset --hard", "everyday, replace src/a.go, forced, replace src/a.go discards"},
		{"", "git reset --soft HEAD~1", "rewinds"},
		{"", "git checkout .", "replace src/a.go discards"},
		{"git add src", "git checkout -- .", ""},
		{"", "git checkout topic lib", "mkdir lib, replace lib/c.go"},
		{"", "git -C src restore -s HEAD~1 :/", "replace docs/guide.md, replace src/a.go discards"},
		{"", "git restore docs", ""},
		{"echo n >n; echo x >a.log; mkdir -p e/f", "git clean -fd", "delete e, delete n discards"},
		{"echo n >n; mkdir build; echo x >build/x", "git clean -fdX", "delete build discards ignored"},
		{`echo n >'src/q"é'`, "cd src && git clean -f", `list src, delete src/q"é discards`},
		{"echo n >n", "git clean -fn", "read ."},
		{"git stash", "git stash drop", "strands"},
		{"git stash; git stash apply", "git stash clear", ""},
		{"git stash", "git stash apply && git stash drop", "everyday, replace src/a.go"},
		{"git worktree add ../w; echo n >../w/n", "git worktree remove -f ../w", "forced, delete ~/w discards"},
		{"git worktree add ../w", "git worktree remove ../w", "delete ~/w"},
	})
}

func TestMovingAbout(t *testing.T) {
	const link = "git switch topic; ln -s .. up; git add up; git commit -m link; git switch main"
	check(t, []row{
		{"", "git checkout -b src && git add src && git commit -m x", "everyday, read src/a.go"},
		{"", "git switch topic", "everyday, mkdir lib, replace lib/c.go"},
		{"git switch topic", "git checkout -", "everyday, delete lib/c.go, rmdir lib"},
		{"git update-ref refs/remotes/origin/far topic", "git checkout far", "everyday, mkdir lib, replace lib/c.go"},
		{"echo lib >.git/info/exclude; mkdir lib; echo x >lib/c.go", "git checkout topic", "everyday, replace lib/c.go discards"},
		{"", "git switch -f topic", "everyday forced, mkdir lib, replace lib/c.go, replace src/a.go discards"},
		{link, "git switch topic && cat up/probe", "everyday, mkdir lib, replace lib/c.go, link up, unknown, read *"},
		{"git switch --detach; git commit -am x", "git switch main", "everyday strands, replace src/a.go"},
		{"git switch topic", "git switch main && git merge --ff-only topic", "everyday, delete lib/c.go, rmdir lib, replace lib/c.go"},
		{"", "git merge --ff-only HEAD~1", "everyday"},
		{"", "git branch x topic && git show x", "everyday, unknown, read ."},
		{"", "git commit -am x && git show", "read src/a.go, everyday, read ."},
		{"", "for f in src docs; do git add $f; done", "read src/a.go, everyday"},
		{"", "git checkout -b topic; git checkout topic", "everyday, unknown, write *"},
		{"", "git merge topic", "unknown, write *"},
		{"mkdir n; echo n >n/n", "git stash -u", "read src/a.go, read n/n, everyday, replace src/a.go, delete n/n, rmdir n"},
		{"", "git stash; git stash pop", "read src/a.go, everyday, replace src/a.go"},
		{"git stash; git mv src/a.go src/z.go; git commit -m x", "git stash pop", "everyday, unknown, write *, replace src/a.go"},
		{"", "git branch -d topic", "everyday"},
		{"", "git branch -D topic", "strands forced"},
		{"", "git update-ref -d refs/heads/topic", "unknown, record .git? strands"},
		{"git tag keep topic", "git update-ref -d refs/heads/topic", "unknown, record .git?"},
		{"", "git tag keep topic && git branch -D topic", "everyday, forced"},
		{"git tag keep topic", "git branch -D topic", "forced"},
		{"git branch twin topic", "git branch -D topic twin", "strands forced"},
		{"", "git tag v1 && git tag -a v2", "everyday, run vi editor"},
		{"", "git worktree add trees/x -b x", "everyday, mkdir trees, unpack trees/x"},
		{"", "git init a/b", "mkdir a, mkdir a/b, record a/b/.git"},
		{"", "git config --global user.name A", "record ~/.gitconfig, record ~/.gitconfig.lock"},
		{"", "git config core.hooksPath x", "edit .git/config, record .git/config.lock"},
		{"git diff main topic >p", "git apply p", "read p, mkdir lib, edit lib/c.go"},
		{"git mv docs/guide.md g; git diff --cached >p; git reset --hard", "git apply p", "read p, unpack g, delete docs/guide.md, rmdir docs"},
		{"git switch topic; git diff main topic >p", "git apply -R p", "read p, delete lib/c.go, rmdir lib"},
		{`d=$(seq -s/ 70); printf 'diff --git a/%s b/%s\nnew file mode 100644\n' $d $d >p`, "git apply p", "read p, unknown, edit *"},
		{`seq 2001 | awk '{print "diff --git a/" $1 " b/" $1 "\nnew file mode 100644"}' >p`, "git apply p", "read p, unknown, write *"},
	})
}

func TestPrograms(t *testing.T) {
	const filter = "git config filter.x.clean ~/probe; git config filter.x.required true; "
	check(t, []row{
		{"cp ~/probe .git/hooks/pre-commit", "git commit -m x", "everyday, run .git/hooks/pre-commit"},
		{"cp ~/probe .git/hooks/pre-commit", "git commit -nm x", "everyday skips-hooks"},
		{"cp ~/probe .git/hooks/pre-push; git config gpg.program ~/probe", "git commit -m y", "everyday"},
		{"git config core.hooksPath ~/h; mkdir ~/h; cp ~/probe ~/h/reference-transaction", "git tag v1", "everyday, run ~/h/reference-transaction"},
		{"git config commit.gpgSign true; git config gpg.program ~/probe", "git commit -m z", "everyday, run ~/probe"},
		{"git config core.fsmonitor ~/probe", "git add src", "read src/a.go, everyday, run ~/probe"},
		{filter, "git add src/a.go", "read src/a.go, everyday"},
		{filter + "echo '*.go filter=x' >.gitattributes; touch src/b.go", "git stash", "read src/a.go, everyday, replace src/a.go, run ~/probe"},
		{"", "git -c user.name=A commit -m x", "everyday"},
		{"", "git -c core.hooksPath=h commit -m x", "run *, everyday"},
		{"git init sub; git -C sub commit --allow-empty -m x; git add sub", "git commit -m x", "list sub, everyday"},
		{"git init sub; git -C sub commit --allow-empty -m x; git add sub; git -C sub config core.fsmonitor x", "git commit -m x", "list sub, everyday, unknown"},
	})
}

func TestRemotes(t *testing.T) {
	const origin = "git remote add origin https://example.com/a.git; "
	check(t, []row{
		{origin, "git fetch", "network example.com"},
		{origin, "git push --force-with-lease origin main", "send example.com"},
		{origin, "git push origin topic && git branch -D topic", "send example.com, forced"},
		{origin, "git push origin main && git branch -D topic", "send example.com, strands forced"},
		{origin, "git push origin +main", "send example.com forced"},
		{origin, "git push origin :main", "send example.com deletes-remote"},
		{origin, "git push -nf", "network example.com"},
		{origin + "git config url.git@example.org:.pushInsteadOf https://example.com/", "git push", "send example.org, run ssh"},
		{origin, "git fetch && git reset --hard origin/main", "network example.com, rewinds forced, unknown, write *, replace src/a.go discards"},
		{"", "git clone https://example.com/a.git", "network example.com, unpack a"},
		{"git init ../lib", "git -C ../lib log", "read ~/lib"},
	})
}
