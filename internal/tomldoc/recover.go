package tomldoc

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// readStatements reads a document that has a syntax error. It takes each heading
// and each key with its value apart from the rest, so that an error spoils only its own.
func (r *reader) readStatements() {
	start, end := 0, 0
	flush := func() {
		if !r.full() && !r.read(start, end) {
			r.salvage(start, end)
		}
		start = end
	}
	for line := range bytes.Lines(r.data) {
		if _, _, isKey := cutKey(string(line)); isKey || isHeading(string(line)) {
			flush()
		}
		end += len(line)
	}
	flush()
}

func isHeading(line string) bool {
	name, bracketed := strings.CutPrefix(strings.TrimSpace(line), "[")
	return bracketed && strings.IndexFunc(strings.TrimLeft(name, "[ "), unicode.IsLetter) == 0
}

// cutKey splits text that starts with "key =", or with YAML's "key:".
func cutKey(text string) (key, value string, found bool) {
	i := strings.IndexAny(text, "=:")
	if i < 0 {
		return "", "", false
	}
	key = strings.TrimSpace(text[:i])
	isOther := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	}
	return key, text[i+1:], key != "" && !strings.ContainsFunc(key, isOther)
}

// salvage adds a key whose value does not parse: as true, or as the list of whatever it has in quotes.
func (r *reader) salvage(start, end int) {
	key, text, found := cutKey(string(r.data[start:end]))
	if !found {
		return
	}
	v := r.newValue(key, r.lines.At(start))
	r.table.add(v)
	if strings.HasPrefix(strings.ToLower(strings.TrimSpace(text)), "true") {
		v.Kind, v.Text = Bool, "true"
		return
	}
	v.Kind = Array
	for line := range strings.Lines(text) {
		for quoted, rest, ok := cutQuoted(line); ok && !r.full(); quoted, rest, ok = cutQuoted(rest) {
			item := r.newValue(key, v.Line)
			item.Kind, item.Text = String, quoted
			v.add(item)
		}
	}
}

// cutQuoted returns the first text in quotes, straight or curly, that a line has before any comment.
func cutQuoted(line string) (quoted, rest string, found bool) {
	const double, single = `"“”`, "'‘’"
	i := strings.IndexAny(line, double+single+"#")
	if i < 0 || line[i] == '#' {
		return "", "", false
	}
	opening, size := utf8.DecodeRuneInString(line[i:])
	line = line[i+size:]
	closing := single
	if strings.ContainsRune(double, opening) {
		closing = double
	}
	if i = strings.IndexAny(line, closing); i < 0 {
		return strings.TrimRight(line, "], \t\r\n"), "", true
	}
	_, size = utf8.DecodeRuneInString(line[i:])
	return line[:i], line[i+size:], true
}
