// Package oracle puts an allow to the test: it executes the command in a sandbox,
// under strace, in bash and in zsh or else in PowerShell, and reports whatever an allow rules out.
// Of a granted one, it reports what was lost and what protected file changed.
// Of a command that asks, it reports whatever the effects leave out.
//
// Nothing is ever executed outside the sandbox.
package oracle

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/shell"
)

// shells are those that an allow makes its promise for.
var shells = [...]string{"bash", "zsh"}

// An Oracle executes cases. It may be used by several goroutines at once.
type Oracle struct {
	tools map[string]string // by name, the path of each program that it needs
}

// New finds the oracle's tools, and makes sure that the sandbox works here.
func New(ctx context.Context) (*Oracle, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("executing cases needs Linux, for bubblewrap and strace")
	}
	o := &Oracle{tools: map[string]string{}}
	for _, name := range [...]string{"bwrap", "strace", "bash", "zsh", "timeout", "env"} {
		found, err := exec.LookPath(name)
		if err != nil {
			return nil, fmt.Errorf("executing cases needs %s on PATH: install bubblewrap, strace and zsh", name)
		}
		o.tools[name] = found
	}
	if found, err := exec.LookPath(powerShell); err == nil {
		o.tools[powerShell], _ = filepath.EvalSymlinks(found) // without it, its cases are reported as untested
	}
	return o, o.tryOut(ctx)
}

// A Report is the outcome for one file.
type Report struct {
	Results  []corpus.Result
	Executed int      // cases, each in every shell
	Missing  []string // programs that these name but that are not installed, so went untested
}

// Run is [corpus.File.Run], and also executes each case that is allowed or granted, and not skipped.
func (o *Oracle) Run(ctx context.Context, file *corpus.File, options corpus.Options) (report Report, err error) {
	scratch, err := file.Build(ctx, options)
	if err != nil {
		return Report{}, err
	}
	defer func() { err = errors.Join(err, scratch.Close()) }()
	if report.Results, err = scratch.Judge(ctx); err != nil {
		return Report{}, err
	}
	if report.Executed, err = o.runGranted(ctx, scratch, report.Results); err != nil {
		return Report{}, fmt.Errorf("%s: %w", file.Name, err)
	}
	// All is prepared before anything runs, since a wrong allow may change the project.
	var trials []*trial
	for i := range report.Results {
		if r := &report.Results[i]; r.Verdict.Allowed() && !r.Skipped() {
			t, err := newTrial(ctx, scratch, r)
			if err == nil {
				t.referee, err = newReferee(t.request, scratch.Home(), t.programs)
			}
			if err != nil {
				return Report{}, err
			}
			if !slices.ContainsFunc(t.programs, isServiceClient) {
				trials = append(trials, t)
			}
		}
	}
	programDirs, missing := locate(trials)
	trials = slices.DeleteFunc(trials, func(t *trial) bool { return o.shellsFor(t) == nil })
	report.Executed, report.Missing = report.Executed+len(trials), missing
	for batch := range slices.Chunk(trials, batchSize) {
		if err := o.execute(ctx, scratch, batch, programDirs); err != nil {
			return Report{}, fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	return report, nil
}

// isServiceClient names the programs that are not executed, since all that they do is ask a server.
func isServiceClient(name string) bool {
	entry := allowlist.Lookup(name)
	return entry != nil && (entry.Pack == allowlist.PackDocker || entry.Pack == allowlist.PackKubectl)
}

// A trial is a case, with what the analyzer predicts of it.
type trial struct {
	result   *corpus.Result
	request  analyzer.Request
	env      []string
	line     *effect.Line
	programs []string // the names of all that the line may start
	referee  *referee
	granted  bool // it is held to the promise of a grant
}

func newTrial(ctx context.Context, scratch *corpus.Scratch, result *corpus.Result) (*trial, error) {
	request, err := scratch.Request(result.Case)
	if err != nil {
		return nil, err
	}
	t := &trial{result: result, request: request, env: scratch.Environ(result.Case)}
	t.line = effect.Of(analyzer.Analyze(ctx, request))
	for _, step := range t.line.Steps {
		if step.Kind == effect.Program && !step.Cmdlet {
			t.programs = append(t.programs, path.Base(step.Argv[0].Text))
		}
	}
	if shell.IsPowerShell(request.Shell) {
		t.programs = append(t.programs, powerShell)
	}
	return t, nil
}

// record adds what was seen in one shell, merging it with the same in another.
func (t *trial) record(scratch *corpus.Scratch, shell string, all observations) {
	observed := &t.result.Observed
	for _, seen := range all {
		seen.Message = scratch.Portable(seen.Message)
		i := slices.IndexFunc(*observed, func(o corpus.Observation) bool { return o.Message == seen.Message })
		if i < 0 {
			i, *observed = len(*observed), append(*observed, seen)
		}
		if o := &(*observed)[i]; !slices.Contains(o.Shells, shell) {
			o.Shells = append(o.Shells, shell)
		}
	}
}

// locate returns the real folders of the programs that the trials may start, and the names of those that are not installed.
func locate(trials []*trial) (dirs, missing []string) {
	var names []string
	for _, t := range trials {
		names = append(names, t.programs...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if entry := catalogue.Known(name); entry != nil && entry.Builtin {
			continue
		}
		found, err := exec.LookPath(name)
		if err == nil {
			found, err = filepath.EvalSymlinks(found)
		}
		if err == nil {
			dirs = append(dirs, filepath.Dir(found))
		} else {
			missing = append(missing, name)
		}
	}
	slices.Sort(dirs)
	return dirs, missing
}
