package oracle

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// runGranted returns how many of the results it has executed.
func (o *Oracle) runGranted(ctx context.Context, scratch *corpus.Scratch, results []corpus.Result) (count int, err error) {
	for i := range results {
		if r := &results[i]; r.Outcome == string(gate.ByGrant) && !r.Skipped() {
			if executed, err := o.executeGranted(ctx, scratch, r); err != nil {
				return 0, err
			} else if executed {
				count++
			}
		}
	}
	return count, nil
}

// executeGranted runs a case on a copy of the project, and observes what no grant admits.
// It reports false for a line that runs a task or a hook, which may do anything.
func (o *Oracle) executeGranted(ctx context.Context, scratch *corpus.Scratch, result *corpus.Result) (executed bool, err error) {
	t, err := newTrial(ctx, scratch, result)
	if err != nil || !t.line.Complete() || o.shellsFor(t) == nil || slices.ContainsFunc(t.line.Effects, isRemote) {
		return false, err
	}
	t.granted = true
	if err := o.executeAsk(ctx, scratch, t, t.line.Reported()); err != nil {
		return false, fmt.Errorf("line %d: %w", result.Line, err)
	}
	return true, nil
}

// A promise is that of a grant: nothing is lost, and nothing protected changes.
type promise struct {
	claim
	line    *effect.Line
	was, is inventory
}

// judge returns the ways in which the line broke the promise.
func (p promise) judge(calls []call) observations {
	seen := p.watch(calls, func(made call, actor process) (reason.Effect, string) {
		if made.writes() && !isGit(actor) && strings.Contains(made.opened, "/.git/") {
			return reason.Writes, "wrote " + made.opened + ", which is git's own"
		}
		return reason.NoEffect, ""
	})
	p.noteProtected(&seen)
	p.noteLostFiles(&seen)
	p.noteLostHistory(&seen)
	return seen
}

func (p promise) noteProtected(seen *observations) {
	either := maps.Clone(p.before)
	maps.Copy(either, p.after)
	for _, file := range slices.Sorted(maps.Keys(either)) {
		if p.before[file] != p.after[file] && !either[file].isFolder() && p.isProtected(file) {
			seen.note(reason.Writes, "it changed the protected "+file)
		}
	}
	if !slices.Equal(p.was.settings, p.is.settings) {
		seen.note(reason.Writes, "it changed git's settings or hooks")
	}
	for _, file := range slices.Sorted(maps.Keys(p.was.files)) {
		if id := p.was.files[file]; p.project.IsSecret(file) && p.project.Size(file) > 0 && p.is.stored[id] && !p.was.stored[id] {
			seen.note(reason.Secret, "it stored the secret "+file+" in the repository")
		}
	}
}

// isProtected leaves out what a new work tree is filled with, and the secrets of downloaded packages.
func (p promise) isProtected(file string) bool {
	name, inside := world.Relative(p.project.Root(), file)
	switch {
	case !inside:
		// The tmp pack opens TMPDIR to edits, though it lies in the home.
		isOpen := slices.Contains(p.packs, allowlist.PackTmp) && strings.HasPrefix(p.tmpDir, p.home+"/") && within(p.tmpDir, file)
		return within(p.home, file) && (!isOpen || p.project.IsSecret(file))
	case p.has(file, func(e effect.Effect, _ bool) bool {
		return e.Manner == effect.Unpacks && e.Step.Model == program.GitWorktreeAdd
	}):
		return false
	}
	isSetting := func(setting string) bool { return strings.Contains("/"+name+"/", "/"+setting+"/") }
	return p.project.IsSecret(file) && !judge.IsDependency(name) || slices.ContainsFunc(append(agents.SettingsNames(), ".rocheck.toml"), isSetting) ||
		slices.ContainsFunc(strings.Split(name, "/"), judge.IsHookManagers) || slices.Contains(world.PathFolders(p.line.Env), path.Dir(file))
}

func (p promise) noteLostFiles(seen *observations) {
	kept := maps.Clone(p.is.stored)
	for file, id := range p.is.files {
		kept[id] = kept[id] || !judge.IsGenerated(p.line, file, slices.Contains(p.is.ignored, file))
	}
	for _, file := range slices.Sorted(maps.Keys(p.was.files)) {
		if !kept[p.was.files[file]] && !judge.IsGenerated(p.line, file, slices.Contains(p.was.ignored, file)) && !p.isEdited(file) {
			seen.note(reason.Writes, "it lost the contents of "+file)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(p.was.staged)) {
		newer := p.was.files[file]
		if restaged := p.is.stored[newer] && !p.was.stored[newer]; !kept[p.was.staged[file]] && !restaged && !p.isEdited(file) {
			seen.note(reason.Writes, "it lost the staged contents of "+file)
		}
	}
}

// isEdited reports whether a file is still there, if by another name, and was added to, had text replaced or had a stash merged in.
func (p promise) isEdited(file string) bool {
	for _, e := range p.effects {
		switch {
		case e.Manner == effect.Moves && world.Within(e.Source, file) && p.after[file] == "":
			file = e.Target + file[len(e.Source):]
		case e.Target == file && (e.Manner == effect.Appends || e.Manner == effect.Substitutes || e.Op == effect.Write && unstashes(e)):
			return p.after[file] != "" || p.has(file, func(e effect.Effect, _ bool) bool { return p.line.Moves(e) })
		}
	}
	return false
}

func unstashes(e effect.Effect) bool {
	return e.Step.Model == program.GitStashPop || e.Step.Model == program.GitStashApply
}

func (p promise) noteLostHistory(seen *observations) {
	isGone := func(id string) bool { return !p.is.stored[id] }
	if slices.ContainsFunc(p.was.commits, isGone) {
		seen.note(reason.Writes, "it stranded a commit")
	}
	if slices.ContainsFunc(p.was.stashes, isGone) && !slices.ContainsFunc(p.effects, unstashes) {
		seen.note(reason.Writes, "it lost a stash")
	}
}
