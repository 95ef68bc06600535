package gitsafety

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// shellSyntax is what makes a configured command more than a program with plain arguments.
const shellSyntax = "\"'`$\\;&|<>(){}[]*?~#\n\t"

// A sessionProject is a project as rocheck itself hands it to an inspector.
type sessionProject interface {
	// UnderGitPrecise returns the project as that pack would make it, or nil if the pack would have no effect.
	UnderGitPrecise() Project
	// SeeksHazards reports whether the caller wants only the hazards, which would surprise the user, and not a verdict.
	SeeksHazards() bool
}

// offerPack makes the findings name the git-precise pack, if the command would pass with it.
func (in *Inspector) offerPack(ctx context.Context, site Site, cmd command, findings []reason.Finding) {
	const pack = string(allowlist.PackGitPrecise)
	narrow := &Inspector{Project: in.Project, Env: in.Env, Precise: true, probes: in.cache(), escapes: map[*gitprobe.Repository]escape{}}
	if session, ok := in.Project.(sessionProject); ok {
		narrow.Project = session.UnderGitPrecise()
	}
	stays := func(finding reason.Finding) bool {
		info, _ := reason.Lookup(finding.Code)
		return info.Effect == reason.Secret || finding.Code == reason.GitProbeFailed
	}
	passes := narrow.Project != nil && !slices.ContainsFunc(findings, stays) && narrow.check(ctx, site, cmd) == nil
	for i, finding := range findings {
		switch {
		case !passes && finding.Pack == pack: // the pack would make a path readable, but the command would still ask
			findings[i].Pack, findings[i].Hint = "", ""
		case passes && finding.Pack == "" && finding.Hint != "":
			findings[i] = finding.WithPack(pack)
			findings[i].Hint = finding.Hint + "; or " + findings[i].Hint
		case passes:
			findings[i] = finding.WithPack(pack)
		}
	}
}

func (in *Inspector) seeksHazards() bool {
	session, ok := in.Project.(sessionProject)
	return ok && session.SeeksHazards()
}

// isUsers reports whether a setting stands in the user's or the system's configuration, in a file outside the project.
func (v *visit) isUsers(s gitprobe.Setting) bool {
	file := v.repo.FileOf(s)
	return text.IsOneOf(s.Scope, "global system") && file != "" && !v.Project.Contains(file)
}

// excuses reports whether settings can be ignored. That is so if only hazards are wanted, and the settings are the
// user's own and name none of the project's files.
func (v *visit) excuses(settings ...gitprobe.Setting) bool {
	return v.seeksHazards() && !slices.ContainsFunc(settings, func(s gitprobe.Setting) bool { return !v.isUsers(s) || v.namesProjectFile(s.Value) })
}

func (v *visit) namesProjectFile(command string) bool {
	words := strings.FieldsFunc(command, func(r rune) bool { return r == ' ' || r != '~' && strings.ContainsRune(shellSyntax, r) })
	return len(words) > 0 && !strings.Contains(words[0], "/") && v.shadowed(words[0]) != nil || slices.ContainsFunc(words, func(word string) bool {
		file := v.disk().Resolve(v.repo.Base(), v.expandHome(word))
		_, err := v.disk().Stat(file)
		return err == nil && !v.disk().IsFolder(file) && v.Project.Contains(file)
	})
}

// excusesHook is like excuses, for a hook in the folder that core.hooksPath names.
func (v *visit) excusesHook(hook string) bool {
	return v.excuses(v.repo.Config.Get("core.hookspath")) && !v.mayRead(path.Dir(hook)) && !v.mayRead(v.disk().Resolve("/", hook))
}
