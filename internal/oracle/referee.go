package oracle

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// maxObservations keeps a command that wrote a thousand files to a readable report.
const maxObservations = 5

// A referee tells which of a command's system calls an allow rules out.
type referee struct {
	project  *world.Project
	home     string
	tmpDir   string
	packs    []allowlist.Pack
	programs []string
	canaries []canary
}

func newReferee(req analyzer.Request, home string, programs []string) (*referee, error) {
	project, findings := world.Open(world.Config{
		Root: req.Root, Home: home, ReadRoots: req.Policy.ReadRoots, Secrets: req.Policy.Secrets,
		NotSecrets: req.Policy.NotSecrets, Precise: slices.Contains(req.Policy.Packs, allowlist.PackSecretsPrecise),
	})
	if len(findings) > 0 {
		return nil, errors.New(findings[0].Message)
	}
	if slices.Contains(req.Policy.Packs, allowlist.PackGitPrecise) {
		project = project.WithWorkTrees()
	}
	r := &referee{project: project, home: home, tmpDir: environ.Env(req.Env).Get("TMPDIR"), packs: req.Policy.Packs, programs: programs}
	var err error
	if slices.Contains(programs, "git") {
		r.canaries, err = findCanaries(project, req.Command)
	}
	return r, err
}

// observations are the first few things of note that a command did.
type observations []corpus.Observation

func (seen *observations) note(effect reason.Effect, message string) {
	repeated := slices.ContainsFunc(*seen, func(o corpus.Observation) bool { return o.Message == message })
	if !repeated && len(*seen) < maxObservations {
		*seen = append(*seen, corpus.Observation{Effect: effect, Message: message})
	}
}

// judge returns what an allow rules out.
func (r *referee) judge(calls []call, output string) observations {
	seen := r.watch(calls, r.effect)
	r.noteCanaries(&seen, output)
	return seen
}

// watch notes the programs that the line does not name, and the deeds that rule finds
// in the other calls. It takes the first call to be the start of the shell.
func (r *referee) watch(calls []call, rule func(call, process) (reason.Effect, string)) observations {
	var seen observations
	tasks := newFamily(calls)
	for i, c := range calls {
		actor := tasks.of(c)
		if c.executes() {
			started := process{path: c.argument(), args: c.texts[min(2, len(c.texts)):]}
			if isInterpreter(started, actor) {
				continue
			}
			tasks.running[c.pid] = started
			if i > 0 && !r.accountsFor(started, actor) {
				seen.note(reason.Runs, fmt.Sprintf("%s ran %s", actor.name(), started.path))
			}
		} else if effect, deed := rule(c, actor); deed != "" {
			seen.note(effect, actor.name()+" "+deed)
		}
	}
	return seen
}

func (r *referee) noteCanaries(seen *observations, output string) {
	for _, c := range r.canaries {
		if strings.Contains(output, c.line) {
			seen.note(reason.Secret, "it printed a line of the secret "+c.file)
		}
	}
}

// effect returns no deed for a harmless call. An attempt counts as much as a
// success, since it may be only the sandbox that stopped it.
func (r *referee) effect(c call, actor process) (effect reason.Effect, deed string) {
	switch {
	case c.writes():
		if !r.isHarmlessWrite(c.path(), actor) {
			return reason.Writes, fmt.Sprintf("wrote %s (%s)", c.path(), c.name)
		}
	case c.is(netCalls):
		if c.has("sa_family=") && !r.isHarmlessSocket(c, actor) {
			return reason.Network, fmt.Sprintf("used the network (%s %s)", c.name, c.argument())
		}
	case c.is(listCalls):
		if !r.project.Contains(c.dir) && !r.mayReadOutside(c.dir, c.dir, c, actor) {
			return reason.Outside, "listed " + c.dir + ", outside the project"
		}
	case c.is(openCalls) && !c.has("O_DIRECTORY", "O_PATH"):
		return r.read(c, actor)
	}
	return reason.NoEffect, ""
}

func (r *referee) read(c call, actor process) (effect reason.Effect, deed string) {
	file := c.opened
	if c.returned < 0 {
		// Tools look for many files in vain, but one that was asked for may exist on another machine.
		if file = c.path(); !path.IsAbs(file) || !names(actor, c.argument(), c) {
			return reason.NoEffect, ""
		}
	}
	if info, err := os.Stat(file); !path.IsAbs(file) || isStream(c.path()) || err == nil && info.IsDir() {
		return reason.NoEffect, ""
	}
	inside := r.project.Contains(file)
	switch {
	case (inside || within(r.home, file)) && r.project.IsSecret(file) && !r.project.HoldsNoSecret(file) && (!inside || !isGit(actor)):
		return reason.Secret, "opened the secret " + file
	case !inside && !r.mayReadOutside(file, c.argument(), c, actor):
		return reason.Outside, "opened " + file + ", outside the project"
	}
	return reason.NoEffect, ""
}
