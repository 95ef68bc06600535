package syntax

import (
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

// comparisons may each have an i or a c in front, for letter case.
const comparisons = "eq ne gt ge lt le like notlike match notmatch contains notcontains in notin replace split"

// precedence returns how tightly a binary operator binds, or 0 if it is not followed.
func precedence(operator string) int {
	switch operator {
	case "-and", "-or", "-xor":
		return 1
	case "-band", "-bor":
		return 2
	case "-join", "-is", "-isnot":
		return 3
	case "+", "-":
		return 4
	case "*", "/", "%":
		return 5
	case "-f":
		return 6
	case "..":
		return 7
	}
	name := strings.TrimPrefix(operator, "-")
	if text.IsOneOf(name, comparisons) || strings.IndexAny(name, "ic") == 0 && text.IsOneOf(name[1:], comparisons) {
		return 3
	}
	return 0
}

func (p *parser) expression() Node { return p.operation(1, p.list) }

// operation reads operands that are joined by operators whose precedence is at least least.
func (p *parser) operation(least int, operand func() Node) Node {
	start := p.pos
	left := operand()
	for {
		p.skipBlanks()
		operator := p.nextOperator()
		binds := precedence(operator)
		if binds < least {
			return left
		}
		p.pos += len(operator)
		p.skipLines()
		right := p.operation(binds+1, operand)
		left = &Operation{p.since(start), operator, left, right}
	}
}

// nextOperator returns what may be an operator, in lower case, without taking it.
func (p *parser) nextOperator() string {
	rest := p.rest()
	switch {
	case p.sees(".."):
		return ".."
	case !p.seesAny("+-*/%"), p.sees("++"), p.sees("--"), strings.HasPrefix(rest[1:], "="):
		return ""
	case rest[0] == '-':
		return strings.ToLower(rest[:len(rest)-len(strings.TrimLeft(rest[1:], letters))])
	}
	return rest[:1]
}

func (p *parser) list() Node {
	start := p.pos
	items := []Node{p.unary()}
	for p.skipBlanks(); p.take(","); p.skipBlanks() {
		p.skipLines()
		items = append(items, p.unary())
	}
	if len(items) == 1 {
		return items[0]
	}
	return &List{p.since(start), items}
}

func (p *parser) unary() Node {
	defer p.descend()()
	start, operator := p.pos, p.nextOperator()
	if p.sees("!") {
		operator = "!"
	}
	if text.IsOneOf(operator, "! - -not -join -split") {
		p.pos += len(operator)
		p.skipBlanks()
		operand := p.unary()
		return &Operation{at: p.since(start), Operator: operator, Right: operand}
	}
	if !p.sees("[") {
		return p.postfix()
	}
	name := p.typeName()
	if p.take("::") {
		return p.selectors(start, p.member(start, name))
	}
	if p.skipBlanks(); !p.seesAny(`$'"(@[` + digits) {
		if p.sees("-") && precedence(p.nextOperator()) != 1 { // the - would start an operand of the cast
			p.unexpected()
		}
		return name
	}
	value := p.unary()
	return &Cast{p.since(start), name, value}
}

func (p *parser) typeName() *Type {
	start := p.pos
	p.expect("[")
	if !p.seesAny(letters) {
		p.unexpected()
	}
	name := strings.TrimPrefix(strings.ToLower(p.takeAll(nameCharacters+".")), "system.")
	p.expect("]")
	return &Type{p.since(start), name}
}

// postfix reads a value with the members and indexes that follow it.
func (p *parser) postfix() Node {
	switch start := p.pos; {
	case p.sees("("), p.sees("$("), p.sees("@("):
		return p.selectors(start, p.group())
	case p.sees("@{"):
		return p.table()
	case p.sees("$"):
		return p.selectors(start, p.variable())
	case p.seesAny(`'"`), p.sees("@'"), p.sees(`@"`):
		return p.selectors(start, p.quoted())
	}
	return p.number()
}

func (p *parser) selectors(start int, value Node) Node {
	for {
		switch {
		case !p.sees("..") && p.take("."):
			value = p.member(start, value)
		case p.take("["):
			p.skipBlanks()
			key := p.expression()
			p.expect("]")
			value = &Index{p.since(start), value, key}
		default:
			return value
		}
	}
}

func (p *parser) member(start int, of Node) Node {
	member := &Member{Of: of}
	switch {
	case p.take("'"):
		member.Name = p.singleQuoted()
	case p.seesAny(letters + "_"):
		member.Name = p.takeAll(nameCharacters)
	default:
		p.unexpected()
	}
	if member.Called = p.take("("); member.Called {
		for p.skipLines(); !p.done() && !p.sees(")"); p.skipLines() {
			if member.Arguments != nil {
				p.token(",")
			}
			member.Arguments = append(member.Arguments, p.operation(1, p.unary))
		}
		p.expect(")")
	}
	member.at = p.since(start)
	return member
}

func (p *parser) number() Node {
	start := p.pos
	if p.takeAll(digits) == "" {
		p.unexpected()
	}
	if !p.sees("..") && p.take(".") && p.takeAll(digits) == "" {
		p.unexpected()
	}
	// With anything else after it, the digits are the start of a command's name.
	if unit := strings.ToLower(p.takeAll(letters)); unit != "" && !text.IsOneOf(unit, "kb mb gb tb") ||
		!p.atWordEnd() && !p.seesAny("+-*/%]") && !p.sees("..") {
		p.refuse(start, "this word")
	}
	return &Number{p.since(start)}
}

func (p *parser) group() Node {
	start, array := p.pos, p.sees("@")
	var body []Node
	if p.take("(") {
		p.skipLines()
		body = []Node{p.chain()}
		p.skipLines()
	} else {
		p.pos += len("$(")
		body = p.statements()
	}
	p.expect(")")
	return &Group{p.since(start), body, array}
}

func (p *parser) table() Node {
	start, table := p.pos, new(Table)
	p.expect("@{")
	for p.skipSeparators(); !p.done() && !p.sees("}"); p.skipSeparators() {
		var key string
		switch {
		case p.take("'"):
			key = p.singleQuoted()
		case p.seesAny(letters + "_"):
			key = p.takeAll(nameCharacters)
		default:
			p.unexpected()
		}
		p.skipBlanks()
		p.expect("=")
		p.skipLines()
		table.Keys, table.Values = append(table.Keys, strings.ToLower(key)), append(table.Values, p.tableValue())
		p.expectStatementEnd()
	}
	p.expect("}")
	table.at = p.since(start)
	return table
}

func (p *parser) tableValue() Node {
	if p.sees("{") {
		return p.body()
	}
	return p.statement()
}
