package analyzer_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/reason"
)

func TestSettingsAreRecordedOnTheirSteps(t *testing.T) {
	req := newProject(t)
	for command, want := range map[string]string{
		"CI=1 GOOS=linux go test":           "CI=1 GOOS=linux",
		"CI=1 timeout 9 env GOOS=js go vet": "CI=1 GOOS=js",
		"export CI=1; CI=2; go test":        "CI=2",
		"CI=1 bash -c 'A=b go test'":        "CI=1 A=b",
		`CI="x$(date)" go test`:             "CI=x...",
		"CI=1 ls; go test":                  "",
	} {
		req.Command = command
		line := effect.Of(analyzer.Analyze(t.Context(), req))
		var got []string
		for _, setting := range line.Steps[len(line.Steps)-1].Settings {
			got = append(got, setting.Name+"="+setting.Value.Text+map[bool]string{true: "..."}[setting.Value.Unknown])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
		for _, e := range line.Effects {
			if _, ok := e.Setting(); ok != (e.Finding.Code == reason.UnsafeAssignment) {
				t.Errorf("%s: %q is taken for a setting: %t", command, e.Finding.Message, ok)
			}
		}
	}
}

func TestDocumentIsTextUnlessBashIsOld(t *testing.T) {
	const document = " \"$(cat <<'END'\nDon't run `make` :) # {a,b} \"\nEND\n)\""
	req := newProject(t)
	for version, want := range map[string]bool{"3.2.57": false, "5.2.15": true} {
		req.Command, req.Shell = "echo"+document, filepath.Join(t.TempDir(), "bash")
		if err := os.WriteFile(req.Shell, []byte("@(#)Bash version "+version), 0o700); err != nil {
			t.Fatal(err)
		}
		if got := analyzer.Check(t.Context(), req); got.Allowed() != want {
			t.Errorf("bash %s: got %v", version, got)
		}
	}
	req.Command, req.Shell = "echo"+document+"; mkdir x", "zsh"
	report := analyzer.Analyze(t.Context(), req)
	if code := report.Code; code != reason.AmbiguousSyntax || !strings.Contains(effect.Of(report).Steps[2].Argv[1].Text, "`make`") {
		t.Errorf("got %s, and steps %v", code, effect.Of(report).Steps)
	}
}
