package results

import (
	"fmt"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/corpus"
)

// sides returns what a case got in each run: its outcome if it had one and that has changed, or else its verdict.
func sides(c corpus.Change) (was, now corpus.Expectation) {
	c.Old.Case, c.New.Case = new(corpus.Case), new(corpus.Case)
	if was, now = c.Old.Got(), c.New.Got(); was != now {
		return was, now
	}
	return corpus.Exactly(c.Old.Verdict), corpus.Exactly(c.New.Verdict)
}

// A Diff is the results of one `rocheck diff`.
type Diff struct {
	corpus.Comparison
}

// Report has an entry for each change, and sums up how many there are of each kind.
func (d Diff) Report() Report {
	report := Report{Title: "rocheck diff", JSON: d.json()}
	tally := map[status]int{}
	for _, c := range d.Changes {
		was, now := sides(c)
		s := statusBetween(was, now)
		tally[s]++
		if s == otherCode { // these can be many, and their findings would bury what matters
			c.New.Verdict.Findings, c.New.Causes = nil, nil
		}
		report.Entries = append(report.Entries, caseEntry(c.New, d.level(c.Loosens()), s, fmt.Sprintf("%s: was %s, now %s", s, was, now)))
	}
	report.Summary = d.caseSummary(tally)
	return report
}

func (d Diff) level(loosens bool) Level {
	if loosens {
		return Error
	}
	return Note
}

func (d Diff) caseSummary(tally map[status]int) string {
	line := fmt.Sprintf("%d compared: %d newly allowed, %d newly asking, %d with another code",
		d.Compared, tally[newlyAllowed], tally[newlyAsks], tally[otherCode])
	for _, s := range [...]status{stopsLess, newlyRefused, newlyPrompts} {
		if tally[s] > 0 {
			line += fmt.Sprintf("; %s: %d", s, tally[s])
		}
	}
	if d.Unmatched > 0 {
		line += fmt.Sprintf("; %d on one side only", d.Unmatched)
	}
	return line
}

func (d Diff) json() any {
	type side struct {
		analyzer.Verdict
		outcome
	}
	sideOf := func(r corpus.Result) side { return side{r.Verdict, outcome{r.Outcome, r.Causes}} }
	type change struct {
		caseName
		Old side `json:"old"`
		New side `json:"new"`
	}
	changes := make([]change, len(d.Changes))
	for i, c := range d.Changes {
		changes[i] = change{nameOf(c.New), sideOf(c.Old), sideOf(c.New)}
	}
	return struct {
		Compared  int      `json:"compared"`
		Unmatched int      `json:"unmatched"`
		Changes   []change `json:"changes"`
	}{d.Compared, d.Unmatched, changes}
}
