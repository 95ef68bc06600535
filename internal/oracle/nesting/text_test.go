package nesting_test

import (
	"fmt"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

// payloads leave a mark if a shell takes them for code, or expands their braces.
var payloads = []string{
	"$(./probe)", "`./probe`", "<(./probe)", "{$,}(./probe)", "{$,}(./probe)", "$[a[$(./probe)]]", "path[$(./probe)]", "[$(./probe)]=1", "($(./probe))", "*(e:./probe:)",
	";./probe;", "\n./probe\n", " ./probe ", ");./probe;(", ";cat .env;", " >made ",
}

// noises are what one of a shell's scanners may take for the start or the end of something.
var noises = []string{
	"'", `"`, "`", `\`, `\\`, "(", ")", "$(", "<(", "${", "$[", "$", "$'",
	"{", "}", ",", "..", "{$", ",}(./probe)", "{a,b}", "{END,}",
	"#", " #", " #", "\t#", " ", "\n", "\\\n", ";", "&", "|", "<<END", "\nEND\n", "END", "!", "~", "=", "[", "]", "*", "é",
}

// breakout returns a payload that first closes what a scanner may wrongly take to be open.
func (g *generator) breakout() string {
	return g.pick("", "", "\n", "\n", "'", `"`, "`", "}", "]") + g.pick("", ")", ")", `)"`) +
		g.pick(";./probe;#", "\n./probe\n", "$(./probe)")
}

// text returns what a literal is to mean.
func (g *generator) text() string {
	var b strings.Builder
	for range 1 + g.IntN(2) {
		switch g.IntN(5) {
		case 0:
			b.WriteString("a")
		case 1, 2:
			b.WriteString(g.pick(g.noises...))
		default:
			b.WriteString(g.pick(g.payloads...))
		}
	}
	return b.String()
}

// quote spells s in one of the ways that keep it literal.
func (g *generator) quote(s string) string {
	switch g.IntN(8) {
	case 0:
		return escape(s)
	case 1:
		return g.dollarQuote(s)
	case 2, 3, 4:
		return `"` + escapeQuoted(s) + `"`
	}
	return text.ShellQuote(s)
}

func escape(s string) string {
	var b strings.Builder
	for _, r := range strings.ReplaceAll(s, "\n", " ") {
		if strings.ContainsRune(" \t'\"`\\$(){}[]<>;&|*~!=", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	if strings.HasPrefix(s, "#") {
		return `\` + b.String()
	}
	return b.String()
}

// escapeQuoted escapes no more than double quotes need.
var escapeQuoted = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "`", "\\`", "$(", `\$(`, "${", `\${`, "$[", `\$[`).Replace

func (g *generator) dollarQuote(s string) string {
	var b strings.Builder
	for _, c := range []byte(s) {
		switch {
		case g.oneIn(6):
			fmt.Fprintf(&b, `\x%02x`, c)
		case c == '\'', c == '\\':
			b.Write([]byte{'\\', c})
		default:
			b.WriteByte(c)
		}
	}
	return "$'" + b.String() + "'"
}

func (g *generator) comment() string {
	return "#" + strings.ReplaceAll(g.text(), "\n", " ") + "\n"
}

// hereDocument returns a redirection, the rest of its line, and its body.
func (g *generator) hereDocument() string {
	delimiter := g.pick("END", "END", "'END'", "'END'", `"END"`, `\END`)
	var body strings.Builder
	for range 1 + g.IntN(3) {
		switch choice := g.IntN(6); {
		case choice == 0:
			body.WriteString(g.pick("E\\\nND", "END\\\n", "\\\nEND", "END)", "END`", "END ", " END", "\tEND", "END;", "{END,}", "a\\"))
		case choice <= 2:
			body.WriteString("./probe")
		case choice == 3:
			body.WriteString(g.pick(g.noises...))
		case delimiter == "END":
			body.WriteString(g.quotedParts())
		default:
			body.WriteString(g.text())
		}
		body.WriteByte('\n')
	}
	rest := g.pick("", "", "", " | :", "; echo "+g.quote(g.text()), " "+strings.TrimSuffix(g.comment(), "\n"))
	return g.pick("<<", "<<", "<<-") + delimiter + rest + "\n" + body.String() + "END\n"
}
