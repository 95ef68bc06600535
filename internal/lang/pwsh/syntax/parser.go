package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// maxDepth bounds the nesting of brackets and operators.
const maxDepth = 100

// A parser stops at its first finding. It then moves to the end of the source, and the nodes that it returns are discarded.
type parser struct {
	source   string
	pos      int
	depth    int
	commands []*Command
	findings []reason.Finding
}

// Parse returns the script, or else why it is not recognised.
func Parse(source string) (*Script, []reason.Finding) {
	if len(source) > shell.MaxLength {
		return nil, []reason.Finding{reason.TooLong.At(reason.Span{}, "the command is longer than %d bytes", shell.MaxLength)}
	}
	p := &parser{source: source}
	p.checkCharacters()
	body := p.statements()
	if !p.done() {
		p.unexpected()
	}
	if p.findings != nil {
		return nil, p.findings
	}
	return &Script{Body: body, Commands: p.commands}, nil
}

// checkCharacters refuses the characters that end a string or a line where a person would not expect it.
func (p *parser) checkCharacters() {
	for i, r := range p.source {
		span := reason.Span{Start: i, End: min(i+utf8.RuneLen(r), len(p.source))}
		switch {
		case '‘' <= r && r <= '„':
			p.stop(reason.AmbiguousSyntax.At(span, "PowerShell takes %c for a quote", r).WithHint("use plain quotes"))
		case r == '\t', r == '\n', strings.HasPrefix(p.source[i:], "\r\n"):
		case r < ' ', r == utf8.RuneError:
			p.stop(reason.AmbiguousSyntax.At(span, "the command holds the character %U", r))
		}
	}
}

func (p *parser) stop(finding reason.Finding) {
	if p.pos = len(p.source); p.findings == nil {
		p.findings = []reason.Finding{finding}
	}
}

// refuse stops at a construct that began at start.
func (p *parser) refuse(start int, what string) {
	p.stop(reason.UnsupportedSyntax.At(p.since(start).Span(), "rocheck does not follow %s in PowerShell", what))
}

func (p *parser) unexpected() {
	if p.done() {
		p.stop(reason.ParseError.At(p.since(p.pos).Span(), "the command ends too early"))
		return
	}
	start := p.pos
	_, size := utf8.DecodeRuneInString(p.rest())
	p.pos += size
	p.refuse(start, "this use of "+strings.TrimSpace(strings.ReplaceAll(p.source[start:p.pos], "\n", "a line break")))
}

// descend counts one level of nesting, until the function that it returns is called.
func (p *parser) descend() (ascend func()) {
	if p.depth++; p.depth > maxDepth {
		p.stop(reason.TooComplex.At(p.since(p.pos).Span(), "the command is nested more than %d deep", maxDepth))
	}
	return func() { p.depth-- }
}

func (p *parser) since(start int) at { return at{Start: start, End: p.pos} }
func (p *parser) done() bool         { return p.pos == len(p.source) }
func (p *parser) rest() string       { return p.source[p.pos:] }
func (p *parser) sees(s string) bool { return strings.HasPrefix(p.rest(), s) }

// seesAny reports whether the next byte is one of a set.
func (p *parser) seesAny(set string) bool {
	return !p.done() && strings.IndexByte(set, p.source[p.pos]) >= 0
}

func (p *parser) take(s string) bool {
	seen := p.sees(s)
	if seen {
		p.pos += len(s)
	}
	return seen
}

// takeAll takes the longest run of bytes from a set.
func (p *parser) takeAll(set string) string {
	start := p.pos
	for p.seesAny(set) {
		p.pos++
	}
	return p.source[start:p.pos]
}

func (p *parser) expect(s string) {
	if !p.take(s) {
		p.unexpected()
	}
}

const (
	letters        = text.Letters
	digits         = text.Digits
	nameCharacters = letters + digits + "_"
)

// skipBlanks passes over blanks, continued lines and a comment, up to the end of the line.
func (p *parser) skipBlanks() {
	for more := true; more; {
		more = p.takeAll(" \t\r") != "" || p.take("`\n") || p.take("`\r\n") || p.takeBlockComment()
	}
	if start := p.pos; p.sees("#") && p.followsBlank() {
		comment, _, _ := strings.Cut(p.rest(), "\n")
		if p.pos += len(comment); strings.HasPrefix(strings.ToLower(comment), "#requires") {
			p.refuse(start, "#requires")
		}
	}
}

func (p *parser) followsBlank() bool {
	return p.pos == 0 || strings.IndexByte(" \t\n;", p.source[p.pos-1]) >= 0
}

// takeBlockComment takes a <# ... #> that stands apart from the words around it.
func (p *parser) takeBlockComment() bool {
	inside, opens := strings.CutPrefix(p.rest(), "<#")
	if !opens || !p.followsBlank() {
		return false
	}
	_, after, closed := strings.Cut(inside, "#>")
	if !closed || after != "" && strings.IndexByte(" \t\r\n", after[0]) < 0 {
		return false
	}
	p.pos = len(p.source) - len(after)
	return true
}

// skipLines is skipBlanks where a statement goes on after a line break.
func (p *parser) skipLines() {
	for p.skipBlanks(); p.take("\n"); {
		p.skipBlanks()
	}
}
