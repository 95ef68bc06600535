package policyedit

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	xunicode "golang.org/x/text/encoding/unicode"

	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

// A document is the text of a policy that loads.
type document struct {
	text     string
	encoding encoding.Encoding
	newline  string
}

func parseDocument(content []byte) (*document, error) {
	decoded, err := text.Decode(content)
	d := &document{text: string(decoded), encoding: encoding.Nop, newline: "\n"}
	switch {
	case bytes.HasPrefix(content, []byte("\xef\xbb\xbf")):
		d.encoding = xunicode.UTF8BOM
	case bytes.HasPrefix(content, []byte("\xff\xfe")):
		d.encoding = xunicode.UTF16(xunicode.LittleEndian, xunicode.UseBOM)
	case bytes.HasPrefix(content, []byte("\xfe\xff")):
		d.encoding = xunicode.UTF16(xunicode.BigEndian, xunicode.UseBOM)
	}
	if strings.Contains(d.text, "\r\n") {
		d.newline = "\r\n"
	}
	return d, err
}

func (d *document) bytes() ([]byte, error) {
	return d.encoding.NewEncoder().Bytes([]byte(d.text))
}

func (d *document) table() *tomldoc.Value {
	table, _ := tomldoc.Parse([]byte(d.text)) // it is loaded as a policy before an edit, and after it
	return table
}

func (d *document) has(entry Entry) bool {
	list := d.table().Get(string(entry.Key))
	return list != nil && slices.ContainsFunc(list.Items, func(item *tomldoc.Value) bool {
		written := strings.Join(strings.Fields(item.Text), " ")
		return written == entry.Value || (entry.Key == Guard || entry.Key == Grants) && strings.EqualFold(written, entry.Value)
	})
}

// hasOff reports whether the entry stands in its list as a comment.
func (d *document) hasOff(entry Entry) bool {
	list := d.table().Get(string(entry.Key))
	if list == nil {
		return false
	}
	for line := range strings.Lines(d.text[list.End:d.closingBracket(list)]) {
		if comment, found := strings.CutPrefix(strings.TrimSpace(line), "#"); found && strings.HasPrefix(strings.TrimSpace(comment), quote(entry.Value)) {
			return true
		}
	}
	return false
}

// add inserts those of the entries that the document lacks.
func (d *document) add(entries []Entry) {
	isThere := func(entry Entry) bool { return d.has(entry) || entry.Off && d.hasOff(entry) }
	for _, list := range byKey(slices.DeleteFunc(slices.Clone(entries), isThere)) {
		if existing := d.table().Get(string(list[0].Key)); existing != nil {
			d.extend(existing, items(list))
		} else {
			d.define("# " + list[0].Key.Meaning() + "\n" + definition(list))
		}
	}
}

// definition returns a key with its entries.
func definition(list []Entry) string {
	return fmt.Sprintf("%s = [\n%s]\n", list[0].Key, items(list))
}

// items returns a line for each entry, with the notes in one column.
func items(entries []Entry) string {
	width := 0
	for _, entry := range entries {
		width = max(width, len(entry.item()))
	}
	var b strings.Builder
	for _, entry := range entries {
		if item := entry.item(); entry.Note == "" {
			fmt.Fprintf(&b, "  %s\n", item)
		} else {
			fmt.Fprintf(&b, "  %-*s # %s\n", width, item, text.Visible(entry.Note))
		}
	}
	return b.String()
}

// extend puts lines before the closing bracket of a list of strings.
func (d *document) extend(list *tomldoc.Value, lines string) {
	at, last := d.closingBracket(list), len(list.Items)-1
	lacksComma := last >= 0 && d.skipBlanks(list.Items[last].End) == at
	if before := strings.TrimRight(d.text[:at], " \t"); strings.HasSuffix(before, "\n") {
		d.insert(len(before), lines)
	} else {
		d.insert(at, "\n"+lines)
	}
	if lacksComma {
		d.insert(list.Items[last].End, ",")
	}
}

// closingBracket returns where a list of strings ends.
func (d *document) closingBracket(list *tomldoc.Value) int {
	at := list.End + strings.IndexByte(d.text[list.End:], '[') + 1
	if len(list.Items) > 0 {
		at = list.Items[len(list.Items)-1].End
	}
	if at = d.skipBlanks(at); d.text[at] == ',' {
		at = d.skipBlanks(at + 1)
	}
	return at
}

// skipBlanks returns the first offset from at that holds neither space nor a comment.
func (d *document) skipBlanks(at int) int {
	rest := strings.TrimLeft(d.text[at:], " \t\r\n")
	for strings.HasPrefix(rest, "#") {
		_, rest, _ = strings.Cut(rest, "\n")
		rest = strings.TrimLeft(rest, " \t\r\n")
	}
	return len(d.text) - len(rest)
}

// define adds a top-level key. That has to stand above the first heading, whose own comment stays with it.
func (d *document) define(lines string) {
	all := slices.Collect(strings.Lines(d.text))
	above := len(all)
	for _, v := range d.table().Items {
		if v.Kind == tomldoc.Table || v.Kind == tomldoc.ArrayTable {
			above = min(above, v.Line-1)
		}
	}
	if above < len(all) {
		lines += "\n"
		for above > 0 && strings.HasPrefix(strings.TrimSpace(all[above-1]), "#") {
			above--
		}
	}
	if above > 0 && strings.TrimSpace(all[above-1]) != "" {
		lines = "\n" + lines
	}
	if above > 0 && !strings.HasSuffix(all[above-1], "\n") {
		lines = "\n" + lines
	}
	d.insert(len(strings.Join(all[:above], "")), lines)
}

func (d *document) insert(at int, lines string) {
	d.text = d.text[:at] + strings.ReplaceAll(lines, "\n", d.newline) + d.text[at:]
}

// quote returns a basic string of TOML. Go's own quoting has escapes that TOML lacks.
func quote(value string) string {
	var b strings.Builder
	for _, r := range value {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case unicode.IsPrint(r):
			b.WriteRune(r)
		default:
			fmt.Fprintf(&b, `\U%08X`, r)
		}
	}
	return `"` + b.String() + `"`
}
