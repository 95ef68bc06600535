package results

import (
	"encoding/xml"
	"fmt"
	"io"

	"github.com/rocheck/rocheck/internal/text"
)

// These have only the attributes that the schema of Jenkins' xUnit plugin allows.

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitTotals
	Suites []*junitSuite `xml:"testsuite"`
}

type junitTotals struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"` // required; bad input ends a run before it has a report
}

type junitSuite struct {
	junitTotals
	Skipped int         `xml:"skipped,attr"`
	File    string      `xml:"file,attr"`
	Cases   []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitFailure `xml:"failure"`
	Skipped *struct{}     `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit makes a suite of each file.
func writeJUnit(w io.Writer, report Report) error {
	out := junitReport{junitTotals: junitTotals{Name: "rocheck", Tests: len(report.Entries)}}
	suites := map[string]*junitSuite{}
	for _, e := range report.Entries {
		file := text.Visible(e.File)
		if suites[file] == nil {
			suites[file] = &junitSuite{junitTotals: junitTotals{Name: file}, File: file}
			out.Suites = append(out.Suites, suites[file])
		}
		suites[file].add(e)
	}
	for _, suite := range out.Suites {
		out.Failures += suite.Failures
	}
	fmt.Fprint(w, xml.Header)
	encoder := xml.NewEncoder(w)
	encoder.Indent("", "  ")
	if err := encoder.Encode(out); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w)
	return err
}

func (s *junitSuite) add(e Entry) {
	// Viewers merge cases of one name, and a file may hold a command twice.
	c := junitCase{Name: fmt.Sprintf("%d: %s", e.Line, text.Visible(e.Subject)), Class: s.File}
	switch e.Level {
	case Error:
		c.Failure = &junitFailure{Message: text.Visible(e.Headline), Type: e.Kind, Text: e.place() + ": " + e.describe()}
		s.Failures++
	case Warning, Note:
		c.Output = e.place() + ": " + e.describe()
	case Skipped:
		c.Skipped = &struct{}{}
		s.Skipped++
	}
	s.Tests++
	s.Cases = append(s.Cases, c)
}
