package pwsh

import (
	"github.com/rocheck/rocheck/internal/lang/pwsh/syntax"
	"github.com/rocheck/rocheck/reason"
)

// statements judges a script or a block, and returns its output.
func (r *runner) statements(body []syntax.Node) value {
	if len(body) == 1 {
		return r.statement(body[0])
	}
	output := nothing()
	for _, node := range body {
		output = output.then(r.statement(node))
	}
	return output
}

func (r *runner) statement(node syntax.Node) value {
	if !r.Advance() {
		return value{}
	}
	switch node := node.(type) {
	case nil:
	case *syntax.Pipeline:
		return r.pipeline(node)
	case *syntax.Chain:
		return r.chain(node)
	case *syntax.Assignment:
		r.assign(node)
	case *syntax.If:
		return r.ifStatement(node)
	case *syntax.ForEach:
		return r.forEach(node)
	case *syntax.Loop:
		return r.loop(node)
	case *syntax.Try:
		return r.try(node)
	case *syntax.Jump: // the code that it may jump out of is already judged as code that can be left at any point
		return r.statement(node.Value).repeated()
	default:
		r.Report(reason.UnsupportedSyntax.At(node.Span(), "rocheck does not follow a block that is kept as a value"))
		return value{}
	}
	return nothing()
}

func (r *runner) chain(chain *syntax.Chain) value {
	output := r.statement(chain.Links[0])
	ends := r.state
	for _, link := range chain.Links[1:] {
		if chain.Mixed {
			r.moveTo(ends)
		}
		output = output.then(r.statement(link))
		ends = ends.or(r.state)
	}
	r.moveTo(ends)
	return output
}

// captured judges a statement whose output is kept, and not printed.
func (r *runner) captured(node syntax.Node) (output value) {
	if node == nil {
		return nothing()
	}
	r.capture(node.Span(), func() { output = r.statement(node) })
	if _, assigns := node.(*syntax.Assignment); assigns { // in this position, an assignment yields the value that it assigns
		return value{}
	}
	return output
}

// capture judges code inside an expression. An error earlier in the expression may keep that code from running.
func (r *runner) capture(at reason.Span, judge func()) {
	r.Capture(at, func() { r.partly(judge) })
}

func (r *runner) ifStatement(node *syntax.If) value {
	output, ends := nothing(), r.state // an error in a condition ends the statement
	for i, body := range node.Bodies {
		if i < len(node.Conditions) {
			r.captured(node.Conditions[i])
		}
		skipped := r.state
		output = output.then(r.statements(body.Body))
		ends = ends.or(skipped).or(r.state)
		r.state = skipped
	}
	r.moveTo(ends)
	return output
}

func (r *runner) forEach(node *syntax.ForEach) value {
	var items value
	r.Keep(variableKey(node.Variable), func() { items = r.captured(node.Items) })
	if items.count == optional { // unlike a pipeline, this skips a lone $null
		items.count = some
	}
	output := nothing()
	r.repeatedly(node.Span(), func() {
		r.set(node.Variable, items.item())
		output = output.then(r.statements(node.Body.Body))
	})
	return output
}

func (r *runner) loop(node *syntax.Loop) value {
	output := r.statement(node.Start).repeated()
	r.repeatedly(node.Span(), func() {
		r.captured(node.Condition)
		r.partly(func() { output = output.then(r.statements(node.Body.Body)) })
		output = output.then(r.statement(node.Step))
	})
	return output
}

func (r *runner) try(node *syntax.Try) value {
	output := nothing()
	r.partly(func() { output = r.statements(node.Bodies[0].Body).repeated() })
	for _, handler := range node.Bodies[1:] {
		output = output.then(r.block(handler, value{}))
	}
	return output
}

// block judges one run of a block, with a value for $_.
func (r *runner) block(block *syntax.Block, current value) (output value) {
	outer := r.current
	r.current = &current
	r.partly(func() { output = r.statements(block.Body) })
	r.current = outer
	return output.repeated()
}
