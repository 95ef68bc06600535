// Package gitwrite works out what git's writing subcommands would change and start.
//
// It asks the repository as it is before the line runs, and a [History] adds what
// the earlier steps of the line leave. Any of those may fail, so the files that a
// step touches are those of either case. Only for what is lost do they count as done.
package gitwrite

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/gitsafety"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// A visit is the describing of one call in its repository.
type visit struct {
	command
	ctx  context.Context
	repo *gitprobe.Repository
	past *past
	err  error // of the first probe that failed

	uncertain       bool        // see [effect.Uncertain]
	statusOnlyReads func() bool // git status would start no program, here or in a submodule

	handled []string // the files, from the top, whose contents git stores or writes
}

// Describe records the effects of a call of git that does more than read.
// The inspector judges the environment and where the repository lies.
func (h *History) Describe(ctx context.Context, step *effect.Step, inspector *gitsafety.Inspector, site gitsafety.Site, call *allowlist.Call) {
	ctx, cancel := context.WithTimeout(ctx, gitprobe.MaxTime)
	defer cancel()
	v := &visit{command: newCommand(step, call), ctx: ctx}
	model := v.model()
	if model == nil || !v.enter(inspector, site) {
		step.Incomplete("rocheck knows only roughly what %s would do here", call.Name)
		v.guess()
		h.unfollowed = true
		return
	}
	v.past = h.of(v)
	v.relyOnSettings()
	v.readFiles()
	if model(); v.err != nil {
		step.Object(reason.GitProbeFailed.At(call.Span, "cannot tell what %s would do: %v", call.Name, v.err))
	}
	// In a loop, an earlier command may print what this one has done to a secret.
	if v.uncertain || !step.Line().Project.InRoot(v.repo.Top) || step.MayRepeat() && v.past.hasSecret(step.Line().Project, v.repo.Top) {
		step.NoteRecords(effect.Uncertain)
	}
	if v.err != nil || v.isDoubted() {
		v.guess()
	}
	h.unfollowed = h.unfollowed || step.Guess || v.err != nil || v.is(program.GitInit, program.GitClone, program.GitWorktreeAdd)
	v.past.seen = len(step.Line().Effects)
}

func (v *visit) model() func() {
	return map[program.Model]func(){
		program.GitAdd: v.add, program.GitCommit: v.commit, program.GitRemove: v.remove, program.GitMove: v.move,
		program.GitRestore: v.restore, program.GitCheckout: v.checkout, program.GitSwitch: v.switchBranch, program.GitReset: v.reset,
		program.GitClean: v.clean, program.GitApply: v.apply,
		program.GitStash: v.stash, program.GitStashSave: v.stash, program.GitStashApply: v.unstash, program.GitStashPop: v.unstash,
		program.GitStashDrop: v.dropStash, program.GitStashClear: v.dropStash,
		program.GitBranch: v.branch, program.GitTag: v.tag, program.GitMerge: v.merge,
		program.GitWorktreeAdd: v.addWorktree, program.GitWorktreeRemove: v.removeWorktree, program.GitWorktreePrune: v.pruneWorktrees,
		program.GitInit: v.create, program.GitConfig: v.configure,
		program.GitFetch: v.fetch, program.GitPull: v.pull, program.GitPush: v.push, program.GitClone: v.clone, program.GitAsksRemote: v.askRemote,
		program.GitReplays: v.replay, program.GitRebase: v.replay,
		program.GitRecords: v.maintain, program.GitExpires: v.maintain, program.GitRewrites: v.maintain,
		program.GitCheckoutIndex: v.checkOutIndex, program.GitReadTree: v.readTree, program.GitUpdateRef: v.updateReference,
	}[v.Behavior.Model]
}

// enter finds the repository, and reports whether it can be asked about the call.
func (v *visit) enter(inspector *gitsafety.Inspector, site gitsafety.Site) bool {
	unknown := func(value allowlist.Value) bool { return value.Unknown && value.Kind != allowlist.Text }
	folder := v.step.Follow(v.word(v.dir))
	if site.Git == "" || folder.Path == "" || slices.ContainsFunc(v.Values(), unknown) || !v.checkSurroundings(inspector, site) {
		return false
	}
	status, start := &allowlist.Call{Name: "git status", Span: v.Span, Flags: v.Uses(allowlist.GitDirectory)}, site
	v.statusOnlyReads = func() bool { return inspector.Check(v.ctx, start, status) == nil }
	site.Dir = folder.Path
	var err error
	v.repo, err = v.step.Line().Git.Answers.Open(v.ctx, gitprobe.Site(site), func(*gitprobe.Repository) {})
	standsAlone := v.is(program.GitInit, program.GitClone, program.GitConfig, program.GitAsksRemote)
	return err == nil && (standsAlone || v.repo.Top != "" && v.repo.Dir == folder.Path)
}

// checkSurroundings records the programs that any git command would start here, and reports whether the probes can still be relied on.
func (v *visit) checkSurroundings(inspector *gitsafety.Inspector, site gitsafety.Site) bool {
	const idle = "git rev-parse"
	line := allowlist.Call{Name: idle, Span: v.Span, Flags: v.Uses(allowlist.GitDirectory)}
	findings := inspector.Check(v.ctx, site, &line)
	misled := slices.ContainsFunc(findings, func(f reason.Finding) bool {
		return f.Code != reason.GitConfigWrites && f.Code != reason.GitPartialClone
	})
	for _, use := range v.Uses(allowlist.GitSetting) {
		if !isIdleSetting(use.Value.Text) {
			line.Flags = append(line.Flags, use)
		}
	}
	for _, finding := range append(findings, inspector.Check(v.ctx, site, &line)...) {
		finding.Message = strings.ReplaceAll(finding.Message, idle, v.Name)
		v.step.Object(finding)
	}
	return !misled
}

// check remembers the first error of a probe.
func (v *visit) check(err error) {
	if v.err == nil {
		v.err = err
	}
}

// doubtIf notes that the facts may fall short.
func (v *visit) doubtIf(uncertain bool) {
	v.uncertain = v.uncertain || uncertain
}

// record says that git changes its own folder.
func (v *visit) record(facts effect.GitFacts) {
	if v.repo.GitDir == "" {
		v.check(errors.New("there is no repository"))
		return
	}
	v.step.Note(facts|v.facts(), func() {
		v.step.Write(v.step.Follow(v.word(v.repo.CommonDir)), effect.Records)
		v.step.Write(v.step.Follow(v.word(v.repo.GitDir)), effect.Records)
	})
}
