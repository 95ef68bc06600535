package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// The words that expect something of the hook, where allow and ask expect a verdict.
const (
	prompt  = string(gate.Force)
	refuse  = string(gate.Refuse)
	quiet   = "quiet"              // neither of those
	granted = string(gate.ByGrant) // tasks and grants let it pass
)

// caseWords are those with which a case begins.
const caseWords = "allow ask " + granted + " " + prompt + " " + refuse + " " + quiet

// An Expectation is a decision or an outcome, and optionally the code that must come with it.
type Expectation struct {
	Decision analyzer.Decision `json:"decision"`
	Code     reason.Code       `json:"code,omitempty"`

	// Outcome, if set, is expected in place of Decision. It is "prompt" or "refuse",
	// with Code among the causes, "quiet" for neither, or "grant" for an allow by tasks and grants.
	Outcome string `json:"outcome,omitempty"`
}

// Exactly returns the expectation that only verdicts like v meet.
func Exactly(v analyzer.Verdict) Expectation {
	if v.Allowed() {
		return Expectation{Decision: analyzer.Allow}
	}
	return Expectation{Decision: analyzer.Ask, Code: v.Code}
}

// MetBy reports whether v is what was expected, where the hook neither prompts nor refuses.
func (e Expectation) MetBy(v analyzer.Verdict) bool {
	if e.Outcome != "" {
		return e.Outcome == quiet
	}
	return e.Decision == v.Decision && (e.Code == "" || e.Code == v.Code)
}

func (e Expectation) metBy(r Result) bool {
	if r.Outcome == granted {
		return e.Outcome == granted || e.Outcome == quiet
	}
	if e.Outcome == "" || r.Outcome == "" {
		return e.MetBy(r.Verdict)
	}
	hasCode := func(cause reason.Finding) bool { return cause.Code == e.Code }
	return e.Outcome == r.Outcome && (e.Code == "" || slices.ContainsFunc(r.Causes, hasCode))
}

// Got returns the narrowest expectation that the result meets, in the terms of its case:
// of the verdict if the case expects one, and otherwise of the outcome.
func (r Result) Got() Expectation {
	switch {
	case r.Outcome == granted:
		return Expectation{Outcome: granted}
	case r.Want != nil && r.Want.Outcome == "", r.Outcome == "" && (r.Want == nil || r.Want.Outcome == granted):
		return Exactly(r.Verdict)
	case r.Outcome == "":
		return Expectation{Outcome: quiet}
	case len(r.Causes) == 0:
		return Expectation{Outcome: r.Outcome}
	}
	return Expectation{Outcome: r.Outcome, Code: r.Causes[0].Code}
}

func (e Expectation) word() string {
	return cmp.Or(e.Outcome, e.Decision.String())
}

// String returns the expectation as a corpus file spells it: "ask secret-file".
func (e Expectation) String() string {
	if e.Code == "" {
		return e.word()
	}
	return e.word() + " " + string(e.Code)
}

// A vocabulary is the reason codes, listed once for a whole file.
type vocabulary []string

func newVocabulary() vocabulary {
	var codes vocabulary
	for _, info := range reason.All() {
		codes = append(codes, string(info.Code))
	}
	return codes
}

func isCaseWord(word string) bool {
	return text.IsOneOf(word, caseWords)
}

// expectation refuses what no result could meet, so that a slip of the pen is
// not reported as a regression.
func (v vocabulary) expectation(word, code string) (*Expectation, error) {
	word, code = strings.ToLower(strings.TrimSpace(word)), strings.ToLower(strings.TrimSpace(code))
	if !isCaseWord(word) {
		return nil, fmt.Errorf("unknown decision %q: a case can want %s", word, strings.ReplaceAll(caseWords, " ", ", "))
	}
	want := &Expectation{Code: reason.Code(code)}
	if want.Decision.UnmarshalText([]byte(word)) != nil {
		want.Outcome = word
	}
	switch {
	case code == "":
	case !slices.Contains(v, code):
		return nil, fmt.Errorf("unknown reason code %q%s", code, text.Suggest(code, v))
	case word == quiet, word == granted, (want.Decision == analyzer.Allow) != (want.Code == reason.ReadOnly):
		return nil, fmt.Errorf("no %s has the code %s", word, code)
	}
	return want, nil
}
