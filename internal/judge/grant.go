package judge

import (
	"slices"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
)

// A Grant is a kind of work that the user lets pass.
type Grant string

// The grants, as a policy names them.
const (
	Edits    Grant = "edits"
	Git      Grant = "git"
	GitHooks Grant = "git-hooks"
)

// Grants returns every grant.
func Grants() []Grant {
	return []Grant{Edits, Git, GitHooks}
}

// Summary says what the grant lets pass. It completes "allow ...".
func (g Grant) Summary() string {
	switch g {
	case Edits:
		return "commands that create, change and delete the project's ordinary files, unless unsaved work would be lost"
	case Git:
		return "local git work that loses nothing, such as add, commit, branch, switch and stash"
	case GitHooks:
		return "the hooks, filters and signing program that such git work starts, whatever they do"
	}
	return ""
}

// A grantCheck judges the effects of one line by the grants that are on.
type grantCheck struct {
	line      *effect.Line
	grants    []Grant
	settings  Settings
	protected func() *protection

	// These are nil until they are needed.
	search    *workSearch
	temporary []string
	arriving  []effect.Effect
}

func (c *grantCheck) has(needed ...Grant) bool {
	return !slices.ContainsFunc(needed, func(grant Grant) bool { return !slices.Contains(c.grants, grant) })
}

// covers reports whether the grants cover an effect, and returns those that it needs.
func (c *grantCheck) covers(e effect.Effect) (needed []Grant, covered bool) {
	switch {
	case e.Guess, e.Target == "", e.Harm != program.Harmless, e.Step.Kind == effect.Tool:
	case e.Idle() && slices.ContainsFunc(c.line.Effects, func(e effect.Effect) bool { return e.Op == effect.Run }):
	case e.Op == effect.Run && e.Git.Has(effect.OnTheWay) && e.Finding.Code == "" && c.has(Git, GitHooks):
		return []Grant{Git, GitHooks}, true
	case !e.Changes():
	case isGitWrite(e.Step):
		if c.has(Git) && c.isGitWork(e) {
			return []Grant{Git}, true
		}
	case c.has(Edits) && c.isEdit(e):
		return []Grant{Edits}, true
	}
	return nil, false
}

// coversSteps judges what no single effect shows, once each is a proved read or is covered:
// commands that happen to change nothing, and the secrets that a read would put somewhere.
func (c *grantCheck) coversSteps() (needed []Grant, covered bool) {
	for _, step := range c.line.Steps {
		switch step.Model {
		case program.Remove, program.RemoveFolder, program.MakeFolder, program.Touch, program.Copy, program.Move:
			needed = union(needed, []Grant{Edits})
		}
		if isGitWrite(step) {
			if needed = union(needed, []Grant{Git}); !isLocalWork(step.Model) {
				return nil, false
			}
		}
	}
	return needed, c.has(needed...) && !slices.ContainsFunc(c.line.Effects, c.spreadsSecret)
}

// spreadsSecret goes by the name for what git stores, since the index may hold other contents than the file.
func (c *grantCheck) spreadsSecret(e effect.Effect) bool {
	if e.Op != effect.Read || !e.Proved() {
		return false
	}
	return e.Manner == effect.Gathers && !c.gathersNoSecret(e) || isGitWrite(e.Step) && !e.Folder && c.line.Project.IsSecretFile(e.Target)
}
