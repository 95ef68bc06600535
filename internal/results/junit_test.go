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
	var report struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Suite    struct {
			Skipped int `xml:"skipped,attr"`
			Cases   []struct {
				Name    string    `xml:"name,attr"`
				Failure string    `xml:"failure"`
				Skipped *struct{} `xml:"skipped"`
			} `xml:"testcase"`
		} `xml:"testsuite"`
	}
	written := sample().Report()
	written.Entries[0].Line, written.Entries[0].Subject = 7, `a "&amp;" <b> ]]> '`+"\x00\ufffe"
	if err := xml.Unmarshal(write(t, JUnit, written), &report); err != nil {
		t.Fatal(err)
	}
	cases := report.Suite.Cases
	if report.Tests != 4 || report.Failures != 2 || report.Suite.Skipped != 1 || cases[1].Skipped == nil ||
		cases[0].Name != `7: a "&amp;" <b> ]]> '\x00\ufffe` || !strings.Contains(cases[3].Failure, "</failure>") {
		t.Errorf("got %+v", report)
	}
}
