package syntax

import (
	"strings"

	"github.com/rocheck/rocheck/internal/shell"
)

// maxRetried bounds the bytes that are parsed in vain, since each attempt may read to the end of the line.
const maxRetried = shell.MaxLength * shell.MaxLength / 2

// Salvage returns the statements that can still be parsed in a line that [Parse] refuses. That includes
// those in the blocks of a statement that cannot be parsed. The result is a guess, since the parts that are
// left out may change its meaning.
func Salvage(source string) *Script {
	script := new(Script)
	if len(source) > shell.MaxDescribed {
		return script
	}
	retried := 0
	for start := 0; start < len(source); {
		end, recognised := start, false
		if retried < maxRetried {
			end, recognised = script.add(source, start)
		}
		if !recognised {
			retried += end - start
			end = pieceEnd(source, start)
			script.add(source[:end], start) // such as the first stage of a pipeline
		}
		start = end + 1
	}
	return script
}

// add takes the statement at start if it is recognised, and returns how far it was read.
func (s *Script) add(source string, start int) (end int, recognised bool) {
	p := &parser{source: source, pos: start}
	if p.atStatementEnd() {
		return p.pos, true
	}
	statement := p.statement()
	if p.expectStatementEnd(); p.findings != nil {
		return p.pos, false
	}
	s.Body, s.Commands = append(s.Body, statement), append(s.Commands, p.commands...)
	return p.pos, true
}

// pieceEnd returns the offset of the next separator or brace outside strings and comments. Another command may start after it.
func pieceEnd(source string, start int) int {
	p := &parser{source: source, pos: start}
	for p.skipBlanks(); !p.done() && !p.seesAny(";\n|{}") && !p.sees("&&"); p.skipBlanks() {
		switch {
		case p.take("@'"):
			p.skipPast("\n'@")
		case p.take(`@"`):
			p.skipPast("\n\"@")
		case p.take("'"):
			p.skipPast("'")
		case p.take(`"`):
			for !p.done() && !p.take(`"`) {
				p.skipCharacter()
			}
		default:
			p.skipCharacter()
		}
	}
	return p.pos
}

func (p *parser) skipPast(closing string) {
	_, after, _ := strings.Cut(p.rest(), closing)
	p.pos = len(p.source) - len(after)
}

// skipCharacter passes over one byte, and any backtick that escapes it.
func (p *parser) skipCharacter() {
	if p.take("`"); !p.done() {
		p.pos++
	}
}
