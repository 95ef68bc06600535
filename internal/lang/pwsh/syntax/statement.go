package syntax

import (
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

// otherKeywords start the statements that are not followed.
const otherKeywords = "begin catch class clean configuration data define do dynamicparam else elseif end enum filter finally from " +
	"function in inlinescript parallel param process sequence switch throw trap until using var workflow"

// statements reads up to the end or a closing bracket.
func (p *parser) statements() (body []Node) {
	for p.skipSeparators(); !p.done() && !p.seesAny(")}"); p.skipSeparators() {
		body = append(body, p.statement())
		p.expectStatementEnd()
	}
	return body
}

func (p *parser) skipSeparators() {
	for p.skipLines(); p.take(";"); {
		p.skipLines()
	}
}

func (p *parser) atStatementEnd() bool {
	p.skipBlanks()
	return p.done() || p.seesAny(";\n)}")
}

func (p *parser) expectStatementEnd() {
	if !p.atStatementEnd() {
		p.unexpected()
	}
}

func (p *parser) statement() Node {
	defer p.descend()()
	start := p.pos
	switch keyword := p.keyword(); keyword {
	case "if":
		return p.ifStatement(start)
	case "foreach":
		return p.forEach(start)
	case "for":
		return p.forLoop(start)
	case "while":
		condition, body := p.condition(), p.body()
		return &Loop{at: p.since(start), Condition: condition, Body: body}
	case "try":
		return p.try(start)
	case "break", "continue":
		return &Jump{at: p.since(start)}
	case "return", "exit":
		value := p.optionalPipeline()
		return &Jump{p.since(start), value}
	default:
		if text.IsOneOf(keyword, otherKeywords) {
			p.refuse(start, keyword)
			return nil
		}
	}
	if p.findings == nil {
		p.pos = start
	}
	return p.chain()
}

// keyword takes letters, and returns them in lower case if they are a whole word.
func (p *parser) keyword() string {
	if word := p.takeAll(letters); p.atWordEnd() || p.seesAny("({") {
		return strings.ToLower(word)
	}
	return ""
}

// takeKeyword takes a keyword that continues the statement, such as else, on this line or a later one.
func (p *parser) takeKeyword(keyword string) bool {
	start := p.pos
	p.skipLines()
	found := p.keyword() == keyword
	if !found && p.findings == nil {
		p.pos = start
	}
	return found
}

func (p *parser) ifStatement(start int) Node {
	node := new(If)
	for more := true; more; more = p.takeKeyword("elseif") {
		node.Conditions, node.Bodies = append(node.Conditions, p.condition()), append(node.Bodies, p.body())
	}
	if p.takeKeyword("else") {
		node.Bodies = append(node.Bodies, p.body())
	}
	node.at = p.since(start)
	return node
}

func (p *parser) forEach(start int) Node {
	node := new(ForEach)
	p.token("(")
	if node.Variable = p.variable(); !p.takeKeyword("in") {
		p.unexpected()
	}
	p.skipLines()
	node.Items = p.pipeline()
	p.token(")")
	node.Body = p.body()
	node.at = p.since(start)
	return node
}

func (p *parser) forLoop(start int) Node {
	node := new(Loop)
	p.token("(")
	node.Start = p.optionalPipeline()
	p.token(";")
	node.Condition = p.optionalPipeline()
	p.token(";")
	node.Step = p.optionalPipeline()
	p.token(")")
	node.Body = p.body()
	node.at = p.since(start)
	return node
}

func (p *parser) try(start int) Node {
	bodies := []*Block{p.body()}
	for _, keyword := range [...]string{"catch", "finally"} {
		if p.takeKeyword(keyword) {
			bodies = append(bodies, p.body())
		}
	}
	if len(bodies) == 1 {
		p.unexpected()
	}
	return &Try{p.since(start), bodies}
}

// token expects punctuation that may have line breaks around it.
func (p *parser) token(s string) {
	p.skipLines()
	p.expect(s)
	p.skipLines()
}

func (p *parser) condition() Node {
	p.token("(")
	condition := p.pipeline()
	p.token(")")
	return condition
}

func (p *parser) body() *Block {
	p.skipLines()
	start := p.pos
	p.expect("{")
	body := p.statements()
	p.expect("}")
	return &Block{p.since(start), body}
}

func (p *parser) optionalPipeline() Node {
	if p.atStatementEnd() {
		return nil
	}
	return p.pipeline()
}

func (p *parser) chain() Node {
	start := p.pos
	first := p.pipeline()
	if _, assigns := first.(*Assignment); assigns {
		return first
	}
	links, and, or := []Node{first}, false, false
	for p.skipBlanks(); p.sees("&&") || p.sees("||"); p.skipBlanks() {
		and, or = p.sees("&&") || and, p.sees("||") || or
		p.pos += len("&&")
		p.skipLines()
		links = append(links, p.pipeline())
		if link, assigns := links[len(links)-1].(*Assignment); assigns {
			p.refuse(link.Start, "an assignment after && or ||")
		}
	}
	if len(links) == 1 {
		return first
	}
	return &Chain{p.since(start), links, and && or}
}

// pipeline reads a pipeline or an assignment.
func (p *parser) pipeline() Node {
	defer p.descend()()
	start := p.pos
	var stages []Stage
	if p.seesAny(`$'"(@[!-` + digits) {
		value := p.expression()
		if assignment := p.assignment(start, value); assignment != nil {
			return assignment
		}
		stages = append(stages, Stage{Node: value})
		for p.skipBlanks(); p.seesRedirect(); p.skipBlanks() {
			stages[0].Redirects = append(stages[0].Redirects, p.redirect())
		}
	} else {
		stages = append(stages, p.command(false))
	}
	for !p.sees("||") && p.take("|") {
		p.skipLines()
		stages = append(stages, p.command(true))
	}
	return &Pipeline{p.since(start), stages}
}

// assignment reads the rest of an assignment. It returns nil if no assignment operator follows the target.
func (p *parser) assignment(start int, target Node) *Assignment {
	if p.take("++") || p.take("--") {
		return &Assignment{at: p.since(start), Target: target, Operator: "+="}
	}
	for _, operator := range [...]string{"=", "+=", "-="} {
		if p.take(operator) {
			p.skipLines()
			value := p.statement()
			return &Assignment{p.since(start), target, operator, value}
		}
	}
	return nil
}
