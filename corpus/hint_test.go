package corpus_test

import (
	"slices"
	"testing"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/reason"
)

// A finding that names a pack has to go when that pack is turned on.
func TestPackHintsHold(t *testing.T) {
	files, err := corpus.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	followed := 0
	for _, file := range files {
		followed += followHints(t, file)
	}
	if followed == 0 {
		t.Error("no case has a finding that names a pack")
	}
}

func followHints(t *testing.T, file *corpus.File) (followed int) {
	t.Helper()
	scratch, err := file.Build(t.Context(), corpus.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := scratch.Close(); err != nil {
			t.Error(err)
		}
	})
	for _, c := range file.Cases {
		req, err := scratch.Request(&c)
		if err != nil || c.Want.Decision == analyzer.Allow {
			continue // TestCases reports the error
		}
		verdict := analyzer.Check(t.Context(), req)
		for _, hinted := range verdict.Findings {
			// In a loop that is given up on, one word stands for many paths.
			if hinted.Pack == "" || verdict.Has(reason.TooComplex) {
				continue
			}
			followed++
			with := req
			with.Policy.Packs = append(slices.Clone(req.Policy.Packs), allowlist.Pack(hinted.Pack))
			remains := func(f reason.Finding) bool {
				return f.Code == hinted.Code && f.Span == hinted.Span && (f.Message == hinted.Message || len(verdict.Findings) == 1)
			}
			if after := analyzer.Check(t.Context(), with).Findings; slices.ContainsFunc(after, remains) {
				t.Errorf("%s:%d: %s\nthe %s pack does not clear %q: %v", file.Name, c.Line, c.Command, hinted.Pack, hinted.Message, after)
			}
		}
	}
	return followed
}
