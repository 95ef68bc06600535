package launch

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/gitsafety"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// The verdict on a git command depends on the packs. The guard wants something else: only the hazards that the command
// would really set off, and that the user would not expect. So if effects are wanted and a check finds something, it
// runs again under the guard's rules. It reuses the answers that git has already given.

// A gitJudgement is a judgement whose precise findings are the hazards.
type gitJudgement struct {
	judgement
	excused []reason.Finding // the other reasons why the command is not a proved read
}

func (w *Walk) judgeGit(view *world.Project, site gitsafety.Site, call *allowlist.Call) gitJudgement {
	check := func(inspector *gitsafety.Inspector) []reason.Finding { return inspector.Check(w.Ctx, site, call) }
	return w.withGitHazards(w.judge(view, func(project *world.Project) []reason.Finding {
		if project == w.Project {
			return check(w.git)
		}
		return check(w.inspector(project, w.git.Precise))
	}), view, check)
}

// withGitHazards separates the hazards from the other findings of a check. It also adds the hazards that the check did
// not reach because it stopped early.
func (w *Walk) withGitHazards(j judgement, view *world.Project, check func(*gitsafety.Inspector) []reason.Finding) gitJudgement {
	if w.step == nil || j.precise == nil {
		return gitJudgement{judgement: j}
	}
	project := probedProject{Project: view.Precisely(), session: w.Session, hazards: true}
	judged := gitJudgement{judgement: judgement{j.found, check(&gitsafety.Inspector{Project: project, Env: w.Env, Precise: true})}}
	for _, finding := range j.precise {
		same := func(hazard reason.Finding) bool {
			return hazard.Code == finding.Code && hazard.Message == finding.Message
		}
		if i := slices.IndexFunc(judged.precise, same); i >= 0 {
			judged.precise[i] = finding // keep this one, since its hint fits the packs
		} else {
			judged.excused = append(judged.excused, finding)
		}
	}
	return judged
}

// reportGit is like Report, for the inspector's findings. The inspector stops at its first findings, so the
// effects are then marked incomplete.
func (w *Walk) reportGit(j gitJudgement) bool {
	passed := w.reportJudged(j.judgement)
	if w.step != nil && (j.precise != nil || j.excused != nil) {
		w.line.MarkAmbient(func() { w.step.Object(j.excused...) })
		w.step.Incomplete("rocheck looked no further into what git would do")
	}
	return passed
}

// A probedProject gives an inspector the session's cache of git's answers, and says which rules to judge by.
type probedProject struct {
	*world.Project
	session *Session
	hazards bool
}

func (p probedProject) GitAnswers() *gitprobe.Cache { return p.session.probes }

func (p probedProject) SeeksHazards() bool { return p.hazards }

func (p probedProject) UnderGitPrecise() gitsafety.Project {
	if p.session.Strict {
		return nil
	}
	return probedProject{Project: p.WithWorkTrees(), session: p.session}
}

func (s *Session) inspector(project *world.Project, precise bool) *gitsafety.Inspector {
	return &gitsafety.Inspector{Project: probedProject{Project: project, session: s}, Env: s.Env, Precise: precise}
}

func (s *Session) isGitPrecise() bool {
	return !s.Strict && s.hasPack(allowlist.PackGitPrecise)
}
