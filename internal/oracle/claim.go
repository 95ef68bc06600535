package oracle

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// loopback is the only host in the sandbox.
const loopback = "127.0.0.1"

// A claim is the complete effects of a line, with the files before and after it ran.
// It holds an effect to its manner: a new folder does not stand for what is put into it, nor a listing for an open.
type claim struct {
	*referee
	effects       []effect.Effect
	before, after snapshot
}

// judge returns what the line did that its effects leave out.
func (c claim) judge(calls []call, output string) observations {
	seen := c.watch(calls, c.unclaimed)
	for _, file := range slices.Sorted(maps.Keys(c.after)) {
		if c.after[file] != c.before[file] && !c.has(file, writes) && !isGitCache(file) {
			seen.note(reason.Writes, "it wrote "+file)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(c.before)) {
		if c.after[file] == "" && !c.has(file, deletes) {
			seen.note(reason.Writes, "it deleted "+file)
		}
	}
	if !slices.ContainsFunc(c.effects, func(e effect.Effect) bool { return e.Secret }) {
		c.noteCanaries(&seen, output)
	}
	return seen
}

// unclaimed returns no deed for a call that the effects cover.
func (c claim) unclaimed(made call, actor process) (reason.Effect, string) {
	switch {
	case made.writes():
		return reason.Writes, c.unclaimedWrite(made, actor)
	case made.is(netCalls):
		connects := slices.ContainsFunc(c.effects, func(e effect.Effect) bool { return e.Op == effect.Network && e.Target == made.argument() })
		if made.has("sa_family=") && !connects && !c.isHarmlessSocket(made, actor) {
			return reason.Network, fmt.Sprintf("used the network (%s %s)", made.name, made.argument())
		}
	case made.is(listCalls):
		worksThere := slices.ContainsFunc(c.effects, func(e effect.Effect) bool { return e.Changes() && path.Dir(e.Target) == made.dir })
		if !worksThere && !c.has(made.dir, lists) && !c.isOwnBusiness(made.dir, made, actor) {
			return reason.Outside, "listed " + made.dir
		}
	case made.is(openCalls) && made.returned >= 0 && !made.has("O_DIRECTORY", "O_PATH"):
		return c.unclaimedRead(made, actor)
	}
	return reason.NoEffect, ""
}

// unclaimedWrite looks for the writes that snapshots miss: those that the sandbox stopped, and those undone later.
func (c claim) unclaimedWrite(made call, actor process) (deed string) {
	file := made.opened
	if made.readOnly {
		file = made.path()
	}
	temporary := made.has("O_EXCL") && !made.readOnly && c.after[file] == ""
	if !path.IsAbs(file) || temporary || c.isHarmlessWrite(made.path(), actor) || c.has(file, writes) || c.has(file, deletes) {
		return ""
	}
	return fmt.Sprintf("wrote %s (%s)", file, made.name)
}

func (c claim) unclaimedRead(made call, actor process) (reason.Effect, string) {
	file := made.opened
	switch {
	case !path.IsAbs(file), isStream(made.path()), c.before[file].isFolder(), c.after[file].isFolder(), c.isOwnBusiness(file, made, actor):
	case within(c.home, file) && c.before[file] == "" && c.after[file] == "": // it was the line's own temporary file
	case !c.has(file, opens):
		return reason.Outside, "opened " + file
	case c.project.IsSecret(file) && !c.project.HoldsNoSecret(file) && c.before[file] != "" && !isGit(actor) && !c.has(file, tellsOfSecret):
		return reason.Secret, "opened the secret " + file
	}
	return reason.NoEffect, ""
}

// has reports whether an effect on a file, or on a folder above it, covers what was done to the file.
func (c claim) has(file string, covers func(e effect.Effect, itself bool) bool) bool {
	return slices.ContainsFunc(c.effects, func(e effect.Effect) bool {
		return world.Within(e.Target, file) && covers(e, e.Target == file)
	})
}

func writes(e effect.Effect, itself bool) bool {
	trees := []effect.Manner{effect.Copies, effect.Moves, effect.Links, effect.Unpacks, effect.Adds, effect.Records, effect.TouchesTree}
	return e.Op == effect.Write && (itself || slices.Contains(trees, e.Manner))
}

func deletes(e effect.Effect, itself bool) bool {
	return e.Op == effect.Delete && (itself || e.Manner != effect.Unlinks) || e.Manner == effect.Unpacks || e.Manner == effect.Records
}

func lists(e effect.Effect, itself bool) bool {
	return e.Op == effect.Read || writes(e, itself) || deletes(e, itself)
}

func opens(e effect.Effect, itself bool) bool {
	return e.Op == effect.Read && e.Manner != effect.Lists || writes(e, itself)
}

// tellsOfSecret allows for a folder that is gathered whole: its secrets are sought only when an answer needs them.
func tellsOfSecret(e effect.Effect, _ bool) bool {
	return e.Secret || e.Manner == effect.Gathers
}
