package results

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/reason"
)

const hostile = "echo '\x1b[2J</failure>100%\n::warning::x\r'"

// sample has, by line: a pass, a skip, a new ask, and a new allow of hostile text.
func sample() Run {
	allow := analyzer.Verdict{Decision: analyzer.Allow, Code: reason.ReadOnly}
	ask := analyzer.Verdict{Code: reason.SecretFile, Findings: []reason.Finding{reason.SecretFile.At(reason.Span{}, "%s", hostile)}}
	result := func(line int, command string, want *corpus.Expectation, got analyzer.Verdict) corpus.Result {
		return corpus.Result{File: "my cases/a,b.txtar", Case: &corpus.Case{Line: line, Command: command, Want: want}, Verdict: got}
	}
	return Run{Version: "v1.0.0", Results: []corpus.Result{
		result(1, "ls", new(corpus.Exactly(allow)), allow),
		result(2, "pwd", nil, allow),
		result(3, "cat .env", new(corpus.Exactly(allow)), ask),
		result(4, hostile, new(corpus.Exactly(ask)), allow),
	}}
}

func write(t *testing.T, format Format, report Report) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := format.Write(&out, report); err != nil {
		t.Fatal(err)
	}
	if bytes.ContainsAny(out.Bytes(), "\x1b\r") {
		t.Errorf("a control character got through: %q", out.Bytes())
	}
	return out.Bytes()
}

func TestTextEscapes(t *testing.T) {
	if out := write(t, Text, sample().Report()); !bytes.Contains(out, []byte("\n  > ::warning::x\\r'\n")) {
		t.Errorf("got %s", out)
	}
}

func TestGitHubHasOneAnnotationAFailure(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(string(write(t, GitHub, sample().Report()))), "\n")
	if len(lines) != 3 || !strings.HasPrefix(lines[0], "::error file=my cases/a%2Cb.txtar,line=4,") || !strings.Contains(lines[0], "100%25%0A") {
		t.Errorf("got %q", lines)
	}
}

func TestTextBeginsNoWorkflowCommand(t *testing.T) {
	report := Report{Entries: []Entry{{File: "::error::a", Headline: "##[error]b", Details: []string{"::error::c"}}}}
	if out := write(t, Text, report); regexp.MustCompile(`(?m)^\s*::|##\[`).Match(out) {
		t.Errorf("got %s", out)
	}
}

func TestJobSummaryKeepsTextInItsBlock(t *testing.T) {
	report := Report{Title: "rocheck test", Summary: "1 failed", Entries: []Entry{{File: "a", Line: 1, Headline: "<img>", Details: []string{"````", "x\n# y"}}}}
	want := "### :x: rocheck test\n\n`````text\na:1: <img>\n  ````\n  x\\n# y\n\n1 failed\n`````\n\n"
	if got := JobSummary(report); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJobSummaryFitsGitHubsLimit(t *testing.T) {
	long := Entry{Headline: strings.Repeat("`", 2*longestEntry)}
	if got := JobSummary(Report{Entries: slices.Repeat([]Entry{long}, 300)}); len(got) > 1<<20 || !strings.Contains(got, "more, which are in the log") {
		t.Errorf("got %d bytes", len(got))
	}
}

// blankSARIF has the library's defaults for what the schema lets a report leave out.
func blankSARIF(results int) sarif.Report {
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(sarif.NewToolComponent()))
	for range results {
		run.Tool.Driver.AddRule(sarif.NewReportingDescriptor())
		run.Results = append(run.Results, sarif.NewResult().WithMessage(sarif.NewMessage()).AddLocation(sarif.NewLocation()))
	}
	return sarif.Report{Runs: []*sarif.Run{run}}
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	for failures, run := range map[int]Run{0: {Version: "v1.0.0"}, 2: sample()} {
		// The schema is applied to the decoded report, so decoding must drop nothing.
		decoder := json.NewDecoder(bytes.NewReader(write(t, SARIF, run.Report())))
		decoder.DisallowUnknownFields()
		report := blankSARIF(failures)
		if err := decoder.Decode(&report); err != nil {
			t.Fatal(err)
		}
		if err := report.Validate(); err != nil {
			t.Error(err)
		}
		if report.Runs[0].Tool.Driver.InformationURI == nil {
			t.Error("informationUri is missing, which the first release wrote")
		}
		found := report.Runs[0].Results
		if len(found) != failures {
			t.Fatalf("%d results, want %d", len(found), failures)
		}
		if failures > 0 && *found[0].Locations[0].PhysicalLocation.ArtifactLocation.URI != "my%20cases/a,b.txtar" {
			t.Errorf("got %+v", found[0].Locations[0].PhysicalLocation.ArtifactLocation)
		}
	}
}

func TestSARIFKeepsACommandAsText(t *testing.T) {
	run := sample()
	run.Results[3].Command = "echo {0} '[here](https://example.com)'"
	if out := write(t, SARIF, run.Report()); !bytes.Contains(out, []byte(`echo {{0}} '[here\\](https`)) {
		t.Errorf("got %s", out)
	}
}

func TestRecordKeepsEveryVerdict(t *testing.T) {
	name := filepath.Join(t.TempDir(), "before.json")
	if err := os.WriteFile(name, write(t, JSON, sample().Report()), 0o600); err != nil {
		t.Fatal(err)
	}
	all := sample().Results
	got, err := ReadRecord(name)
	if want := []corpus.Result{all[3], all[2], all[0], all[1]}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
