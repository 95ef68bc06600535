package judge

import (
	"slices"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/reason"
)

// hiddenDangers returns the dangers of the steps that look like reads.
func hiddenDangers(g *guarded) []reason.Finding {
	var found []reason.Finding
	for _, e := range g.line.Effects {
		if e.Ambient || e.SecretName && effect.IsAboutSecret(e.Finding) || !isHazard(e.Finding) || !g.seemsRead(e) {
			continue
		}
		finding := e.Finding
		if e.Secret && effect.IsAboutSecret(e.Finding) {
			finding = g.shownSecret(e)
		}
		if finding.Code != "" {
			found = append(found, finding)
		}
	}
	return found
}

func isHazard(finding reason.Finding) bool {
	if finding.Code == "" {
		return false
	}
	info, _ := reason.Lookup(finding.Code)
	return info.Hazard
}

// seemsRead reports whether an effect belongs to something that an agent's host would take for a read.
func (g *guarded) seemsRead(e effect.Effect) bool {
	switch e.Step.Kind {
	case effect.Program:
		return e.Manner != effect.Mentions && !g.doesMore(e.Step)
	case effect.Output, effect.Tool:
		return false
	case effect.Input, effect.Listing:
		return !slices.ContainsFunc(g.line.Steps, func(step *effect.Step) bool {
			takes := step.Stdin.File == e.Step.Argv[0] || step.Script == e.Step.Script && covers(step.Span(), e.Step.Span())
			return step.Kind == effect.Program && takes && g.doesMore(step)
		})
	}
	return !slices.ContainsFunc(g.line.Steps, func(step *effect.Step) bool { return step.Kind == effect.Program && g.doesMore(step) })
}

// doesMore reports whether a program's words show that it is not a read.
func (g *guarded) doesMore(step *effect.Step) bool {
	changes := func(e effect.Effect) bool { return e.Changes() && e.Target != "" || e.Message != nil }
	return !step.Reader || !step.Matched && (isGitWrite(step) || isPacker(step) && step.Does.Has(program.Exact) || slices.ContainsFunc(g.byStep[step], changes))
}

func covers(outer, inner reason.Span) bool {
	return outer.Start <= inner.Start && inner.End <= outer.End
}
