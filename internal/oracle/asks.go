package oracle

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/effect"
)

// originalPath is where the sandbox shows the scratch home, read-only, when a command works on a copy.
const originalPath = "/run/rocheck-home"

// RunAsks executes each case that asks and whose effects are complete, and observes what those leave out.
// The referee gets the effects that keep accepts; a nil keep accepts all.
func (o *Oracle) RunAsks(ctx context.Context, file *corpus.File, keep func(effect.Effect) bool) (report Report, err error) {
	scratch, err := file.Build(ctx, corpus.Options{})
	if err != nil {
		return Report{}, err
	}
	defer func() { err = errors.Join(err, scratch.Close()) }()
	if report.Results, err = scratch.Judge(ctx); err != nil {
		return Report{}, err
	}
	for i := range report.Results {
		r := &report.Results[i]
		if r.Verdict.Allowed() {
			continue
		}
		t, err := newTrial(ctx, scratch, r)
		if err != nil {
			return Report{}, err
		}
		if !t.line.Complete() || o.shellsFor(t) == nil || slices.ContainsFunc(t.line.Effects, isRemote) {
			continue
		}
		claimed := slices.DeleteFunc(t.line.Reported(), func(e effect.Effect) bool { return keep != nil && !keep(e) })
		if err := o.executeAsk(ctx, scratch, t, claimed); err != nil {
			return Report{}, fmt.Errorf("%s:%d: %w", file.Name, r.Line, err)
		}
		report.Executed++
	}
	return report, nil
}

// isRemote reports whether an effect names a host other than the sandbox itself. Such a line is not executed.
func isRemote(e effect.Effect) bool {
	return e.Op == effect.Network && e.Target != loopback
}

// executeAsk gives each shell a sandbox of its own, with a fresh copy of the home at the same path.
func (o *Oracle) executeAsk(ctx context.Context, scratch *corpus.Scratch, t *trial, claimed []effect.Effect) (err error) {
	home := scratch.Home()
	request := t.request // effects tell secrets precisely, whatever the packs
	request.Policy.Packs = append(slices.Clip(request.Policy.Packs), allowlist.PackSecretsPrecise)
	if t.referee, err = newReferee(request, home, t.programs); err != nil {
		return err
	}
	if t.referee.canaries, err = findCanaries(t.referee.project, t.request.Command); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 10*t.timeLimit())
	defer cancel()
	programDirs, _ := locate([]*trial{t})
	mounts := []string{"--ro-bind", home, originalPath, "--tmpfs", home}
	// To git a copied file looks changed, so that it would write it again.
	refresh := quote(o.tools["timeout"], timeLimit.String(), "git", "-C", t.request.Root, "update-index", "-q", "--refresh")
	setUp := fmt.Sprintf("cp -a %s/. %s || exit\n%s\n", originalPath, quote(home), refresh)
	for _, shell := range o.shellsFor(t) {
		script := takeSnapshot(home, "before") + o.traced(t, shell, shell) + takeSnapshot(home, "after")
		if t.granted {
			script = takeInventory(home, t.request.Root, "was") + script + takeInventory(home, t.request.Root, "is")
		}
		err := o.runScript(ctx, setUp+script, programDirs, mounts, func(records *os.Root) error {
			calls, output, runErr := o.readRun(t, records, shell)
			before, beforeErr := readSnapshot(records, "before")
			after, afterErr := readSnapshot(records, "after")
			claim := claim{referee: t.referee, effects: claimed, before: before, after: after}
			t.record(scratch, shell, claim.judge(calls, output))
			if err := errors.Join(runErr, beforeErr, afterErr); err != nil || !t.granted {
				return err
			}
			was, wasErr := readInventory(records, t.request.Root, "was")
			is, isErr := readInventory(records, t.request.Root, "is")
			t.record(scratch, shell, promise{claim, t.line, was, is}.judge(calls))
			return errors.Join(wasErr, isErr)
		})
		if err != nil {
			return fmt.Errorf("in %s: %w", shell, err)
		}
	}
	return nil
}
