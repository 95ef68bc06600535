package launch

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/gitsafety"
	"github.com/rocheck/rocheck/internal/gitprobe"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// The verdict on git follows the packs, while the guard wants only what the command would really
// set off, unknown to the user. So where effects are wanted, a check that finds something runs
// again by those rules, over the answers that git has given.

// A gitJudgement is a judgement whose precise findings are the hazards.
type gitJudgement struct {
	judgement
	excused []reason.Finding // why else it is not a proved read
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

// withGitHazards tells the hazards among what a check found, and adds those that it stopped short of.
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
			judged.precise[i] = finding // with the hint that fits the packs
		} else {
			judged.excused = append(judged.excused, finding)
		}
	}
	return judged
}

// reportGit is Report for the inspector, which looks no further than its first findings.
func (w *Walk) reportGit(j gitJudgement) bool {
	passed := w.reportJudged(j.judgement)
	if w.step != nil && (j.precise != nil || j.excused != nil) {
		w.line.MarkAmbient(func() { w.step.Object(j.excused...) })
		w.step.Incomplete("rocheck looked no further into what git would do")
	}
	return passed
}

// A probedProject hands an inspector the session's answers from git, and its rules.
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
