package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A template gathers the parts of a string.
type template struct {
	start int
	bare  bool
	parts []Node
	text  strings.Builder // since the last part
}

func (t *template) add(part Node) {
	t.parts = append(t.parts, &Text{Value: t.text.String()}, part)
	t.text.Reset()
}

func (t *template) node(end int) Node {
	span := at{Start: t.start, End: end}
	if t.parts == nil {
		return &Text{span, t.text.String(), t.bare}
	}
	return &Template{span, append(t.parts, &Text{Value: t.text.String()}), t.bare}
}

// quoted reads a string of any kind.
func (p *parser) quoted() Node {
	word := template{start: p.pos}
	switch {
	case p.take("'"):
		word.text.WriteString(p.singleQuoted())
	case p.take(`"`):
		p.doubleQuoted(&word)
	default:
		p.hereString(&word)
	}
	return word.node(p.pos)
}

// singleQuoted reads from after the opening quote.
func (p *parser) singleQuoted() string {
	start := p.pos
	for !p.done() {
		if p.take("''") {
			continue
		}
		if p.pos++; p.source[p.pos-1] == '\'' {
			return strings.ReplaceAll(p.source[start:p.pos-1], "''", "'")
		}
	}
	p.unexpected()
	return ""
}

// doubleQuoted reads from after the opening quote.
func (p *parser) doubleQuoted(word *template) {
	for {
		switch {
		case p.take(`""`):
			word.text.WriteByte('"')
		case p.done(), p.sees(`"`):
			p.expect(`"`)
			return
		default:
			p.expandable(word)
		}
	}
}

func (p *parser) hereString(word *template) {
	quote := p.rest()[1:2]
	p.pos += len(`@"`)
	p.takeAll(" \t\r")
	body, _, closed := strings.Cut(p.rest(), "\n"+quote+"@")
	if !closed || !strings.HasPrefix(body, "\n") {
		p.refuse(word.start, "this here-string")
		return
	}
	after, end := p.pos+len(body)+len("\n'@"), p.pos+len(strings.TrimSuffix(body, "\r"))
	if p.pos++; quote == "'" {
		word.text.WriteString(p.source[p.pos:end])
		p.pos = end
	}
	for p.pos < end {
		p.expandable(word)
	}
	if p.pos > end {
		p.refuse(word.start, "this here-string")
		return
	}
	p.pos = after
}

// expandable reads one character, variable or subexpression between double quotes.
func (p *parser) expandable(word *template) {
	next, _ := utf8.DecodeRuneInString(p.rest()[1:])
	switch start := p.pos; {
	case p.sees("$("):
		word.add(p.embedded())
	case p.sees("$") && (strings.ContainsRune("{?$^:", next) || isNameRune(next)):
		word.add(p.variable())
	case p.take("`"):
		if i := strings.IndexRune("abfnrtv", next); i >= 0 {
			word.text.WriteByte("\a\b\f\n\r\t\v"[i])
			p.pos++
		} else if p.done() || p.seesAny("0eu") { // 5.1 does not know the escapes `e and `u
			p.refuse(start, "this escape")
		} else {
			word.text.WriteByte(p.source[p.pos])
			p.pos++
		}
	default:
		word.text.WriteByte(p.source[p.pos])
		p.pos++
	}
}

// embedded reads $(...) in a string. PowerShell first finds its end by counting
// brackets, quoted or not, and takes the escapes off the double quotes inside.
func (p *parser) embedded() Node {
	start := p.pos
	group := p.group()
	source, open := p.source[start:p.pos], 0
	for i, c := range source {
		switch c {
		case '(':
			open++
		case ')':
			if open--; open == 0 && i < len(source)-1 {
				p.refuse(start, "a quoted bracket inside a string's $(...)")
			}
		}
	}
	if open != 0 || strings.Contains(source, `""`) || strings.Contains(source, "`\"") {
		p.refuse(start, "a quoted bracket or an escaped quote inside a string's $(...)")
	}
	return group
}

func isNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// variable reads $name, ${name} or $env:NAME. It refuses any other drive, on which a variable may stand for a file.
func (p *parser) variable() *Variable {
	start := p.pos
	if p.expect("$"); p.take("?") {
		return &Variable{at: p.since(start), Name: "?"}
	}
	braced := p.take("{")
	variable := &Variable{Environment: hasPrefixFold(p.rest(), "env:")}
	if variable.Environment {
		p.pos += len("env:")
	}
	variable.Name = p.takeAll(nameCharacters)
	next, _ := utf8.DecodeRuneInString(p.rest())
	if variable.Name == "" || braced && !p.take("}") || !braced && (p.seesAny(":?") || isNameRune(next)) {
		p.refuse(start, "this kind of variable")
	}
	variable.at = p.since(start)
	return variable
}
