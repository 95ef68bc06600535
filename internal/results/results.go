// Package results writes what rocheck test, diff and lint find, for
// people and for CI systems.
package results

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/reason"
)

// A Run is the results of one `rocheck test`.
type Run struct {
	Version  string // rocheck's
	Results  []corpus.Result
	Executed int
}

// Report has an entry for each case.
func (run Run) Report() Report {
	report := Report{Title: "rocheck test", Version: run.Version, Summary: run.summary(), JSON: run.record()}
	for _, r := range run.Results {
		entry := Entry{File: r.File, Line: r.Line, Subject: r.Command, Level: Passed}
		if r.Failed() {
			entry = caseEntry(r, Error, statusOf(r), headline(r))
			entry.rank = int(statusOf(r))
		} else if r.Skipped() {
			entry.Level = Skipped
		}
		report.Entries = append(report.Entries, entry)
	}
	return report
}

// caseEntry has for its rule the code that the command got.
func caseEntry(r corpus.Result, level Level, s status, headline string) Entry {
	return Entry{
		File: r.File, Line: r.Line, Level: level, Kind: s.String(), Subject: r.Command, Headline: headline, Details: details(r),
		Rule: ruleOf(cmp.Or(r.Got().Code, r.Verdict.Code)),
	}
}

// ruleOf returns the rule that a reason code stands for.
func ruleOf(code reason.Code) Rule {
	info, _ := reason.Lookup(code)
	return Rule{ID: string(code), Title: info.Title, Explanation: info.Explanation, Help: "Run: rocheck explain " + string(code)}
}

// A status is how a case came out, the gravest first.
type status int

const (
	wronglyAllowed status = iota // executing it had an effect
	newlyAllowed
	stopsLess // it has lost its prompt or its refusal
	newlyRefused
	newlyPrompts
	newlyAsks
	otherCode
	passed
	skipped
)

func statusOf(r corpus.Result) status {
	switch {
	case len(r.Observed) > 0:
		return wronglyAllowed
	case r.Skipped():
		return skipped
	case !r.Failed():
		return passed
	case r.Want.Outcome != "" && r.Verdict.Allowed() && r.Outcome == "":
		return newlyAllowed
	}
	return statusBetween(*r.Want, r.Got())
}

// statusBetween names the way from what was expected to what came.
func statusBetween(was, now corpus.Expectation) status {
	switch {
	case was.Outcome == now.Outcome && was.Decision == now.Decision:
		return otherCode
	case now.Decision == analyzer.Allow, now.Outcome == string(gate.ByGrant) && was.Decision != analyzer.Allow:
		return newlyAllowed
	case now.Outcome == string(gate.Refuse):
		return newlyRefused
	case was.Outcome == string(gate.Refuse), was.Outcome == string(gate.Force):
		return stopsLess
	case now.Outcome == string(gate.Force):
		return newlyPrompts
	}
	return newlyAsks
}

func (s status) String() string {
	return [...]string{
		"wrongly allowed", "newly allowed", "less guarded", "newly refused", "newly prompts", "newly asks", "other code", "passed", "skipped",
	}[s]
}

// failures returns the failed cases, the gravest first.
func (run Run) failures() []corpus.Result {
	var failed []corpus.Result
	for _, r := range run.Results {
		if r.Failed() {
			failed = append(failed, r)
		}
	}
	slices.SortStableFunc(failed, func(a, b corpus.Result) int { return cmp.Compare(statusOf(a), statusOf(b)) })
	return failed
}

type counts struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
}

func count(results []corpus.Result) counts {
	var c counts
	for _, r := range results {
		switch statusOf(r) {
		case passed:
			c.Passed++
		case skipped:
			c.Skipped++
		default:
			c.Failed++
		}
	}
	return c
}

func (run Run) summary() string {
	c := count(run.Results)
	line := fmt.Sprintf("%d passed, %d failed", c.Passed, c.Failed)
	if c.Skipped > 0 {
		line += fmt.Sprintf(", %d skipped", c.Skipped)
	}
	if run.Executed > 0 {
		line += fmt.Sprintf("; %d executed in bash and zsh", run.Executed)
	}
	return line
}

// headline says in one line how a case failed.
func headline(r corpus.Result) string {
	line := fmt.Sprintf("%s: want %s, got %s", statusOf(r), r.Want, r.Got())
	if len(r.Observed) > 0 {
		line = fmt.Sprintf("%s: it does more than read the project", wronglyAllowed)
	}
	if r.ID != "" {
		line += " (" + r.ID + ")"
	}
	return line
}

// details returns the command and what was found in it.
func details(r corpus.Result) []string {
	var lines []string
	prompt := "$ "
	for line := range strings.SplitSeq(r.Command, "\n") {
		lines, prompt = append(lines, prompt+line), "> "
	}
	for _, f := range findingsOf(r) {
		lines = append(lines, fmt.Sprintf("%s [%s]", f.Message, f.Code))
		if f.Hint != "" {
			lines = append(lines, "hint: "+f.Hint)
		}
	}
	for _, o := range r.Observed {
		lines = append(lines, o.String())
	}
	return lines
}

// findingsOf returns the causes of the outcome, and then the verdict's other findings.
func findingsOf(r corpus.Result) []reason.Finding {
	others := slices.DeleteFunc(slices.Clone(r.Verdict.Findings), func(f reason.Finding) bool {
		return slices.ContainsFunc(r.Causes, func(cause reason.Finding) bool { return cause.Message == f.Message })
	})
	return slices.Concat(r.Causes, others)
}
