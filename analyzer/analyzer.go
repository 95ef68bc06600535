// Package analyzer decides whether a shell command provably only reads inside a
// project.
//
// An allow is a proof: under bash and under zsh, the command writes nothing,
// runs only programs that package allowlist describes, uses no network, and
// reads neither a secret nor anything outside the project. Everything else asks,
// an error, a timeout and a panic included.
//
// The package never runs the command, prints or exits. It looks at the
// filesystem, and queries git and ripgrep in ways that start no configured program.
package analyzer

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/lang/pwsh"
	"github.com/rocheck/rocheck/internal/lang/sh"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/shell"
)

// A Request is a command and the circumstances it will run in.
type Request struct {
	Command string
	Dir     string   // where it starts; absolute
	Root    string   // the project; if empty, the work tree around Dir, or else Dir
	Env     []string // its environment; nil stands for this process's, as in os/exec
	Profile Profile
	Policy  Policy

	// Shell is the name or path of the shell that will run it: bash, zsh, sh, dash,
	// pwsh or powershell. Nothing is allowed for any other. Empty means bash or zsh.
	Shell string
}

// A Policy adds to the built-in rules. The zero value adds nothing.
type Policy struct {
	Commands  []*allowlist.Command // further entries, which win over built-in ones of the same name
	Packs     []allowlist.Pack
	Secrets   []string // further secrets: "*.tfstate", or with a slash a path from the root or from /
	ReadRoots []string // further folders that may be read; absolute
	Ask       []string // commands that ask whatever else allows them: "git log"

	NotSecrets []string // patterns of files that are no secrets, unless Secrets has them
}

// Check judges one command.
func Check(ctx context.Context, req Request) Verdict {
	verdict, _ := walk(ctx, req.session(), req.Command, false)
	return verdict
}

// Analyze is [Check] that also tells what the command would do. Its verdict is the
// same. It looks further than Check, which stops where it has a reason to ask.
func Analyze(ctx context.Context, req Request) Report {
	return newReport(walk(ctx, req.session(), req.Command, true))
}

// CheckAll judges each of commands in place of req.Command, on every core. All
// share one look at the filesystem, so call it anew once anything may have changed.
func CheckAll(ctx context.Context, req Request, commands []string) []Verdict {
	verdicts := make([]Verdict, len(commands))
	forEach(req, len(commands), func(session *launch.Session, i int) {
		verdicts[i], _ = walk(ctx, session, commands[i], false)
	})
	return verdicts
}

// AnalyzeAll is to [Analyze] as [CheckAll] is to [Check].
func AnalyzeAll(ctx context.Context, req Request, commands []string) []Report {
	reports := make([]Report, len(commands))
	forEach(req, len(commands), func(session *launch.Session, i int) {
		reports[i] = newReport(walk(ctx, session, commands[i], true))
	})
	return reports
}

// forEach calls judge for each index below count, with one session for each core.
func forEach(req Request, count int, judge func(*launch.Session, int)) {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) {
		workers.Go(func() {
			session := req.session()
			for i := int(taken.Add(1)) - 1; i < count; i = int(taken.Add(1)) - 1 {
				judge(session, i)
			}
		})
	}
	workers.Wait()
}

func (req Request) session() *launch.Session {
	return &launch.Session{Request: launch.Request{
		Dir: req.Dir, Root: req.Root, Shell: req.Shell, Env: req.Env, Strict: req.Profile != Standard, Policy: launch.Policy(req.Policy),
	}}
}

func walk(ctx context.Context, session *launch.Session, command string, withEffects bool) (Verdict, *effect.Line) {
	findings, line := session.Walk(ctx, withEffects, func(w *launch.Walk) {
		if shell.IsPowerShell(w.Shell) && !w.Strict {
			pwsh.Run(w, command)
		} else {
			sh.Run(w, command)
		}
	})
	return conclude(findings), line
}
