package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rocheck/rocheck/reason"
)

// Arithmetic is $((...)), or a part of it. It is either the operation X Op Y or, if Op is 0, the number in Operand.
type Arithmetic struct {
	Op      byte // one of + - * / %, or OtherOperator
	X, Y    *Arithmetic
	Operand Word
}

// OtherOperator stands for any operator whose result rocheck does not work out, because zsh gives it a different precedence.
const OtherOperator = '?'

// Calculation is ((...)): expressions that are evaluated in turn.
type Calculation []Term

// A Term is one expression, and the variable that gets its result, if any.
type Term struct {
	Span  reason.Span // of the name
	Name  string
	Value *Arithmetic
}

func (l *lowerer) arithmeticExpansion(whole *syntax.ArithmExp) Part {
	expr := l.arithmetic(whole.X)
	switch {
	case expr == nil || whole.Bracket || whole.Unsigned:
		return l.unsupported(whole, "this arithmetic")
	case !l.checkJoins(whole, expr):
		return Refused{}
	}
	return expr
}

// calculation lowers ((...)), or one of the three parts of for ((...)), which may be missing.
func (l *lowerer) calculation(whole syntax.Node, expr syntax.ArithmExpr) Node {
	if l.substitution != nil || !l.reader.Refines() {
		return l.unsupported(whole, "(( )) here")
	}
	terms := l.terms(expr)
	for _, term := range terms {
		if term.Value == nil {
			return l.unsupported(whole, "this arithmetic")
		}
		if !l.checkJoins(whole, term.Value) {
			return Refused{}
		}
	}
	return terms
}

func (l *lowerer) terms(expr syntax.ArithmExpr) Calculation {
	switch expr := expr.(type) {
	case nil:
		return nil
	case *syntax.UnaryArithm:
		if expr.Op == syntax.Inc || expr.Op == syntax.Dec {
			return l.assignment(expr.X, other(l.arithmetic(expr.X), l.arithmetic(expr.X)))
		}
	case *syntax.BinaryArithm:
		switch expr.Op {
		case syntax.Comma:
			return append(l.terms(expr.X), l.terms(expr.Y)...)
		case syntax.Assgn:
			return l.assignment(expr.X, l.arithmetic(expr.Y))
		case syntax.AddAssgn, syntax.SubAssgn, syntax.MulAssgn, syntax.QuoAssgn, syntax.RemAssgn:
			return l.assignment(expr.X, other(l.arithmetic(expr.X), l.arithmetic(expr.Y)))
		}
	}
	return Calculation{{Value: l.arithmetic(expr)}}
}

func (l *lowerer) assignment(target syntax.ArithmExpr, value *Arithmetic) Calculation {
	if !IsName(l.source(target)) {
		value = nil
	}
	return Calculation{{Span: l.span(target), Name: l.source(target), Value: value}}
}

// countingLoop lowers for ((...)) to the while loop that it stands for.
func (l *lowerer) countingLoop(clause *syntax.ForClause, loop *syntax.CStyleLoop) Node {
	known := len(l.findings)
	first := l.calculation(clause, loop.Init)
	if len(l.findings) > known {
		return first
	}
	cond, next := l.calculation(clause, loop.Cond), l.calculation(clause, loop.Post)
	return Sequence{first, While{Span: l.span(clause), Cond: cond, Body: Sequence{l.sequence(clause.Do), next}}}
}

// arithmetic returns nil for an expression that is not modelled, such as one that assigns.
func (l *lowerer) arithmetic(expr syntax.ArithmExpr) *Arithmetic {
	switch expr := expr.(type) {
	case *syntax.ParenArithm:
		return l.arithmetic(expr.X)
	case *syntax.UnaryArithm:
		if expr.Op != syntax.Inc && expr.Op != syntax.Dec && l.reader.Refines() {
			operand := l.arithmetic(expr.X)
			return other(operand, &Arithmetic{Operand: Word{Span: l.span(expr), Parts: []Part{Text{Value: "0"}}}})
		}
	case *syntax.BinaryArithm:
		return l.operation(expr)
	case *syntax.Word:
		return l.operand(expr)
	}
	return nil
}

func (l *lowerer) operation(expr *syntax.BinaryArithm) *Arithmetic {
	op := expr.Op.String()
	switch op {
	case "+", "-", "*", "/", "%":
		joined := other(l.arithmetic(expr.X), l.arithmetic(expr.Y))
		if joined != nil {
			joined.Op = op[0]
		}
		return joined
	case "<", "<=", ">", ">=", "==", "!=", "&&", "||", "&", "|", "^", ">>", "?", ":":
	case "<<": // a shell that scans for the end of a substitution may take this for a here-document
		if l.substitution != nil {
			return nil
		}
	case "**": // in zsh, a negative exponent gives a fraction
		if _, plain := PlainNumber(l.source(expr.Y)); !plain {
			return nil
		}
	default:
		return nil
	}
	if !l.reader.Refines() {
		return nil
	}
	return other(l.arithmetic(expr.X), l.arithmetic(expr.Y))
}

func other(x, y *Arithmetic) *Arithmetic {
	if x == nil || y == nil {
		return nil
	}
	return &Arithmetic{Op: OtherOperator, X: x, Y: y}
}

func (l *lowerer) operand(word *syntax.Word) *Arithmetic {
	if len(word.Parts) != 1 {
		return nil
	}
	at := l.span(word)
	var operand Part = Text{Value: word.Lit(), Quoted: true}
	if IsName(word.Lit()) {
		operand = Variable{Span: at, Name: word.Lit(), Quoted: true}
	} else if word.Lit() == "" {
		operand = l.expansion(word.Parts[0], true)
	}
	return &Arithmetic{Operand: Word{Span: at, Parts: []Part{operand}}}
}

// checkJoins refuses an expression in which an expansion could combine with the text around it into an operator that
// assigns. It reports whether the expression is safe.
func (l *lowerer) checkJoins(whole syntax.Node, expr *Arithmetic) bool {
	name, joined := l.mayAssign(expr)
	if name && joined {
		l.refuse(reason.UnsupportedSyntax.At(l.span(whole), "an expansion could make ++, -- or <<= here, and change a variable").
			WithHint("put spaces around the operators"))
	}
	return !name || !joined
}

// mayAssign looks for the two things that together can turn $((n-$x)) into n--. One is a variable that is given by its
// bare name. The other is an expansion that touches an operator, with no space between them.
func (l *lowerer) mayAssign(expr *Arithmetic) (name, joined bool) {
	if expr.Op != 0 {
		xName, xJoined := l.mayAssign(expr.X)
		yName, yJoined := l.mayAssign(expr.Y)
		return xName || yName, xJoined || yJoined
	}
	at := expr.Operand.Span
	source, before, after := l.src[at.Start:at.End], l.src[at.Start-1:at.Start], l.src[at.End:at.End+1]
	return IsName(source), strings.ContainsAny(source, "$`") && (strings.ContainsAny(before, "+-") || strings.ContainsAny(after, "+-<>="))
}
