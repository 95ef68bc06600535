package shell

import (
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

func (l *lowerer) expansion(part syntax.WordPart, quoted bool) Part {
	switch part := part.(type) {
	case *syntax.ParamExp:
		return l.variable(part, quoted)
	case *syntax.CmdSubst:
		if part.TempFile || part.ReplyVar {
			break
		}
		if part.Backquotes && (strings.Contains(l.source(part), `\`) || strings.Count(l.source(part), "`") != 2) {
			return l.ambiguous(l.span(part), "backslashes and backquotes inside backquotes", "write $(...)")
		}
		return l.commandSubstitution(part, quoted)
	case *syntax.ArithmExp:
		return l.arithmeticExpansion(part)
	}
	return l.unsupported(part, "this kind of expansion")
}

func (l *lowerer) commandSubstitution(part *syntax.CmdSubst, quoted bool) Part {
	known := len(l.findings)
	substitution := Substitution{Span: l.span(part), Body: l.nested(part, part.Stmts), Quoted: quoted}
	if document := l.documentIn(part); document != nil && len(l.findings) == known {
		substitution.Document = strings.TrimRight(document.Hdoc.Lit(), "\n")
	}
	return substitution
}

// nested lowers the commands of a substitution.
func (l *lowerer) nested(whole syntax.Node, stmts []*syntax.Stmt) Node {
	outer := l.substitution
	if l.substitution = whole; outer != nil {
		l.enclosures++
		defer func() { l.enclosures-- }()
	}
	defer func() { l.substitution = outer }()
	if l.hasComment(whole) {
		return l.ambiguous(l.span(whole), "a comment inside a substitution", "move the comment out")
	}
	// bash first reads such a text as arithmetic, and in doing so strips the quotes from $'...'.
	if strings.HasPrefix(l.source(whole), "<((") {
		return l.ambiguous(l.span(whole), "<((, which bash may not read as commands", "put a space between the parentheses")
	}
	if _, captured := whole.(*syntax.CmdSubst); captured && len(stmts) == 1 && isBareInput(stmts[0]) {
		// $(<file) is read by the shell itself.
		return Redirected{Body: Sequence{}, Redirects: l.redirects(stmts[0].Redirs)}
	}
	return l.sequence(stmts)
}

func isBareInput(stmt *syntax.Stmt) bool {
	return stmt.Cmd == nil && !stmt.Negated && !stmt.Background && len(stmt.Redirs) == 1 && stmt.Redirs[0].Op == syntax.RdrIn
}

func (l *lowerer) hasComment(node syntax.Node) (found bool) {
	if !strings.Contains(l.source(node), "#") {
		return false
	}
	syntax.Walk(node, func(inner syntax.Node) bool {
		_, isComment := inner.(*syntax.Comment)
		found = found || isComment
		return !found
	})
	return found
}

func (l *lowerer) variable(exp *syntax.ParamExp, quoted bool) Part {
	if exp.Param == nil {
		return l.unsupported(exp, "this kind of expansion")
	}
	name, at := exp.Param.Value, l.span(exp)
	variable := Variable{Span: at, Name: name, Quoted: quoted}
	// The accepted forms are recognised by their source text, so that no field of the parser's node can be overlooked.
	switch source := l.source(exp); {
	case !IsName(name) && name != "?" && name != "$" && (len(name) > 1 || !isDigit(name[0])):
	case source == "$"+name:
		if continuesInZsh(name, l.src[at.End:]) {
			return l.ambiguous(at, "what follows "+source+": zsh reads a subscript or a modifier", "write ${"+name+"}")
		}
		return variable
	case source == "${"+name+"}":
		return variable
	case isPipeStatus(source):
		return variable // it yields an exit status, or in zsh nothing
	case source == "${#"+name+"}":
		variable.Op = Length
		return variable
	default:
		if rest, ok := strings.CutPrefix(source, "${"+name); ok && variable.readOperator(strings.TrimSuffix(rest, "}")) &&
			(variable.Op != Alternative || l.reader.Refines()) {
			return variable
		}
	}
	if list, ok := l.list(exp, quoted); ok && l.reader.Refines() {
		return list
	}
	refused := l.unsupported(exp, l.source(exp))
	if rest, ok := strings.CutPrefix(l.source(exp), "${"+name); ok && IsName(name) && strings.IndexAny(strings.TrimPrefix(rest, ":"), "-=?") == 0 {
		refused.Shows = &variable
	}
	return refused
}

func isPipeStatus(source string) bool {
	_, ok := PlainNumber(strings.TrimSuffix(strings.TrimPrefix(source, "${PIPESTATUS["), "]}"))
	return ok
}

// continuesInZsh reports whether zsh would take the start of rest as part of an unbraced variable, where bash would not.
func continuesInZsh(name, rest string) bool {
	rest += "  "
	c := rest[0]
	if c == ':' {
		return isLetter(rest[1]) || rest[1] == '&'
	}
	return c == '[' || c >= utf8.RuneSelf || !IsName(name) && (isNameByte(c) || strings.IndexByte("({'", c) >= 0)
}

func (v *Variable) readOperator(text string) bool {
	if bounds, ok := strings.CutPrefix(text, ":"); ok && bounds != "" && isDigit(bounds[0]) {
		v.Op = Rewrite
		offset, length, bounded := strings.Cut(bounds, ":")
		_, validOffset := PlainNumber(offset)
		_, validLength := PlainNumber(length)
		return validOffset && (validLength || !bounded)
	}
	operators := [...]struct {
		spelling string
		op       Operator
	}{{":-", Default}, {":+", Alternative}, {"+", Alternative}, {"##", TrimLongestPrefix}, {"#", TrimPrefix}, {"%%", TrimLongestSuffix}, {"%", TrimSuffix}, {"/", Rewrite}}
	for _, operator := range operators {
		operand, ok := strings.CutPrefix(text, operator.spelling)
		if !ok {
			continue
		}
		v.Op, v.Operand = operator.op, operand
		switch v.Op {
		case TrimPrefix, TrimLongestPrefix:
			operand = strings.TrimPrefix(operand, "*")
		case TrimSuffix, TrimLongestSuffix:
			operand = strings.TrimSuffix(operand, "*")
		}
		inert := func(r rune) bool {
			return r < utf8.RuneSelf && (isNameByte(byte(r)) || strings.ContainsRune("./-:,", r) || r == ' ' && v.Quoted)
		}
		return strings.TrimFunc(operand, inert) == "" && (operand != "" || v.Op == Default)
	}
	return false
}
