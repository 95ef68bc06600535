package judge_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/effect/effecttest"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/testenv"
)

// The corpus files guard_*.txtar say when the guard prompts. These tests have the wording, and what those cannot set up.

// inProject runs a script in a request's project.
func inProject(tb testing.TB, req analyzer.Request, script string) {
	tb.Helper()
	testenv.Tool(tb, "git", "git")
	cmd := exec.CommandContext(tb.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Env = req.Dir, req.Env
	if out, err := cmd.CombinedOutput(); err != nil {
		tb.Fatalf("%s: %v\n%s", script, err, out)
	}
}

const commitAll = "git init -q; git add -A; git -c gc.auto=0 -c user.name=Example -c user.email=dev@example.com commit -qm Start"

func prompts(line *effect.Line) string {
	var all []string
	for _, f := range judge.Guard(line, judge.Classes(), settings(line)) {
		all = append(all, strings.TrimSuffix(fmt.Sprintf("%s [%s]. %s", f.Message, f.Code, f.Hint), ". "))
	}
	return strings.Join(all, "; ")
}

func TestGuardSaysWhatIsAtStake(t *testing.T) {
	req := effecttest.Project(t, "src/cart.js", "src/tax.js", "docs/guide.md")
	inProject(t, req, "echo .env >.gitignore; "+commitAll+`
		echo edit | tee README.md src/cart.js src/tax.js; echo TOKEN=1 >.env
		mkdir drafts; for name in a b c d e; do echo $name >drafts/$name; done`)
	for command, want := range map[string]string{
		"git reset --hard": "git reset --hard would discard changes to 3 files that are saved nowhere else: README.md, src/cart.js, src/tax.js [loses-work]. To keep them: git stash",
		"rm -r drafts":     "rm would delete 5 files that are saved nowhere else: drafts/a, drafts/b, drafts/c and 2 more [loses-work]. To keep them: git stash -u",
		"rm .env":          "rm would delete 1 file that is saved nowhere else: .env [loses-work]. To keep it: cp .env .env.bak",
		"echo A=1 >.env":   "the redirection would replace 1 file that is saved nowhere else: .env [loses-work]. To add to it, write >> in place of >",
		"rm -rf .git":      "rm would delete the history in .git [loses-work]. To keep it, move it aside with mv",
		"rm -rf ~":         "rm would delete your home folder [loses-work]",
		"cat .env":         ".env is a secret [secret-file]. To see only the names in it: cut -s -d= -f1 .env",
		"tar cf x.tar .":   "tar would pack the secret .env into x.tar [leaks-secret]. To leave it out: --exclude .env",
		"git add -f .env":  "git add would stage the secret .env [leaks-secret]. To leave it out, add it to .gitignore",
		"echo >>~/.zshrc":  "the redirection would change a start-up file: ~/.zshrc [configures-system]",
	} {
		req.Command = command
		if got := prompts(analyze(t, req)); got != want {
			t.Errorf("%s\n got %s\nwant %s", command, got, want)
		}
	}
}

func TestGuardGoesByInheritedValues(t *testing.T) {
	base := effecttest.Project(t)
	for _, test := range []struct {
		variable, command string
		prompts           bool
	}{
		{"DATABASE_URL=postgres://app:hunter2@db/shop", `echo "$DATABASE_URL"`, true},
		{"DATABASE_URL=postgres://db/shop", `echo "$DATABASE_URL"`, false},
		{"BASH_ENV=" + base.Root + "/start.sh", "ls", true},
		{"BASH_ENV=" + base.Root + "/start.sh", "npm test", false},
		{"BASH_ENV=/etc/start.sh", "ls", false},
		{"LD_PRELOAD=" + base.Root + "/hook.so", "ls", true},
		{"LD_PRELOAD=/usr/lib/libjemalloc.so", "ls", false},
	} {
		req := base
		req.Command, req.Env = test.command, append([]string{test.variable}, base.Env...)
		if got := prompts(analyze(t, req)); (got != "") != test.prompts {
			t.Errorf("%s %s: got %q", test.variable, test.command, got)
		}
	}
}

func TestGuardJudgesAnAgentsOwnTools(t *testing.T) {
	req := effecttest.Project(t)
	inProject(t, req, "mkdir -p ~/.claude/plans; echo TOKEN=1 | tee .env README.md ~/notes.md ~/.claude/plans/plan.md")
	for _, test := range []struct {
		file                string
		onEdit, onOverwrite bool
	}{
		{"README.md", false, false},
		{".env", true, true},
		{".env.local", false, false},
		{"../notes.md", false, true},
		{"../.bashrc", true, true},
		{".claude/settings.json", true, true},
		{"../.claude/plans/plan.md", false, false},
	} {
		for overwrites, want := range map[bool]bool{false: test.onEdit, true: test.onOverwrite} {
			session := launch.Session{Request: launch.Request{Dir: req.Dir, Root: req.Root, Env: req.Env}}
			_, line := session.Walk(t.Context(), true, func(w *launch.Walk) { w.Edit([]string{test.file}, nil, overwrites) })
			if got := prompts(line); (got != "") != want {
				t.Errorf("%s, overwrites %t: got %q", test.file, overwrites, got)
			}
		}
	}
}

func TestGuardLooksIntoOtherWorkTrees(t *testing.T) {
	req := effecttest.Project(t)
	inProject(t, req, "echo trees >.gitignore; "+commitAll+`
		git worktree add -q trees/clean/a; git worktree add -q trees/edited/b; echo edit >trees/edited/b/README.md
		git worktree add -q ../beside; git init -q cloned`)
	for folder, want := range map[string]bool{"trees/clean": false, "../beside": false, "trees/edited": true, "trees": true, "cloned": true} {
		req.Command = "rm -rf " + folder
		if got := prompts(analyze(t, req)); (got != "") != want {
			t.Errorf("%s: got %q", req.Command, got)
		}
	}
}

func TestGuardPromptsWhenGitIsTooLate(t *testing.T) {
	req := effecttest.Project(t, "src/a.go")
	inProject(t, req, commitAll)
	req.Command = "rm -rf src"
	late := analyze(t, req)
	late.Deadline = time.Now().Add(-time.Second)
	if got := prompts(late); !strings.Contains(got, "cannot tell whether git can restore it") {
		t.Errorf("past the deadline: got %q", got)
	}
	if got := prompts(analyze(t, req)); got != "" {
		t.Errorf("in time: got %q", got)
	}
}

// BenchmarkLargeGuard guards a command and runs git status in turns, among 100,000 files of which one has an edit.
func BenchmarkLargeGuard(b *testing.B) {
	req := effecttest.Project(b)
	for folder := range 1000 {
		dir := filepath.Join(req.Dir, "src", fmt.Sprint("package", folder))
		if err := os.MkdirAll(dir, 0o700); err != nil {
			b.Fatal(err)
		}
		for file := range 100 {
			if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("file%d.go", file)), nil, 0o600); err != nil {
				b.Fatal(err)
			}
		}
	}
	inProject(b, req, commitAll+"; sleep 1; echo edit >src/package1/file1.go; git status")
	for _, req.Command = range []string{"git reset --hard", "rm -rf src"} {
		b.Run(req.Command, func(b *testing.B) {
			var guarding, running time.Duration
			for b.Loop() {
				start := time.Now()
				if got := prompts(effect.Of(analyzer.Analyze(b.Context(), req))); !strings.Contains(got, "src/package1/file1.go") {
					b.Fatal(got)
				}
				guarded := time.Now()
				inProject(b, req, "exec git status")
				guarding, running = guarding+guarded.Sub(start), running+time.Since(guarded)
			}
			b.ReportMetric(float64(guarding)/float64(running), "guard/status")
		})
	}
}

func TestGuardSeesIntoALongLine(t *testing.T) {
	req := effecttest.Project(t, "drafts/plan.md")
	writesPage := "cat > page.md <<'END'\n" + strings.Repeat("rm -rf drafts\n", 1000) + "END\n"
	for command, want := range map[string]bool{writesPage: false, writesPage + "rm -rf drafts": true} {
		req.Command = command
		report := analyzer.Analyze(t.Context(), req)
		if got := prompts(effect.Of(report)); (got != "") != want || report.Allowed() {
			t.Errorf("a line that ends in %q is allowed: %t, and prompts for %q", command[len(command)-20:], report.Allowed(), got)
		}
	}
}
