package reach

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
)

type operator uint8

// The binary operators come first, from the loosest to the tightest.
const (
	opComma operator = iota
	opOr
	opAnd
	opNot
	opPrimary
)

// An expression is a tree of find's tests and actions.
type expression struct {
	operator    operator
	left, right *expression
	primary     *allowlist.Use
}

// parseFind returns the expression with the -print that find implies, or nil if it is malformed.
func parseFind(flags []allowlist.Use) *expression {
	implied := &expression{operator: opPrimary, primary: &allowlist.Use{Name: "-print", Role: allowlist.ListsPaths}}
	if len(flags) == 0 {
		return implied
	}
	p := findParser{rest: flags}
	tree := p.binary(opComma)
	if p.malformed || len(p.rest) > 0 {
		return nil
	}
	if slices.ContainsFunc(flags, isAction) {
		return tree
	}
	return &expression{operator: opAnd, left: tree, right: implied}
}

func isAction(use allowlist.Use) bool {
	return use.Role != allowlist.Narrows && use.Role != allowlist.FollowsLinks
}

type findParser struct {
	rest      []allowlist.Use
	malformed bool
}

func (p *findParser) at(names ...string) bool {
	return len(p.rest) > 0 && slices.Contains(names, p.rest[0].Name)
}

func (p *findParser) skip(names ...string) bool {
	found := p.at(names...)
	if found {
		p.rest = p.rest[1:]
	}
	return found
}

func (p *findParser) binary(op operator) *expression {
	if op == opNot {
		return p.unary()
	}
	tree := p.binary(op + 1)
	for !p.malformed && p.joins(op) {
		tree = &expression{operator: op, left: tree, right: p.binary(op + 1)}
	}
	return tree
}

// joins takes the operator if it comes next. Two tests side by side are joined by "and".
func (p *findParser) joins(op operator) bool {
	switch op {
	case opComma:
		return p.skip(",")
	case opOr:
		return p.skip("-o", "-or")
	default:
		return p.skip("-a", "-and") || len(p.rest) > 0 && !p.at(",", "-o", "-or", ")")
	}
}

func (p *findParser) unary() *expression {
	switch {
	case p.skip("!", "-not"):
		return &expression{operator: opNot, left: p.unary()}
	case p.skip("("):
		tree := p.binary(opComma)
		p.malformed = p.malformed || !p.skip(")")
		return tree
	case len(p.rest) == 0 || p.at(",", "-o", "-or", "-a", "-and", ")"):
		p.malformed = true
		return nil
	}
	primary := &p.rest[0]
	p.rest = p.rest[1:]
	return &expression{operator: opPrimary, primary: primary}
}
