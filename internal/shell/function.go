package shell

import (
	"mvdan.cc/sh/v3/syntax"

	"github.com/rocheck/rocheck/reason"
)

// Function is the definition of a function.
type Function struct {
	Span reason.Span
	Name string
	Body Node
}

// Local is the builtin local. For an operand without "=", the Assign's value has no parts.
type Local struct {
	Span    reason.Span
	Assigns []Assign
}

func (l *lowerer) function(decl *syntax.FuncDecl) Node {
	if decl.Name == nil || !IsName(decl.Name.Value) || l.substitution != nil || !l.reader.Refines() {
		return l.unsupported(decl, "a function in this place, or with this name")
	}
	if decl.RsrvWord { // NAME() is an error if NAME is an alias, but this form lets the call run the alias
		return l.refuse(reason.UnsupportedSyntax.At(l.span(decl), "an alias called %s would run in place of a function that is defined this way", decl.Name.Value).
			WithHint("write " + decl.Name.Value + "() { ...; }"))
	}
	defer l.restoreOpened(l.opened)
	l.opened = "" // the function may be called where other descriptors are open
	switch body := decl.Body; body.Cmd.(type) {
	case *syntax.Block, *syntax.Subshell:
		if len(body.Redirs) == 0 && !body.Negated && !body.Background {
			return &Function{Span: l.span(decl), Name: decl.Name.Value, Body: l.command(body.Cmd)}
		}
	}
	return l.unsupported(decl, "a function whose body is more than { ... } or ( ... )")
}

func (l *lowerer) local(clause *syntax.DeclClause) Node {
	local := Local{Span: l.span(clause)}
	for _, assign := range clause.Args {
		if assign.Naked && assign.Name != nil && assign.Index == nil {
			local.Assigns = append(local.Assigns, Assign{Span: l.span(assign), Name: assign.Name.Value})
		} else {
			local.Assigns = append(local.Assigns, l.assigns([]*syntax.Assign{assign})...)
		}
	}
	return local
}
