// Package nesting_test generates lines of nested quotes, substitutions, here-documents,
// comments and braces, with payloads where they should be inert. It executes each
// line that is allowed, in real shells, and fails if a payload takes effect.
package nesting_test

import (
	"flag"
	"strings"
	"testing"
)

var (
	lineCount = flag.Int("lines", 1000, "how many lines to generate")
	seed      = flag.Uint64("seed", 1, "the seed of the generated lines")
)

const batchSize = 5000

func TestAllowedLinesKeepTheirPayloadsInert(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	for _, shell := range p.shells {
		t.Run(strings.ReplaceAll(shell, "/", "_"), func(t *testing.T) {
			executed := 0
			for first := 0; first < *lineCount; first += batchSize {
				lines := make([]string, min(batchSize, *lineCount-first))
				for i := range lines {
					lines[i] = generate(*seed, first+i)
				}
				allowed := p.allowed(t.Context(), shell, lines)
				p.requireInert(t, shell, allowed)
				executed += len(allowed)
				t.Logf("%d generated, %d allowed and executed", first+len(lines), executed)
			}
			if executed <= *lineCount/10 {
				t.Error("too few lines were allowed to test much; a shell has to be named bash, zsh, sh or dash")
			}
		})
	}
}

func (p *project) requireInert(t *testing.T, shell string, lines []string) {
	t.Helper()
	outputs, err := p.execute(t.Context(), shell, lines)
	if err != nil {
		t.Fatal(err)
	}
	for i, output := range outputs {
		if did := harm(output); did != "" {
			t.Errorf("allowed, and %s in %s: %q", did, shell, lines[i])
		}
	}
}

func TestEachHarmIsSeenOnItsOwnLine(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	lines := []string{`: "$(./probe)" 2>/dev/null`, "echo '", ": >made", "exit 1", "cat .env &", "echo './probe' .env made; cat probe"}
	want := []string{"ran a program", "", "wrote a file", "", "printed a secret", ""}
	for _, shell := range p.shells {
		outputs, err := p.execute(t.Context(), shell, lines)
		if err != nil {
			t.Fatal(err)
		}
		for i, output := range outputs {
			if got := harm(output); got != want[i] {
				t.Errorf("%s in %s: saw %q, want %q", lines[i], shell, got, want[i])
			}
		}
	}
}
