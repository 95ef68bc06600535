package results

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// recordVersion changes only if an older record could no longer be compared.
const recordVersion = 1

// A record is the JSON format. It holds every verdict, so that a later rocheck can compare with it.
type record struct {
	Version int    `json:"version"`
	Rocheck string `json:"rocheck"`
	counts
	Executed int            `json:"executed"`
	Cases    []recordedCase `json:"cases"`
}

type recordedCase struct {
	caseName
	Status   string               `json:"status"`
	Want     *corpus.Expectation  `json:"want,omitempty"`
	Verdict  analyzer.Verdict     `json:"verdict"`
	Observed []corpus.Observation `json:"observed,omitempty"`
	outcome
}

// An outcome is a prompt or a refusal, if the hook would give one.
type outcome struct {
	Outcome string           `json:"outcome,omitempty"`
	Causes  []reason.Finding `json:"causes,omitempty"`
}

type caseName struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	ID      string `json:"id,omitempty"`
	Command string `json:"command"`
}

func nameOf(r corpus.Result) caseName {
	return caseName{File: r.File, Line: r.Line, ID: r.ID, Command: r.Command}
}

func (run Run) record() record {
	out := record{Version: recordVersion, Rocheck: run.Version, counts: count(run.Results), Executed: run.Executed}
	out.Cases = make([]recordedCase, 0, len(run.Results))
	add := func(r corpus.Result, status string) {
		out.Cases = append(out.Cases, recordedCase{nameOf(r), status, r.Want, r.Verdict, r.Observed, outcome{r.Outcome, r.Causes}})
	}
	for _, r := range run.failures() {
		add(r, "failed")
	}
	for _, r := range run.Results {
		if !r.Failed() {
			add(r, statusOf(r).String())
		}
	}
	return out
}

func encode(w io.Writer, value any) error {
	encoder := text.JSONEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// ReadRecord returns the results in a file that the JSON format wrote.
func ReadRecord(name string) ([]corpus.Result, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var in record
	err = json.NewDecoder(text.NewReader(file)).Decode(&in)
	switch {
	case in.Version > recordVersion:
		return nil, fmt.Errorf("%s was recorded by a later rocheck, %s", name, in.Rocheck)
	case err != nil:
		return nil, fmt.Errorf("%s is not the output of 'rocheck test --format json': %w", name, err)
	case in.Version != recordVersion:
		return nil, fmt.Errorf("%s is not the output of 'rocheck test --format json'", name)
	}
	results := make([]corpus.Result, len(in.Cases))
	for i, c := range in.Cases {
		results[i] = corpus.Result{
			File: c.File, Case: &corpus.Case{Line: c.Line, ID: c.ID, Command: c.Command, Want: c.Want},
			Verdict: c.Verdict, Outcome: c.Outcome, Causes: c.Causes,
		}
	}
	return results, nil
}
