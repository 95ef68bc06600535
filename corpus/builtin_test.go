package corpus_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/testenv"
)

// TestCases runs one topic with: go test ./corpus -run TestCases/TOPIC
func TestCases(t *testing.T) {
	// The analyzer asks these what they would read.
	for program, pkg := range map[string]string{"git": "git", "rg": "ripgrep", "fdfind": "fd-find"} {
		testenv.Tool(t, program, pkg)
	}
	entries, err := os.ReadDir("cases")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		t.Run(strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name())), func(t *testing.T) {
			t.Parallel()
			files, err := corpus.Load(filepath.Join("cases", entry.Name()))
			if err != nil {
				t.Fatal(err)
			}
			results, err := files[0].Run(t.Context(), corpus.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for _, r := range results {
				if r.Failed() {
					t.Errorf("%s:%d: %s\nwant %s, got %s %v", r.File, r.Line, r.Command, r.Want, r.Got(), append(r.Causes, r.Verdict.Findings...))
				}
			}
		})
	}
}
