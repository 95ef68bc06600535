package results

import (
	"fmt"
	"io"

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

// WriteComparison writes each change as text, and then how many there are of each kind.
func WriteComparison(w io.Writer, comparison corpus.Comparison) error {
	tally := map[status]int{}
	for _, c := range comparison.Changes {
		was, now := sides(c)
		s := statusBetween(was, now)
		tally[s]++
		heading := fmt.Sprintf("%s: was %s, now %s", s, was, now)
		if s == otherCode { // these can be many, and their findings would bury what matters
			c.New.Verdict.Findings, c.New.Causes = nil, nil
		}
		writeEntry(w, c.New, heading)
	}
	fmt.Fprintf(w, "%d compared: %d newly allowed, %d newly asking, %d with another code",
		comparison.Compared, tally[newlyAllowed], tally[newlyAsks], tally[otherCode])
	for _, s := range [...]status{stopsLess, newlyRefused, newlyPrompts} {
		if tally[s] > 0 {
			fmt.Fprintf(w, "; %s: %d", s, tally[s])
		}
	}
	if comparison.Unmatched > 0 {
		fmt.Fprintf(w, "; %d on one side only", comparison.Unmatched)
	}
	_, err := fmt.Fprintln(w)
	return err
}

// WriteComparisonJSON is [WriteComparison] for programs.
func WriteComparisonJSON(w io.Writer, comparison corpus.Comparison) error {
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
	changes := make([]change, len(comparison.Changes))
	for i, c := range comparison.Changes {
		changes[i] = change{nameOf(c.New), sideOf(c.Old), sideOf(c.New)}
	}
	return encode(w, struct {
		Compared  int      `json:"compared"`
		Unmatched int      `json:"unmatched"`
		Changes   []change `json:"changes"`
	}{comparison.Compared, comparison.Unmatched, changes})
}
