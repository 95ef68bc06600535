package judge

import (
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/reason"
)

// hiddenDangers returns the dangers of the steps that look like reads.
func hiddenDangers(line *effect.Line) []reason.Finding {
	var found []reason.Finding
	for _, e := range line.Effects {
		if e.Finding.Code == "" || e.SecretName && effect.IsAboutSecret(e.Finding) || !looksLikeRead(e) {
			continue
		}
		if info, _ := reason.Lookup(e.Finding.Code); info.Hazard {
			found = append(found, e.Finding)
		}
	}
	return found
}

func looksLikeRead(e effect.Effect) bool {
	switch e.Step.Kind {
	case effect.Program:
		return e.Step.Reader && e.Manner != effect.Mentions
	case effect.Output, effect.Tool:
		return false
	}
	return true
}
