package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rocheck/rocheck/reason"
)

func (l *lowerer) sequence(stmts []*syntax.Stmt) Node {
	if len(stmts) > 0 && l.depth == maxDepth {
		finding := reason.TooComplex.At(l.span(stmts[0]), "commands are nested more than %d deep", maxDepth)
		refused := l.refuse(finding)
		refused.TooDeep = &finding
		return refused
	}
	l.depth++
	defer func() { l.depth-- }()
	defer l.restoreOpened(l.opened)
	if len(stmts) == 1 {
		return l.statement(stmts[0])
	}
	nodes := make(Sequence, len(stmts))
	for i, stmt := range stmts {
		nodes[i] = l.statement(stmt)
	}
	return nodes
}

func (l *lowerer) statement(stmt *syntax.Stmt) Node {
	call, isCall := stmt.Cmd.(*syntax.CallExpr)
	if !isCall || stmt.Background || len(call.Args) != 1 || call.Args[0].Lit() != "exec" { // only exec leaves a descriptor open
		defer l.restoreOpened(l.opened)
	}
	var node Node = Refused{}
	switch {
	case stmt.Cmd == nil && len(stmt.Redirs) > 0 && !slices.ContainsFunc(stmt.Redirs, isNoFileOutput):
		l.refuse(reason.AmbiguousSyntax.At(l.span(stmt), bareOutput).WithHint("name the command, such as cat"))
		node = Refused{Words: []Word{{Span: l.span(stmt), Parts: []Part{Text{Value: NullCommand}}}}, Implied: true}
	case stmt.Cmd == nil || isCall && len(call.Args) == 0 && len(stmt.Redirs) > 0:
		l.ambiguous(l.span(stmt), "a redirection with no command: zsh runs one of its own", "name the command, such as cat")
	}
	if stmt.Cmd != nil {
		node = l.command(stmt.Cmd)
	}
	if len(stmt.Redirs) > 0 {
		node = Redirected{Body: node, Redirects: l.redirects(stmt.Redirs)}
	}
	if stmt.Negated {
		node = Not{Body: node}
	}
	if !stmt.Background {
		return node
	}
	if at := int(stmt.Semicolon.Offset()); strings.HasPrefix(l.src[at:], "&!") {
		return l.ambiguous(reason.Span{Start: at, End: at + len("&!")}, "&!, which is one operator to zsh", "put a space between them")
	}
	return Background{Body: node}
}

func (l *lowerer) command(cmd syntax.Command) Node {
	switch cmd := cmd.(type) {
	case *syntax.CallExpr:
		if len(cmd.Args) == 0 && len(cmd.Assigns) == 1 && cmd.Assigns[0].Array != nil && l.reader.Refines() {
			return l.array(cmd.Assigns[0])
		}
		simple := Simple{Assigns: l.assigns(cmd.Assigns), Words: l.words(cmd.Args)}
		markTestedIn(simple.Words)
		return simple
	case *syntax.DeclClause:
		return l.declaration(cmd)
	case *syntax.BinaryCmd:
		return l.binary(cmd)
	case *syntax.Block:
		return l.sequence(cmd.Stmts)
	case *syntax.Subshell:
		return Subshell{Body: l.sequence(cmd.Stmts)}
	case *syntax.TimeClause:
		if l.substitution != nil {
			return l.ambiguous(l.span(cmd), "time inside a substitution: bash may take it for a program", "")
		}
		if cmd.Stmt == nil {
			return Sequence{}
		}
		// The shells differ on whether a timed command's changes to the shell last, as they do for the last stage of a pipeline.
		return Pipeline{l.sequence([]*syntax.Stmt{cmd.Stmt})}
	case *syntax.IfClause:
		return l.conditional(cmd)
	case *syntax.WhileClause:
		loop := While{Span: l.span(cmd), Cond: l.sequence(cmd.Cond), Body: l.sequence(cmd.Do)}
		if cmd.Until {
			loop.Cond = Not{Body: loop.Cond}
		}
		return loop
	case *syntax.ForClause:
		return l.forLoop(cmd)
	case *syntax.CaseClause:
		return l.caseClause(cmd)
	case *syntax.TestClause:
		var test Test
		l.testExpression(cmd.X, &test)
		return test
	case *syntax.FuncDecl:
		return l.function(cmd)
	case *syntax.ArithmCmd:
		if !cmd.Unsigned {
			return l.calculation(cmd, cmd.X)
		}
	}
	return l.unsupported(cmd, "this kind of command")
}

func (l *lowerer) declaration(clause *syntax.DeclClause) Node {
	switch name := clause.Variant.Value; {
	case len(clause.Args) == 0:
	case name == "export":
		assigns := l.assigns(clause.Args)
		if len(clause.Args) == 1 && l.source(clause.Args[0]) == "-p" {
			return Refused{Words: l.bareWords(clause)}
		}
		return Simple{Assigns: assigns, Export: true}
	case name == "local" && l.reader.Refines():
		return l.local(clause)
	}
	l.unsupported(clause, clause.Variant.Value)
	if assigns := l.storedAsTyped(clause); len(assigns) > 0 && l.reader.Refines() { // the line asks, but the effects can use the values
		return Simple{Assigns: l.assigns(assigns)}
	}
	return Refused{Words: l.bareWords(clause)}
}

// storedAsTyped returns the assignments of a declaration, unless a flag may change their values.
func (l *lowerer) storedAsTyped(clause *syntax.DeclClause) []*syntax.Assign {
	args := slices.DeleteFunc(slices.Clone(clause.Args), func(arg *syntax.Assign) bool {
		return slices.Contains([]string{"-r", "-x", "-g", "-rx", "-xr", "--"}, l.source(arg))
	})
	if clause.Variant.Value == "nameref" || slices.ContainsFunc(args, func(arg *syntax.Assign) bool { return !isPlainAssign(arg) }) {
		return nil
	}
	return args
}

func isPlainAssign(assign *syntax.Assign) bool {
	return !assign.Naked && !assign.Append && assign.Index == nil && assign.Array == nil
}

// bareWords returns the words of a declaration that sets nothing, and so may print variables.
func (l *lowerer) bareWords(clause *syntax.DeclClause) []Word {
	words := []Word{{Span: l.span(clause.Variant), Parts: []Part{Text{Value: clause.Variant.Value}}}}
	for _, arg := range clause.Args {
		if !arg.Naked || arg.Name == nil && arg.Value.Lit() == "" {
			return nil
		}
		words = append(words, Word{Span: l.span(arg), Parts: []Part{Text{Value: l.source(arg), Quoted: true}}})
	}
	return words
}

func (l *lowerer) assigns(assigns []*syntax.Assign) []Assign {
	var lowered []Assign
	for _, assign := range assigns {
		if !isPlainAssign(assign) {
			l.unsupported(assign, "assignments other than NAME=value")
			continue
		}
		value := Word{Span: l.span(assign)}
		if assign.Value != nil {
			value = l.scalar(assign.Value)
		}
		lowered = append(lowered, Assign{Span: l.span(assign), Name: assign.Name.Value, Value: value})
	}
	return lowered
}

func (l *lowerer) binary(cmd *syntax.BinaryCmd) Node {
	opened := l.opened
	left := l.statement(cmd.X)
	if cmd.Op != syntax.AndStmt || cmd.X.Negated {
		l.restoreOpened(opened)
	}
	right := l.statement(cmd.Y)
	switch cmd.Op {
	case syntax.AndStmt, syntax.OrStmt:
		return AndOr{And: cmd.Op == syntax.AndStmt, Left: left, Right: right}
	case syntax.PipeAll:
		left = Redirected{Body: left, Redirects: []Redirect{{Kind: Merge, Stderr: true}}}
	}
	if _, timed := cmd.Y.Cmd.(*syntax.TimeClause); timed {
		return l.ambiguous(l.span(cmd.Y), "time after a pipe: to bash it is a program there", "put time before the whole pipeline")
	}
	if earlier, ok := left.(Pipeline); ok {
		return append(earlier, right)
	}
	return Pipeline{left, right}
}

func (l *lowerer) conditional(clause *syntax.IfClause) Node {
	switch {
	case clause == nil:
		return Sequence{}
	case !clause.ThenPos.IsValid():
		return l.sequence(clause.Then)
	}
	return If{Cond: l.sequence(clause.Cond), Then: l.sequence(clause.Then), Else: l.conditional(clause.Else)}
}

func (l *lowerer) forLoop(clause *syntax.ForClause) Node {
	if counting, ok := clause.Loop.(*syntax.CStyleLoop); ok && !clause.Braces {
		return l.countingLoop(clause, counting)
	}
	loop, ok := clause.Loop.(*syntax.WordIter)
	if !ok || clause.Select || clause.Braces || !IsName(loop.Name.Value) || !loop.InPos.IsValid() && !l.reader.Refines() {
		return l.unsupported(clause, "loops other than `for NAME in WORDS; do`")
	}
	at, items := l.span(loop.Name), l.words(loop.Items)
	if !loop.InPos.IsValid() {
		items = []Word{{Span: at, Parts: []Part{List{Span: at, Name: Arguments, Quoted: true}}}}
	}
	return For{Span: at, Name: loop.Name.Value, Items: items, Body: l.sequence(clause.Do)}
}

func (l *lowerer) caseClause(clause *syntax.CaseClause) Node {
	if l.substitution != nil {
		return l.ambiguous(l.span(clause), "case inside a substitution: the bash of macOS ends it at the first )", "")
	}
	if clause.Braces || slices.ContainsFunc(clause.Items, func(item *syntax.CaseItem) bool { return item.Op != syntax.Break }) {
		return l.unsupported(clause, "a case whose branches do not end in ;;")
	}
	lowered := Case{Words: []Word{l.scalar(clause.Word)}}
	for _, item := range clause.Items {
		for _, pattern := range item.Patterns {
			lowered.Words = append(lowered.Words, l.scalar(pattern))
		}
		lowered.Bodies = append(lowered.Bodies, l.sequence(item.Stmts))
	}
	return lowered
}
