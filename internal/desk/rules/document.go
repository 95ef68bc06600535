package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

// A document is the file's text with the place of each rule in it, so that a
// change can leave a person's comments and layout as they were.
type document struct {
	path, text string
	tables     []table
}

// A table is one [[rule]].
type table struct {
	rule   Rule
	header span
	fields map[string]span // from the key to the end of its value
}

type span struct{ start, end int }

func parse(path, content string) (*document, error) {
	d := &document{path: path, text: content}
	root, fault := tomldoc.Parse([]byte(content))
	switch {
	case fault != nil && fault.Repeated:
		return nil, d.errorAt(fault.Line, "%s: %s", fault.Message, howToStart)
	case fault != nil:
		return nil, d.errorAt(fault.Line, "%s", fault.Message)
	}
	for _, list := range root.Items {
		if list.Kind != tomldoc.ArrayTable || list.Key != "rule" {
			return nil, d.errorAt(list.Line, "unexpected %q: %s", list.Key, howToStart)
		}
		for _, v := range list.Items {
			if err := d.read(v); err != nil {
				return nil, err
			}
		}
	}
	return d, nil
}

const howToStart = "start each rule with a line [[rule]]"

// read adds the rule in one [[rule]] table.
func (d *document) read(v *tomldoc.Value) (err error) {
	if len(d.tables) == maxRules {
		return d.errorAt(v.Line, "there are more rules than the limit of %d", maxRules)
	}
	t := table{header: span{v.Start, v.End}, fields: map[string]span{}}
	texts := map[string]*string{"when": &t.rule.When, "tool": &t.rule.Tool, "then": (*string)(&t.rule.Then)}
	for _, field := range v.Items {
		switch {
		case field.Kind == tomldoc.Table, field.Kind == tomldoc.ArrayTable:
			return d.errorAt(field.Line, "unexpected %q: %s", field.Key, howToStart)
		case texts[field.Key] == nil:
			return d.errorAt(field.Line, "unknown key %q%s", field.Key, text.Suggest(field.Key, []string{"when", "tool", "then"}))
		case field.Kind != tomldoc.String:
			return d.errorAt(field.Line, "%s must be a text in quotes", field.Key)
		}
		*texts[field.Key], t.fields[field.Key] = field.Text, span{field.Start, field.End}
	}
	if t.rule, err = t.rule.Clean(); err != nil {
		return d.errorAt(faultyLine(v, t.rule, err), "%v", err)
	}
	d.tables = append(d.tables, t)
	return nil
}

// faultyLine returns the line of the field that an error of [Rule.Clean] is about, or else the table's.
func faultyLine(v *tomldoc.Value, rule Rule, err error) int {
	key := "when"
	if errors.Is(err, errThen) {
		key = "then"
	} else if rule.Tool != "" {
		key = "tool"
	}
	return cmp.Or(v.Get(key), v).Line
}

func (d *document) errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", d.path, line, text.Visible(fmt.Sprintf(format, args...)))
}

// rules lists each rule once, in the file's order.
func (d *document) rules() []Rule {
	var rules []Rule
	for _, t := range d.tables {
		if !slices.Contains(rules, t.rule) {
			rules = append(rules, t.rule)
		}
	}
	return rules
}

// appended returns the text with one more rule.
func (d *document) appended(rule Rule) string {
	newline := "\n"
	if strings.Contains(d.text, "\r\n") {
		newline = "\r\n"
	}
	subject, then := lines(rule)
	return strings.Join([]string{strings.TrimRight(d.text, "\r\n"), "", "[[rule]]", subject, then, ""}, newline)
}

// An edit puts text in the place of a span.
type edit struct {
	span
	text string
}

func (t table) replacement(rule Rule) []edit {
	subject, then := lines(rule)
	var edits []edit
	for name, field := range t.fields {
		switch {
		case name == "then":
			edits = append(edits, edit{field, then})
		case name == "when" && t.rule.When != "", name == "tool" && t.rule.Tool != "":
			edits = append(edits, edit{field, subject})
		default:
			edits = append(edits, edit{field, ""}) // the one of the two that was left empty
		}
	}
	return edits
}

// removal takes out a table's lines, and the blank ones above it.
func (d *document) removal(t table) []edit {
	header := d.wholeLines(t.header)
	if above := len(strings.TrimRight(d.text[:header.start], " \t\r\n")); above > 0 {
		header.start = d.wholeLines(span{above, above}).end
	}
	edits := []edit{{span: header}}
	for _, field := range t.fields {
		edits = append(edits, edit{span: d.wholeLines(field)})
	}
	return edits
}

func (d *document) wholeLines(s span) span {
	rest, _, _ := strings.Cut(d.text[s.end:], "\n")
	return span{strings.LastIndexByte(d.text[:s.start], '\n') + 1, min(s.end+len(rest)+1, len(d.text))}
}

// edited returns the text after edits that do not overlap.
func (d *document) edited(edits []edit) string {
	slices.SortFunc(edits, func(a, b edit) int { return b.start - a.start })
	result := d.text
	for _, e := range edits {
		result = result[:e.start] + e.text + result[e.end:]
	}
	return result
}

// lines writes a clean rule, in which nothing but quotes and backslashes needs an escape.
func lines(rule Rule) (subject, then string) {
	key := "when"
	if rule.Tool != "" {
		key = "tool"
	}
	escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(rule.When + rule.Tool)
	return key + ` = "` + escaped + `"`, `then = "` + string(rule.Then) + `"`
}
