package analyzer_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/reason"
)

func TestEffectsWeighSecretsWithoutThePack(t *testing.T) {
	dir := testenv.Tree(t, "plain/a.go", "mixed/z/a.go")
	for name, content := range map[string]string{
		".env": "TOKEN=1", "plain/.npmrc": "fund=false", "mixed/.npmrc": "fund=false", "mixed/z/.env": "TOKEN=2",
		"gcp.json": `"-----BEGIN PRIVATE KEY-----NotARealKey"`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct {
		command         string
		secret, offered bool
	}{
		{"test -f .env", false, true},
		{"ls -l .env", false, true},
		{"cat plain/.npmrc", false, true},
		{"grep -r x plain", false, true},
		{"diff -rN plain missing", false, true},
		{"cat .env.local", false, false},
		{"cp plain/.npmrc x && cat x", false, false},
		{"cat .env", true, false},
		{"cat gcp.json", true, false},
		{"cat missing.ledger", true, false},
		{"grep -r x mixed", true, false},
		{"grep -r x plain/.npmrc mixed/z", true, true},
		{"echo x >>plain/.npmrc; cat plain/.npmrc", true, true},
	} {
		t.Run(test.command, func(t *testing.T) {
			report := analyzer.Analyze(t.Context(), analyzer.Request{Command: test.command, Dir: dir, Policy: analyzer.Policy{Secrets: []string{"*.ledger"}}})
			reads := slices.DeleteFunc(effect.Of(report).Effects, func(e effect.Effect) bool { return e.Op != effect.Read || e.Proved() })
			if report.Decision != analyzer.Ask || len(reads) == 0 {
				t.Fatalf("got %s, and %d reads that are not proved", report.Decision, len(reads))
			}
			if got := slices.ContainsFunc(reads, func(e effect.Effect) bool { return e.Secret }); got != test.secret {
				t.Errorf("a secret is read: %t", got)
			}
			offers := func(f reason.Finding) bool { return f.Pack == string(allowlist.PackSecretsPrecise) }
			if got := slices.ContainsFunc(report.Findings, offers); got != test.offered {
				t.Errorf("the pack is offered: %t", got)
			}
		})
	}
}
