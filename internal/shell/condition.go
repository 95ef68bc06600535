package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Operands says what an operator of test or [[ ]] does with its operands.
type Operands uint8

// The kinds of operand. The zero value is an operator that is not modelled,
// such as -v or -t, whose operand a shell evaluates as code.
const (
	UnknownOperands Operands = iota
	TextOperands
	PathOperands
	NumberOperands
)

// UnaryOperands classifies an operator that takes one operand.
func UnaryOperands(operator string) Operands {
	switch operator {
	case "-n", "-z":
		return TextOperands
	case "-b", "-c", "-d", "-e", "-f", "-g", "-h", "-k", "-p", "-r", "-s", "-u", "-w", "-x", "-G", "-L", "-N", "-O", "-S":
		return PathOperands
	}
	return UnknownOperands
}

// BinaryOperands classifies an operator that stands between two operands.
func BinaryOperands(operator string) Operands {
	switch operator {
	case "=", "==", "!=", "<", ">":
		return TextOperands
	case "-nt", "-ot", "-ef":
		return PathOperands
	case "-eq", "-ne", "-lt", "-le", "-gt", "-ge":
		return NumberOperands
	}
	return UnknownOperands
}

func (l *lowerer) testExpression(expr syntax.TestExpr, test *Test) {
	switch expr := expr.(type) {
	case *syntax.ParenTest:
		l.testExpression(expr.X, test)
	case *syntax.UnaryTest:
		test.Operators = append(test.Operators, expr.Op.String())
		if expr.Op == syntax.TsNot {
			l.testExpression(expr.X, test)
			return
		}
		earlier := len(test.Texts)
		if l.testOperands(expr, UnaryOperands(expr.Op.String()), test, expr.X); len(test.Texts) > earlier {
			markTested(test.Texts[earlier], false)
		}
	case *syntax.BinaryTest:
		if expr.Op == syntax.AndTest || expr.Op == syntax.OrTest {
			test.Operators = append(test.Operators, expr.Op.String())
			l.testExpression(expr.X, test)
			l.testExpression(expr.Y, test)
			return
		}
		if expr.Op == syntax.TsReMatch {
			l.testMatch(expr, test)
			return
		}
		l.testOperands(expr, BinaryOperands(expr.Op.String()), test, expr.X, expr.Y)
	default:
		l.testOperands(expr, TextOperands, test, expr)
	}
}

// markTested marks a word that consists of one variable, to say that the command only tests whether it is empty.
func markTested(word Word, splits bool) {
	if len(word.Parts) != 1 {
		return
	}
	if variable, ok := word.Parts[0].(Variable); ok && (variable.Quoted || !splits) && (variable.Op == Plain || variable.Op == Default) {
		variable.Tested = true
		word.Parts[0] = variable
	}
}

// markTestedIn calls markTested on the operand, if the whole command is a test such as [ -n WORD ] or test -z WORD.
func markTestedIn(words []Word) {
	isTest := len(words) == 3 && words[0].Literal() == "test" || len(words) == 4 && words[0].Literal() == "[" && words[3].Literal() == "]"
	if isTest && UnaryOperands(words[1].Literal()) == TextOperands {
		markTested(words[2], true)
	}
}

func (l *lowerer) testOperands(whole syntax.Node, kind Operands, test *Test, operands ...syntax.TestExpr) {
	lists := [...]*[]Word{TextOperands: &test.Texts, PathOperands: &test.Paths, NumberOperands: &test.Numbers}
	for _, operand := range operands {
		word, ok := operand.(*syntax.Word)
		if !ok || kind == UnknownOperands || word.Lit() == "]]" { // zsh ends the test at this word
			l.unsupported(whole, "this test")
			return
		}
		*lists[kind] = append(*lists[kind], l.scalar(word))
	}
}

// testMatch lowers =~. To the right of it, bash has special rules for brackets and blanks.
func (l *lowerer) testMatch(expr *syntax.BinaryTest, test *Test) {
	test.Matches = true
	l.testOperands(expr, TextOperands, test, expr.X)
	if !isInertRegexp(l.source(expr.Y)) {
		l.testOperands(expr, TextOperands, test, expr.Y)
	}
}

// isInertRegexp reports whether an unquoted expression is one word in which no shell expands anything.
func isInertRegexp(source string) bool {
	open := 0
	for i := range len(source) {
		switch c, next := source[i], (source + " ")[i+1]; {
		case c == '(':
			open++
		case c == ')' && open > 0:
			open--
		case c == '|' && open > 0, c == '$' && strings.IndexByte(" )|", next) >= 0, c == '\\' && (next == '.' || next == '/' || isLetter(next)):
		case !isNameByte(c) && strings.IndexByte("^.*+?[]{},:/-", c) < 0:
			return false
		}
	}
	return open == 0 && source != "]]"
}
