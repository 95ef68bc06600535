package results

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/policydiff"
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
	Differences []policydiff.Difference
	corpus.Comparison
	Allowed bool // the user has said that the loosening is intended
}

// Loosens reports whether any difference or any change of a case does.
func (d Diff) Loosens() bool {
	return slices.ContainsFunc(d.Differences, policydiff.Difference.Loosens) || slices.ContainsFunc(d.Changes, corpus.Change.Loosens)
}

// Report has an entry for each difference, and then for each change of a case.
func (d Diff) Report() Report {
	report := Report{Title: "rocheck diff", JSON: d.json()}
	for _, difference := range d.Differences {
		kind := string(difference.Direction)
		report.Entries = append(report.Entries, Entry{
			File: difference.File, Line: difference.Line, Level: d.level(difference.Loosens()), Kind: kind,
			Subject: difference.Message, Headline: fmt.Sprintf("%s: %s [%s]", kind, difference.Message, difference.Key),
			Rule: Rule{ID: kind, Title: "A " + kind, Explanation: "A difference in what an agent may do unasked.", Help: "Run: rocheck diff --help"},
		})
	}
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
	report.Summary = d.summary(tally)
	return report
}

func (d Diff) level(loosens bool) Level {
	switch {
	case !loosens:
		return Note
	case d.Allowed:
		return Warning
	}
	return Error
}

func (d Diff) summary(tally map[status]int) string {
	var lines []string
	if len(d.Differences) > 0 {
		loosening := len(slices.DeleteFunc(slices.Clone(d.Differences), func(d policydiff.Difference) bool { return !d.Loosens() }))
		lines = append(lines, fmt.Sprintf("%d loosening, %d tightening", loosening, len(d.Differences)-loosening))
	}
	if d.Compared+d.Unmatched > 0 {
		lines = append(lines, d.caseSummary(tally))
	} else if lines == nil {
		lines = append(lines, "no differences, and no cases compared")
	}
	if d.Loosens() && !d.Allowed {
		lines = append(lines, "If the loosening is meant, run again with --allow-loosening.")
	}
	return strings.Join(lines, "\n")
}

func (d Diff) caseSummary(tally map[status]int) string {
	parts := []string{fmt.Sprintf("%d compared: %d newly allowed, %d newly asking, %d with another code",
		d.Compared, tally[newlyAllowed], tally[newlyAsks], tally[otherCode])}
	for _, s := range [...]status{stopsLess, newlyRefused, newlyPrompts} {
		if tally[s] > 0 {
			parts = append(parts, fmt.Sprintf("%s: %d", s, tally[s]))
		}
	}
	if d.Unmatched > 0 {
		parts = append(parts, fmt.Sprintf("%d on one side only", d.Unmatched))
	}
	return strings.Join(parts, "; ")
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
		Loosens     bool                    `json:"loosens"`
		Differences []policydiff.Difference `json:"differences"`
		Compared    int                     `json:"compared"`
		Unmatched   int                     `json:"unmatched"`
		Changes     []change                `json:"changes"`
	}{d.Loosens(), append([]policydiff.Difference{}, d.Differences...), d.Compared, d.Unmatched, changes}
}
