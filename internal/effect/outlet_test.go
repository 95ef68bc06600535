package effect_test

import (
	"slices"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/effect/effecttest"
)

func TestPrinted(t *testing.T) {
	req := effecttest.Project(t)
	for want, commands := range map[bool][]string{
		true: {
			"emit", "emit 2>/dev/null", "emit >&2", "emit >/dev/stderr", "emit 2>&1 | sort | head -3", "{ emit; ls; } | cat", "emit | tee out",
			`echo "a $(emit)"`, `t=$(emit); u="x$t"; printf %s "$u"`, `cat <<<"$(emit)"`, "cat <(emit)", "cat < <(emit)", "emit | xargs",
			"bash -c 'emit | grep x'", "timeout 5 emit | base64", "emit | sudo cat",
		},
		false: {
			"emit >out", "emit &>/dev/null", "emit | wc -l", "emit | grep -q x", "emit | other", "emit | cat >out", "emit | cut -d= -f1",
			"emit | sed 's/=.*/=set/'", "T=$(emit) npm test", "env $(emit | xargs) npm test", `other "$(emit)"`, `t=$(emit); echo ${#t}`,
			`echo "$(other "$(emit)")"`, `echo "$(emit)" | other`, "bash -c emit >out", "emit | xargs other", "emit | sha256sum",
		},
	} {
		for _, req.Command = range commands {
			steps := effect.Of(analyzer.Analyze(t.Context(), req)).Steps
			i := slices.IndexFunc(steps, func(step *effect.Step) bool { return step.Name == "emit" })
			if i < 0 || steps[i].Printed() != want {
				t.Errorf("%s: want printed to be %v", req.Command, want)
			}
		}
	}
}
