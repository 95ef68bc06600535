package results

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"
)

type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []element  `xml:",any"`
}

// Jenkins' xUnit plugin rejects a report with anything that its junit-10.xsd does not name.
// These are its rules for the elements that rocheck has a use for.
var xunitRules = map[string]struct{ required, optional, children string }{
	"testsuites": {"", "name time tests failures errors", "testsuite"},
	"testsuite":  {"name tests failures errors", "skipped file time", "testcase"},
	"testcase":   {"name", "classname time", "failure skipped system-out"},
	"failure":    {"", "type message", ""},
	"skipped":    {"", "type message", ""},
	"system-out": {},
}

func (e element) validate(t *testing.T, allowed string) {
	t.Helper()
	name := e.XMLName.Local
	if !slices.Contains(strings.Fields(allowed), name) {
		t.Errorf("<%s> stands where only %q may", name, allowed)
	}
	rule := xunitRules[name]
	missing := strings.Fields(rule.required)
	for _, attribute := range e.Attributes {
		if !slices.Contains(strings.Fields(rule.required+" "+rule.optional), attribute.Name.Local) {
			t.Errorf("<%s> may not have %s", name, attribute.Name.Local)
		}
		missing = slices.DeleteFunc(missing, func(wanted string) bool { return wanted == attribute.Name.Local })
	}
	if len(missing) > 0 {
		t.Errorf("<%s> lacks %v", name, missing)
	}
	for _, child := range e.Children {
		child.validate(t, rule.children)
	}
}

func TestJUnitSuitsJenkins(t *testing.T) {
	report := sample().Report()
	report.Entries = append(report.Entries, Entry{File: "other", Level: Note, Headline: hostile})
	var root element
	if err := xml.Unmarshal(write(t, JUnit, report), &root); err != nil || len(root.Children) != 2 {
		t.Fatalf("got %+v, %v", root, err)
	}
	root.validate(t, "testsuites")
}

func TestJUnitReadsBack(t *testing.T) {
	var report junitReport
	if err := xml.Unmarshal(write(t, JUnit, sample().Report()), &report); err != nil {
		t.Fatal(err)
	}
	suite := report.Suites[0]
	if report.junitTotals != (junitTotals{"rocheck", 4, 2, 0}) || suite.Skipped != 1 || suite.Cases[1].Skipped == nil ||
		!strings.Contains(suite.Cases[3].Failure.Text, "</failure>") {
		t.Errorf("got %+v, %+v", report, suite)
	}
}
