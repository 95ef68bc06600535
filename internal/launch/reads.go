package launch

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/gitsafety"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/reach"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// checkReads judges all that a call which the table accepts would open.
func (w *Walk) checkReads(call *allowlist.Call, executable string, l Launch) {
	if w.step != nil {
		if argv := w.Listed(l.Argv); !slices.Equal(argv, l.Argv) && call.Wrapped == nil {
			w.describe(l) // its real arguments are the matches of a glob that the verdict did not expand
		} else {
			w.recordReads(call, executable, l)
		}
	}
	if call.Behavior.Model == program.Git {
		w.checkGit(call, gitSite(executable, l))
		return
	}
	for _, helper := range call.Program.Helpers {
		w.findProgram(allowlist.Arg{Text: helper, Span: call.Span}, l.Dir)
	}
	site := w.site(executable, l)
	switch {
	case !w.checkNamed(call, l.Dir):
		w.Hide(func() { w.checkBelowOutside(site, call) })
	case w.step != nil && !w.Project.Contains(l.Dir):
		w.Refuse(w.judgeBelow(site, call).found...)
		w.Hide(func() { w.checkBelowOutside(site, call) })
		w.checkModel(call, l)
	default:
		w.checkBelow(site, call)
		w.checkModel(call, l)
	}
	if call.Behavior.Model == program.UsesGit {
		git := w.findProgram(allowlist.Arg{Text: "git", Span: call.Span}, l.Dir)
		findings := w.git.CheckIndirect(w.Ctx, gitSite(git, l), call.Span)
		w.reportGit(w.withGitHazards(judgement{findings, findings}, w.Project, func(inspector *gitsafety.Inspector) []reason.Finding {
			return inspector.CheckIndirect(w.Ctx, gitSite(git, l), call.Span)
		}))
	}
}

// checkModel judges the further files that a few programs open, which show neither in their arguments
// nor in a search of their folders.
func (w *Walk) checkModel(call *allowlist.Call, l Launch) {
	switch call.Behavior.Model {
	case program.Tree:
		w.checkTreeSteps(l.Argv[1:], l.Dir)
	case program.Dates:
		w.checkDateFile(call)
	}
}

// checkBelow judges what a call reaches below the folders that it names.
func (w *Walk) checkBelow(site reach.Site, call *allowlist.Call) {
	// The search stops at a secret, and a link after it could lead anywhere.
	if !w.reportJudged(w.judgeBelow(site, call)) && w.step != nil && reach.Extent(site, call).FollowsLinks {
		w.step.Incomplete("rocheck looked no further into the links that %s would follow", call.Name)
	}
}

func (w *Walk) judgeBelow(site reach.Site, call *allowlist.Call) judgement {
	j := w.judge(site.Project, func(project *world.Project) []reason.Finding {
		site.Project = project
		return reach.Check(w.Ctx, site, call)
	})
	if j.found != nil {
		w.blameInherited(call)
	}
	return j
}

// checkBelowOutside is like checkBelow, for a call that already asks because it names a secret or a folder outside. It
// finds the secrets there for the effects.
func (w *Walk) checkBelowOutside(site reach.Site, call *allowlist.Call) {
	site.Project = w.viewFor(site, call)
	for _, use := range call.Flags {
		if use.Value.Kind.IsPath() && w.Project.Check(site.Dir, use.Value.Text, use.Span) != nil {
			site.Program = "" // a probe would open that file too
		}
	}
	w.checkBelow(site, call)
}

// viewFor returns the project, widened by the folders in which a call starts.
func (w *Walk) viewFor(site reach.Site, call *allowlist.Call) *world.Project {
	var folders []string
	for _, root := range reach.Extent(site, call).Roots {
		if target, err := w.Project.Resolve(site.Dir, root.Text); err == nil && target.Path != "/" && !w.Project.Contains(target.Path) {
			folders = append(folders, target.Path)
		}
	}
	return w.Project.Widened(folders...)
}

// checkDateFile refuses GNU's date -f, which reads a file. A call with -j can only be BSD's date, for
// which the value of -f is a format.
func (w *Walk) checkDateFile(call *allowlist.Call) {
	for _, use := range call.Flags {
		if use.Value.Kind == allowlist.File && !hasFlag(call, "-j") {
			w.Report(reason.FlagReads.At(use.Span, "%s makes date open any time zone file that a line of its file names", use.Name).
				WithHint("give each date with -d"))
		}
	}
}

// checkNamed judges the paths on the line, and reports whether all pass.
func (w *Walk) checkNamed(call *allowlist.Call, dir string) bool {
	passed := true
	for _, value := range call.Values() {
		switch {
		case value.Unknown || !value.Kind.IsPath() || w.looksAtLink(call, value, dir) || w.namesParent(call, value):
		case w.Ctx.Err() != nil, !w.checkPlainPath(value.Arg):
			passed = false
		case value.Kind == allowlist.Folder:
			passed = w.Refuse(w.Project.CheckInside(dir, value.Text, value.Span)...) && passed
		case value.Kind == allowlist.Path:
			passed = w.checkFile(value.Arg, dir, effect.Lists) && passed
		default:
			passed = w.checkFile(value.Arg, dir, effect.Opens) && passed
		}
	}
	return passed
}

// namesParent reports whether a value is the .. that an older bash matches with .*, in a call of ls -d. Such a call
// shows no more of the parent than ls -a does.
func (w *Walk) namesParent(call *allowlist.Call, value allowlist.Value) bool {
	return value.Loose && value.Text == ".." && call.Behavior.Model == program.List && call.Stray == nil && hasFlag(call, "-d") &&
		hasOnly(call, "-d", "-l", "-a", "-A", "-h", "-1", "-F") && w.Refines()
}

func (w *Walk) site(executable string, l Launch) reach.Site {
	return reach.Site{Project: w.Project, Dir: l.Dir, Env: w.Env, Program: executable, Piped: l.In.Piped}
}

// blameLongListing adds a finding about the limit on listings, if that limit is why a value is unknown.
func (w *Walk) blameLongListing() {
	const hint = "name smaller folders"
	for i, finding := range w.findings {
		if call := w.longListing; call != nil && finding.Code == reason.UnknownValue && finding.End >= call.Span.End {
			w.findings[i].Hint = hint
			w.Refuse(reason.WalkLimit.At(finding.Span, "%s would print more names than rocheck can check", call.Name).WithHint(hint))
			return
		}
	}
}
