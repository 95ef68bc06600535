package gitsafety_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/gitsafety"
)

// The tests in this file hold what the package believes against what the real git does.

// history has the secret .env in a side branch, a merge, the last commit, a stash, the index and the work tree.
const history = `
tick=1700000000
commit() { tick=$((tick+60)); git add -A; GIT_COMMITTER_DATE="$tick +0000" git commit -qm "$1"; }
mkdir src; echo one >src/a.txt; echo one >b.txt; commit start
git checkout -qb side; echo CANARY side >.env; commit settings; echo two >>b.txt; commit other
git checkout -q main; echo two >>src/a.txt; commit more; git tag v1
git merge -q --no-commit side; echo CANARY merge >>.env; commit merge
echo three >>src/a.txt; commit again
echo CANARY last >>.env; echo three >>b.txt; commit last
echo CANARY stash >>.env; git stash -q
echo CANARY staged >>.env; git add .env; echo 'CANARY changed ' >>.env; echo four >>src/a.txt
`

// flagsOf returns each accepted flag of a subcommand. Where it takes a value, the value is given.
func flagsOf(subcommand, value string) []string {
	entry := allowlist.Lookup("git")
	for name := range strings.FieldsSeq(subcommand) {
		entry = allowlist.Find(entry.Subcommands, name)
	}
	var flags []string
	for row := range entry.AllFlags() {
		for name := range strings.FieldsSeq(strings.ReplaceAll(row.Names, allowlist.BareNumber, "-2")) {
			if row.Value != allowlist.None && row.Arity != allowlist.Attached {
				name += " " + value
			}
			flags = append(flags, name)
		}
	}
	return flags
}

func (f *fixture) mustAskIfItLeaks(line string) (leaks bool) {
	leaks = strings.Contains(f.run(line), "CANARY")
	if leaks && f.judge(line) == nil {
		f.Errorf("git %s prints the secret, and passes", line)
	}
	return leaks
}

var full = flag.Bool("full", false, "try every flag against the real git, not a sample")

func TestNoFlagPrintsASecretUnasked(t *testing.T) {
	// Were a flag's arity wrong, the value or the closing --stat would be read otherwise.
	for _, form := range []struct{ subcommand, value, rest string }{
		{"log", "1", ""},
		{"show", "HEAD:.env", "--stat"},
		{"diff", "1", "--stat"},
		{"stash show", "1", ""},
		{"status", "1", ""},
		{"diff-tree", "A", "HEAD"},
	} {
		t.Run(form.subcommand, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, history)
			const sampleEvery = 10
			for i, flag := range flagsOf(form.subcommand, form.value) {
				if *full || i%sampleEvery == 0 {
					f.mustAskIfItLeaks(form.subcommand + " " + flag + " " + form.rest)
				}
			}
		})
	}
}

func TestSummariesReplaceThePatch(t *testing.T) {
	t.Parallel()
	f := newFixture(t, history)
	for _, subcommand := range []string{"show", "diff", "stash show"} {
		for _, flag := range flagsOf(subcommand, "40") {
			if call, _ := match(subcommand + " " + flag); call.Has(allowlist.GitSummary) {
				f.mustAskIfItLeaks(subcommand + " " + flag)
			}
		}
	}
}

func TestSelectionsAskExactlyWhenTheSecretIsPrinted(t *testing.T) {
	t.Parallel()
	f := newFixture(t, history)
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices string) string {
		list := strings.Split(choices, "|")
		return list[random.IntN(len(list))]
	}
	leaks := 0
	for range 120 {
		line := pick("log -p|log -p|show|log --cc") + " " + pick("|-1|-n 2|--skip=1 -2|--skip=2 -1") + " " +
			pick("||--graph|--first-parent|-m|--no-merges|--reverse|--grep=r|-Stwo|--all|--full-diff|--diff-filter=A") + " " +
			pick("|HEAD~1|HEAD~2|side|v1..|side --not v1|v1 side|missing") + " " + pick("||-- src|-- b.txt|-- :!b.txt")
		if f.mustAskIfItLeaks(line) {
			leaks++
		} else if findings := f.judge(line); findings != nil {
			t.Errorf("git %s prints no secret, and asks: %v", line, findings)
		}
	}
	if leaks < 20 {
		t.Errorf("only %d commands printed the secret", leaks)
	}
}

func TestSeriesAndPlumbingAskExactlyWhenTheSecretIsPrinted(t *testing.T) {
	t.Parallel()
	f := newFixture(t, history)
	for _, line := range []string{
		"format-patch --stdout -1", "format-patch --stdout -1 HEAD~1", "format-patch --stdout -9 side", "format-patch --stdout v1",
		"format-patch --stdout HEAD", "format-patch --stdout HEAD~2..HEAD~1", "format-patch --stdout side~1..side",
		"diff-tree -p HEAD", "diff-tree -p HEAD~1", "diff-tree -p HEAD~2", "diff-tree -p -m HEAD~2", "diff-tree -p v1 side", "diff-tree -p HEAD -- b.txt",
		"diff-index -p HEAD", "diff-index -p --cached HEAD", "diff-index -p HEAD -- src", "diff-files -p", "diff-files -U1 src",
		"merge-tree v1~1 v1 side", "merge-tree side~1 side~1 side",
	} {
		if !f.mustAskIfItLeaks(line) && f.judge(line) != nil {
			t.Errorf("git %s prints no secret, and asks: %v", line, f.judge(line))
		}
	}
	// It prints only how two patches differ, so any patch with a secret asks.
	for line, asks := range map[string]bool{
		"range-diff v1...side": true, "range-diff v1~1 v1 side": true, "range-diff v1~1..v1 side~1..side": false, "range-diff v1^! side~1^!": true,
	} {
		if findings := f.judge(line); asks != (findings != nil) {
			t.Errorf("git %s: got %v", line, findings)
		}
	}
}

func TestLooseOperandsMayBeAbsent(t *testing.T) {
	t.Parallel()
	f := newFixture(t, history)
	for _, line := range []string{"diff -- ?src/a.txt", "log -p -1 -- ?src/a.txt", "grep one -- ?b.txt"} {
		if f.judge(line) == nil || f.judge(strings.ReplaceAll(line, "?", "")) != nil {
			t.Errorf("git %s must ask just when its path may be absent", line)
		}
	}
}

func TestListingFlagsChangeNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t, history+"echo new >new.txt")
	state := func() string { return f.run("show-ref") + f.run("config --list") + f.run("ls-files --others") }
	before := state()
	for subcommand, operands := range map[string]string{"branch": "topic", "tag": "topic", "config": "a.b c", "clean": "-f -n"} {
		for _, flag := range append(flagsOf(subcommand, "HEAD"), "-n-1", "-n4294967295") {
			line := subcommand + " " + flag + " " + operands
			if _, findings := match(line); findings == nil {
				f.run(line)
			}
		}
		if state() != before {
			t.Fatalf("an accepted form of git %s changed the repository", subcommand)
		}
	}
}

var reads = []string{
	"status", "status -v", "--no-optional-locks status", "diff", "diff --stat", "diff --cached", "diff --no-ext-diff", "diff --no-textconv", "diff v1 HEAD",
	"diff-files", "diff-index HEAD", "diff-index --cached HEAD", "diff-tree -r HEAD", "log", "log --stat", "log -p", "log -p --no-textconv", "log -Sone",
	"log -L1,1:b.txt", "log -w --name-only", "log -- :(attr:filter=x)", "show", "show --stat", "show HEAD~2", "show HEAD:b.txt", "show :b.txt", "shortlog HEAD", "rev-list --objects HEAD",
	"reflog --stat", "stash list", "stash list -p", "stash show", "stash show -p", "blame b.txt", "blame --no-textconv b.txt", "grep one", "grep one HEAD",
	"ls-files", "ls-files -m", "ls-files -d", "ls-files --eol", "ls-tree -r HEAD", "cat-file -p HEAD:b.txt", "check-ignore b.txt", "check-attr -a b.txt",
	"describe --tags", "describe --tags --dirty", "rev-parse HEAD", "rev-parse :b.txt", "branch -vv", "tag -n", "cherry side", "worktree list", "notes", "clean -nd",
	"add -n .", "hash-object b.txt", "hash-object --no-filters b.txt", "fsck", "format-patch --stdout -1", "range-diff v1...side", "merge-tree v1~1 v1 side",
	"diff-tree -p HEAD", "diff-files -p", "diff-index -p --cached HEAD", "diff v1..HEAD", "bisect log", "var GIT_EDITOR",
}

func TestPreciseRulesAskWheneverGitRunsTheProgram(t *testing.T) {
	for name, setup := range map[string]string{
		"fsmonitor": "git config core.fsmonitor ~/mark",
		"external":  "git config diff.external ~/mark",
		"textconv":  "git config diff.x.textconv ~/mark",
		"filter":    "git config filter.x.clean ~/mark; git config filter.x.smudge ~/mark",
		"hook":      "mkdir -p .git/hooks; cp ~/mark .git/hooks/post-index-change",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, strings.ReplaceAll(history, ".env", "notes.txt")+`
				printf '#!/bin/sh\n: >"$HOME/marker"\n' >~/mark; chmod +x ~/mark
				echo '* diff=x filter=x' >.gitattributes; touch -t 200101010000 b.txt; cp .git/index ~/index
				`+setup)
			f.precise = true
			ran := func() bool { return os.Remove(filepath.Join(f.home, "marker")) == nil }
			passed := 0
			for _, line := range reads {
				findings := f.judge(line)
				if ran() {
					t.Errorf("judging git %s ran the program", line)
				}
				if findings != nil {
					continue
				}
				passed++
				if f.run(line); ran() {
					t.Errorf("git %s runs the program, and passes", line)
				}
				f.shell("cp ~/index .git/index")
			}
			f.run("status")
			if f.run("diff"); !ran() || passed < len(reads)/5 {
				t.Errorf("the program never runs, or only %d reads pass", passed)
			}
		})
	}
}

func TestOutputCoversWhatGitPrints(t *testing.T) {
	t.Parallel()
	f := newFixture(t, history+"git mv b.txt c.txt; echo new >src/new.txt")
	output := func(line string) gitsafety.Output {
		call, _ := match(line)
		inspector, site := f.inspector()
		return inspector.Output(t.Context(), site, call)
	}
	for _, line := range []string{
		"rev-parse --show-toplevel", "-C src rev-parse --short HEAD", "merge-base v1 side", "merge-base missing side", "branch --show-current", "describe --tags",
		"log --oneline", "log side -2 --format=%h,%s -- b.txt", "rev-list --max-parents=0 HEAD", "branch --format=%(refname:short)", "tag --contains v1",
	} {
		if got := output(line); !got.Known || got.Names != nil || got.Text != f.run(line) {
			t.Errorf("git %s: got %+v, want %q", line, got, f.run(line))
		}
	}
	for _, line := range []string{
		"ls-files", "-C src ls-files -z", "ls-files -m -o --exclude-standard", "diff --name-only", "-C src diff --name-only --cached v1", "-C src grep -l one",
		"ls-tree -r --name-only HEAD", "-C src ls-tree --name-only v1",
	} {
		got := output(line)
		printed := strings.Split(strings.TrimRight(f.run(line), "\n\x00"), string(got.Separator))
		if slices.ContainsFunc(printed, func(name string) bool { return !slices.Contains(got.Names, name) }) {
			t.Errorf("git %s: got %+v, but it prints %q", line, got, printed)
		}
	}
	for _, line := range []string{"log", "log --format=%ar", "log --oneline --stat", "tag --format=%(align:9000)%(end)", "tag --format=%(creatordate:relative)", "ls-files -s", "diff --name-status", "grep -l one HEAD", "grep one", "describe --dirty", "rev-parse HEAD --short"} {
		if got := output(line); got.Known {
			t.Errorf("git %s: got %+v, want nothing known", line, got)
		}
	}
}
