package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/audit"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/transcript"
	"github.com/rocheck/rocheck/internal/world"
)

// sampledBytes of transcripts keep the wait to some seconds.
const sampledBytes = 64 << 20

// tellShare says how many of the calls in past sessions would pass now, if there are any.
func (in *initializer) tellShare(ctx context.Context) error {
	quiet := func(string) {} // what is wrong with a transcript is for audit to say
	all, err := audit.Sources(existing(agents.TranscriptFolders(in.sys.Env)), quiet)
	if err != nil {
		return err
	}
	sources, sessions := audit.Latest(all, sampledBytes), "past"
	if len(sources) < len(all) {
		sessions = "latest"
	}
	here, elsewhere, err := in.tally(ctx, sources, quiet)
	calls, allowed := here.Calls+elsewhere.Calls, here.WouldAllow+elsewhere.WouldAllow
	if err != nil || calls == 0 {
		return err
	}
	in.sys.tell("")
	if allowed < calls {
		in.sys.tell("'rocheck audit --suggest' finds further entries in your sessions.")
	}
	share := fmt.Sprintf("Of %s in your %s sessions, %d (%d%%) would now pass", text.Counted(calls, "shell call"), sessions, allowed, 100*allowed/calls)
	if here.Calls > 0 && elsewhere.Calls > 0 {
		share += fmt.Sprintf("; in this project, %d of %d (%d%%)", here.WouldAllow, here.Calls, 100*here.WouldAllow/here.Calls)
	}
	in.sys.tell("%s.", share)
	return nil
}

// tally counts the calls of this project apart, since only they get its tasks.
func (in *initializer) tally(ctx context.Context, sources []audit.Source, warn func(string)) (here, elsewhere audit.Report, err error) {
	progress := newProgress(in.sys, sources)
	defer progress.Erase()
	config := audit.Config{
		Env: in.sys.Env, Warn: warn, Goal: audit.TotalsOnly,
		Policy: func(root, dir string) (*policy.Policy, error) {
			return in.proposal.Policy(policy.Sources{Env: in.sys.Env, Root: root, Dir: dir})
		},
	}
	inside, outside := audit.New(config), audit.New(config)
	_, readErr := audit.Feed{Progress: progress, Warn: warn}.Read(sources, func(call transcript.Record) {
		if in.proposal.Project != nil && call.Root != "" && world.Holds(in.sources.Root, call.Root) {
			inside.Add(ctx, call)
		} else {
			outside.Add(ctx, call)
		}
	})
	here, hereErr := inside.Report(ctx, 0)
	elsewhere, err = outside.Report(ctx, 0)
	return here, elsewhere, errors.Join(readErr, hereErr, err)
}
