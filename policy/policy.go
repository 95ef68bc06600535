// Package policy loads rocheck's policy files for a program that embeds the analyzer.
//
// [analyzer.Check] knows only the built-in rules. A [Policy] adds the files that
// the command line and the hook read, with the same checks: the organisation's,
// the user's own, and each .rocheck.toml from the command's folder up to the
// root of the work tree.
// A project's file tightens at once, and loosens after the user runs `rocheck trust`.
package policy

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/rocheck/rocheck/analyzer"
	layered "github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/world"
)

// Sources says where to look for policy files. The zero value finds those that
// `rocheck check` would in the current folder.
type Sources struct {
	Dir   string   // where commands start; if empty, the current folder
	Root  string   // the project; if empty, the work tree around Dir, or else Dir
	Env   []string // locates the home folder, the user's policy and trust; nil stands for this process's
	Files []string // read in place of the user's policy, as with --policy
}

// A Policy is the files that apply in one folder, as they were when it was loaded.
// It is safe for concurrent use.
type Policy struct {
	merged  layered.Policy
	sources layered.Sources
}

// A Layer is one of the files of a policy.
type Layer struct {
	Path     string
	Managed  bool // it is the organisation's, which always applies
	Project  bool // it is a project's file
	Withheld bool // it has something that loosens, and that is ignored
}

// Load reads and validates every file that applies. It is quick, so call it for
// each command to see edits at once. After an error, which names each faulty file
// and where it can the line, ask for every command.
func Load(sources Sources) (*Policy, error) {
	return build(sources, layered.Load)
}

// Parse validates content as a policy of the user's own, which errors call name.
// Of the policy files it reads only the organisation's: sources says where ~ and relative paths lead.
func Parse(name string, content []byte, sources Sources) (*Policy, error) {
	return build(sources, func(found layered.Sources) (*layered.Policy, error) { return layered.Parse(name, content, found) })
}

func build(sources Sources, load func(layered.Sources) (*layered.Policy, error)) (_ *Policy, err error) {
	found := layered.Sources{Env: sources.Env, Files: sources.Files}
	if found.Env == nil {
		found.Env = os.Environ()
	}
	if found.Dir, err = filepath.Abs(sources.Dir); err != nil {
		return nil, err
	}
	if found.Root, err = filepath.Abs(cmp.Or(sources.Root, world.FindRoot(found.Dir))); err != nil {
		return nil, err
	}
	merged, err := load(found)
	if err != nil {
		return nil, err
	}
	return &Policy{merged: *merged, sources: found}, nil
}

// Check judges a command under the policy, as `rocheck check` does. It completes req as [Policy.Apply] does.
func (p *Policy) Check(ctx context.Context, req analyzer.Request) analyzer.Verdict {
	return p.merged.CheckApplied(ctx, p.Apply(req))
}

// Analyze is [Policy.Check] that also tells what the command would do, as `rocheck check --effects` does.
func (p *Policy) Analyze(ctx context.Context, req analyzer.Request) analyzer.Report {
	return p.merged.Conclude(analyzer.Analyze(ctx, p.Apply(req)))
}

// Apply returns req with the policy added to req.Policy, for the other functions of
// package analyzer. Dir, Root and Env, if unset, are those that the policy was loaded for.
// A command in another folder needs a policy loaded for that folder.
func (p *Policy) Apply(req analyzer.Request) analyzer.Request {
	req.Dir, req.Root = cmp.Or(req.Dir, p.sources.Dir), cmp.Or(req.Root, p.sources.Root)
	if req.Env == nil {
		req.Env = p.sources.Env
	}
	own := req.Policy
	req = p.merged.Apply(req)
	req.Policy.Commands = slices.Concat(own.Commands, req.Policy.Commands)
	req.Policy.Packs = slices.Concat(own.Packs, req.Policy.Packs)
	req.Policy.ReadRoots = slices.Concat(own.ReadRoots, req.Policy.ReadRoots)
	req.Policy.Ask = slices.Concat(own.Ask, req.Policy.Ask)
	return req
}

// Layers returns the files that were read: the organisation's, the user's, then the project's from the nearest outwards.
func (p *Policy) Layers() []Layer {
	var layers []Layer
	for _, l := range p.merged.Layers {
		layers = append(layers, Layer{
			Path: l.Path, Managed: l.Origin == layered.Managed, Project: l.Origin.IsProject(), Withheld: l.Loosens() && !l.InForce(),
		})
	}
	return layers
}

// Notices returns what to tell the user, not the model: that a project's file awaits
// their trust, or that an entry has no effect or is beyond the organisation's limits.
func (p *Policy) Notices() []string {
	return slices.Concat(p.merged.Notices, p.merged.Warnings)
}
