package judge

import "github.com/rocheck/rocheck/internal/effect"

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
	line     *effect.Line
	grants   []Grant
	settings Settings
}

func newGrantCheck(line *effect.Line, grants []Grant, settings Settings) *grantCheck {
	return &grantCheck{line: line, grants: grants, settings: settings}
}

// covers reports whether the grants cover an effect, and returns those that it needs.
func (c *grantCheck) covers(effect.Effect) (needed []Grant, covered bool) {
	return nil, false
}
