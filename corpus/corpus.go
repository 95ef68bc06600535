// Package corpus reads files of commands with the verdicts expected of them,
// judges each in a scratch project that the file describes, and compares runs.
//
// A corpus file is a txtar archive, whose comment holds the cases and whose files
// are the project:
//
//	# Templates are no secret.
//	allow: cat .env.example
//	ask secret-file: cat .env
//	-- .env --
//	TOKEN=1
//
// JSON lines with "command", "want" and optionally "code" are read too. Both
// formats are described in docs/corpus.md.
//
// A corpus file is data. Judging it runs nothing from it and writes only in a
// scratch folder, and neither the user's policy nor any git configuration of the
// machine takes part.
package corpus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// Home and Root stand for the scratch home folder and the project in it,
// wherever a corpus file or its results name a path.
const (
	Home = "/home/user"
	Root = Home + "/project"
)

// A File is a list of cases and the project they are judged in. One that is made
// by hand, not parsed, has an empty project.
type File struct {
	Name  string
	Cases []Case

	layout layout
}

// A Case is one command and what is expected of it.
type Case struct {
	Line    int
	ID      string // from a JSON row, if it has one
	Command string
	Want    *Expectation // nil if the case expects nothing, and so is skipped

	setting *setting // shared by the cases that are judged alike; nil for the defaults
}

func (c *Case) settingOrDefault() setting {
	if c.setting == nil {
		return setting{}
	}
	return *c.setting
}

// A setting is the circumstances that a file declares for a case.
type setting struct {
	profile   *analyzer.Profile // nil leaves it to the run
	policy    analyzer.Policy
	dir, root string
	shell     string
	env       []string
}

// An Expectation is a decision, and optionally the code that must come with it.
type Expectation struct {
	Decision analyzer.Decision `json:"decision"`
	Code     reason.Code       `json:"code,omitempty"`
}

// Exactly returns the expectation that only verdicts like v meet.
func Exactly(v analyzer.Verdict) Expectation {
	if v.Allowed() {
		return Expectation{Decision: analyzer.Allow}
	}
	return Expectation{Decision: analyzer.Ask, Code: v.Code}
}

// MetBy reports whether v is what was expected.
func (e Expectation) MetBy(v analyzer.Verdict) bool {
	return e.Decision == v.Decision && (e.Code == "" || e.Code == v.Code)
}

// String returns the expectation as a corpus file spells it: "ask secret-file".
func (e Expectation) String() string {
	if e.Code == "" {
		return e.Decision.String()
	}
	return e.Decision.String() + " " + string(e.Code)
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

// expectation refuses what no verdict could meet, so that a slip of the pen is
// not reported as a regression.
func (v vocabulary) expectation(decision, code string) (*Expectation, error) {
	code = strings.ToLower(strings.TrimSpace(code))
	want := &Expectation{Code: reason.Code(code)}
	if err := want.Decision.UnmarshalText([]byte(strings.ToLower(strings.TrimSpace(decision)))); err != nil {
		return nil, err
	}
	switch {
	case code == "":
	case !slices.Contains(v, code):
		return nil, fmt.Errorf("unknown reason code %q%s", code, text.Suggest(code, v))
	case (want.Decision == analyzer.Allow) != (want.Code == reason.ReadOnly):
		return nil, fmt.Errorf("no %s has the code %s", want.Decision, code)
	}
	return want, nil
}
