// Package analyzer decides whether a shell command provably only reads inside a
// project.
//
// An allow is a proof: under bash and under zsh, the command writes nothing,
// runs only programs that package allowlist describes, uses no network, and
// reads neither a secret nor anything outside the project. Everything else asks,
// an error, a timeout and a panic included.
//
// The package never runs the command, prints or exits. It looks at the
// filesystem, and asks git and ripgrep questions that set nothing off.
package analyzer

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/rocheck/rocheck/allowlist"
)

// A Request is a command and the circumstances it will run in.
type Request struct {
	Command string
	Dir     string   // where it starts; absolute
	Root    string   // the project; if empty, the work tree around Dir, or else Dir
	Env     []string // its environment; nil stands for this process's, as in os/exec
	Profile Profile
	Policy  Policy

	// Shell is the name or path of the shell that will run it: bash, zsh, sh or
	// dash. Nothing is allowed for any other. Empty means bash or zsh.
	Shell string
}

// A Policy adds to the built-in rules. The zero value adds nothing.
type Policy struct {
	Commands  []*allowlist.Command // further entries, which win over built-in ones of the same name
	Packs     []allowlist.Pack
	Secrets   []string // further secrets: "*.tfstate", or with a slash a path from the root or from /
	ReadRoots []string // further folders that may be read; absolute
	Ask       []string // commands that ask whatever else allows them: "git log"
}

// Check judges one command.
func Check(ctx context.Context, req Request) Verdict {
	j := judge{scene: &scene{Request: req}}
	return j.verdict(ctx, req.Command)
}

// CheckAll judges each of commands in place of req.Command, on every core. All
// share one look at the filesystem, so call it anew once anything may have changed.
func CheckAll(ctx context.Context, req Request, commands []string) []Verdict {
	verdicts := make([]Verdict, len(commands))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(commands)) {
		workers.Go(func() {
			shared := &scene{Request: req}
			for i := int(taken.Add(1)) - 1; i < len(commands); i = int(taken.Add(1)) - 1 {
				j := judge{scene: shared}
				verdicts[i] = j.verdict(ctx, commands[i])
			}
		})
	}
	workers.Wait()
	return verdicts
}
