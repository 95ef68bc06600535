package inspect_test

import (
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/effect/effecttest"
)

// A reading form tells nothing of a program's other forms, and an inspection holds only while its files stay as they are.
func TestEffectsAreCompleteOnlyForProvedForms(t *testing.T) {
	req := effecttest.Project(t)
	write(t, req.Root+"/SUMS", "0123  README.md\n")
	for command, complete := range map[string]bool{
		"shellcheck README.md":                 true,
		"sha256sum -c SUMS":                    true,
		"shfmt -w README.md":                   false,
		"node --version app.js":                false,
		"sha256sum -c README.md":               false,
		"cp README.md SUMS; sha256sum -c SUMS": false,
		"echo external-sources=true >.shellcheckrc; shellcheck README.md": false,
	} {
		req.Command = command
		if got := effect.Of(analyzer.Analyze(t.Context(), req)).Complete(); got != complete {
			t.Errorf("%s: complete is %v", command, got)
		}
	}
}
