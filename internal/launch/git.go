package launch

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/gitsafety"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/gitwrite"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// checkGit judges a call of git. If a form that the first release did not know asks, its first finding has the code
// that the form had in that release.
func (w *Walk) checkGit(call *allowlist.Call, site gitsafety.Site) {
	if !call.Behavior.Does.Has(program.LaterForm) {
		w.checkGitOperands(call, site)
		return
	}
	if w.Strict {
		w.Refuse(formerGitFinding(call))
		w.Hide(func() {
			w.step.Incomplete("the strict profile does not accept this use of %s", call.Name)
			w.checkGitOperands(call, site)
		})
		return
	}
	from := len(w.findings)
	if w.checkGitOperands(call, site); len(w.findings) > from {
		lead := formerGitFinding(call)
		if pack := w.findings[from].Pack; pack != "" {
			lead = lead.WithPack(pack)
		}
		w.refuseBefore(from, lead)
	}
}

// formerGitFinding returns a finding with the code that the first release gave for a form. Users' case files expect that code.
func formerGitFinding(call *allowlist.Call) reason.Finding {
	code, entry := reason.UnknownFlag, call.Program
	for _, name := range strings.Fields(call.Name)[1:] {
		row := entry.Forbids(name)
		if entry = allowlist.Find(entry.Subcommands, name); entry == nil || entry.Behavior.Does.Has(program.LaterForm) {
			code = cmp.Or(row, &allowlist.Forbidden{Code: reason.UnknownSubcommand}).Code
			break
		}
	}
	return code.At(call.Span, "rocheck cannot prove that this use of %s only reads here", call.Name)
}

// checkGitOperands judges each set of operands that the call may end up with. For operands that may be absent, the
// inspector tries all of them together, and none of them. That covers paths. But `git diff v1` prints what neither `git
// diff v1 v2` nor `git diff` does, so each revision is also tried alone.
func (w *Walk) checkGitOperands(call *allowlist.Call, site gitsafety.Site) {
	for _, value := range call.Values() {
		if value.Kind.IsPath() || value.Kind == allowlist.Revision || value.Kind == allowlist.Pathspec {
			w.checkPlainPath(value.Arg)
		}
	}
	if !w.inspectGit(site, call) {
		return
	}
	// Before the pattern of git grep, -- does not mark where the paths begin.
	spent := len(call.Operands) > 0 && call.Operands[0].Kind == allowlist.Text && call.Operands[0].AfterDashes
	separated := call.Dashes && !spent || slices.ContainsFunc(call.Operands, func(operand allowlist.Value) bool { return operand.Text == "--" })
	mayBeRevision := func(operand allowlist.Value) bool {
		if !operand.Loose || operand.Kind != allowlist.Revision || operand.AfterDashes && !spent {
			return false
		}
		// With no --, git refuses a word that is both a file and a revision.
		target, err := w.Project.Resolve(site.Dir, operand.Text)
		return separated || err != nil || !target.Exists
	}
	for i, operand := range call.Operands {
		if !mayBeRevision(operand) {
			continue
		}
		alone := *call
		alone.Operands = slices.Clone(call.Operands)
		alone.Operands[i].Loose = false
		alone.Operands = slices.DeleteFunc(alone.Operands, mayBeRevision)
		if w.Exhausted() || !w.inspectGit(site, &alone) {
			return
		}
	}
}

// inspectGit reports the inspector's findings, and returns true if there are none. If the inspector stopped at a
// repository outside the project, the effects still include what git would do there.
func (w *Walk) inspectGit(site gitsafety.Site, call *allowlist.Call) bool {
	if site.Git == "" && w.programs[programKey{"git", site.Dir}].shadow != "" {
		return false // that has been reported, and git is not missing
	}
	judged := w.judgeGit(w.Project, site, call)
	findings := judged.found
	inside := func(finding reason.Finding) bool { return finding.Code != reason.OutsideProject }
	if findings == nil || slices.ContainsFunc(findings, inside) || slices.ContainsFunc(call.Operands, func(operand allowlist.Value) bool { return operand.Loose }) {
		return w.reportGit(judged)
	}
	w.Refuse(findings...) // the effect that reads the work tree already has this finding
	w.Hide(func() { w.reportGit(w.judgeGit(w.withRepository(call, site.Dir), site, call)) })
	return false
}

// withRepository returns a view of the project in which the work tree of a call may be read too.
func (w *Walk) withRepository(call *allowlist.Call, dir string) *world.Project {
	start, err := w.Project.Resolve("/", gitwrite.Folder(call, dir))
	if tree := world.FindRootOn(w.System, start.Path); err == nil && tree != "/" {
		return w.Project.Widened(tree)
	}
	return w.Project
}

// describeGit records the effects of a call of git, unless it is better described as a read.
func (w *Walk) describeGit(call *allowlist.Call, l Launch) bool {
	if call.Has(program.GitLooksUp) && !call.Behavior.Does.Has(program.Deletes) {
		call.Behavior.Model, call.Behavior.Does = program.Git, call.Program.Behavior.Does
	}
	if call.Behavior.Model == program.Git && !call.Behavior.Does.Has(looseTraits) && w.step.Reader {
		return false
	}
	site := gitSite("", l)
	if w.step.Reader {
		site.Git = w.findProgram(l.Argv[0], l.Dir)
	}
	w.step.Reader = false
	inspector := w.inspector(w.withRepository(call, l.Dir), true)
	w.gitHistory.Describe(w.Ctx, w.step, inspector, site, call)
	return true
}

// trustedGit returns the git that rocheck may query about files, or "".
func (w *Walk) trustedGit() string {
	return w.search("git", w.Project.Root()).file
}

func gitSite(executable string, l Launch) gitsafety.Site {
	return gitsafety.Site{Git: executable, Dir: l.Dir, PWD: l.PWD}
}

// recordGitReads records that a call of git reads its work tree, and whatever it names outside that.
func (w *Walk) recordGitReads(call *allowlist.Call, dir string) {
	w.gitHistory.CheckRead(w.step, call)
	dir = gitwrite.Folder(call, dir)
	start := w.step.Follow(allowlist.Arg{Text: dir, Span: call.Span})
	if start.Path == "" {
		return
	}
	w.step.RelyOnConfiguration(start.Path)
	tree := world.FindRootOn(w.System, start.Path)
	w.step.Read(w.step.Follow(allowlist.Arg{Text: tree, Span: call.Span}), effect.Searches)
	for _, value := range call.Values() {
		names := value.Kind.IsPath() || value.Kind == allowlist.Revision || value.Kind == allowlist.Pathspec
		if target, err := w.Project.Resolve(dir, value.Text); names && err == nil && target.Exists && !world.Within(tree, target.Path) {
			w.step.Read(w.step.Follow(allowlist.Arg{Text: target.Path, Span: value.Span}), effect.Searches)
		}
	}
}
