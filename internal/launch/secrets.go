package launch

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// Without the secrets-precise pack, the verdict goes by a secret's name alone. The effects always go by whether a
// secret is really exposed. So a check that meets a secret runs a second time, in the precise view of the project. It
// reuses the listings and answers that are already cached.

// A judgement holds the findings of one check twice: as they count for the verdict, and by the precise rules.
type judgement struct{ found, precise []reason.Finding }

func (w *Walk) judge(project *world.Project, check func(*world.Project) []reason.Finding) judgement {
	found := check(project)
	if project.IsPrecise() || !slices.ContainsFunc(found, effect.IsAboutSecret) {
		return judgement{found, found}
	}
	precise := check(project.Precisely())
	if precise == nil && !w.Strict {
		for i, finding := range found {
			if found[i] = finding.WithPack(string(allowlist.PackSecretsPrecise)); finding.Hint != "" {
				found[i].Hint = finding.Hint + ", or " + found[i].Hint
			}
		}
	}
	return judgement{found, precise}
}

// reportJudged is Report for a judgement.
func (w *Walk) reportJudged(j judgement) bool {
	if w.step != nil {
		w.step.Object(j.precise...)
		if !slices.ContainsFunc(j.precise, effect.IsAboutSecret) {
			w.step.ObjectToNames(j.found...)
		}
	}
	return w.Refuse(j.found...)
}

// checkFile judges a named path whose effect the caller records, and reports whether it passes.
func (w *Walk) checkFile(word allowlist.Arg, dir string, manner effect.Manner) bool {
	check := func(project *world.Project) []reason.Finding { return manner.Check(project, dir, word) }
	return w.Refuse(w.judge(w.Project, check).found...)
}
