package pwsh

import (
	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/lang/pwsh/syntax"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/stream"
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

// An input is what the stage before a command hands to it.
type input struct {
	value
	piped  bool
	origin effect.Stdin
}

// A progress is how far a pipeline has been judged.
type progress struct {
	stage int
	setIn map[string]int // the stage that sets each variable
}

// pipeline judges a pipeline. Its stages take turns, one item at a time, so they are judged like a loop.
func (r *runner) pipeline(node *syntax.Pipeline) (output value) {
	last := len(node.Stages) - 1
	if last == 0 {
		return r.stage(&node.Stages[0], input{})
	}
	own := &progress{setIn: map[string]int{}}
	r.pipelines = append(r.pipelines, own)
	r.repeatedly(node.Span(), func() {
		var in input
		for own.stage = range node.Stages {
			if judge := func() { output = r.stage(&node.Stages[own.stage], in) }; own.stage == last {
				judge()
			} else {
				pipe := r.Divert(effect.Outlet{Sink: effect.Piped}, judge)
				in = input{output, true, effect.Stdin{From: r.LastProgram(), Pipe: pipe}}
			}
		}
	})
	r.pipelines = r.pipelines[:len(r.pipelines)-1]
	return output.repeated()
}

func (r *runner) stage(stage *syntax.Stage, in input) (output value) {
	var outlet effect.Outlet
	merged := false
	for _, redirect := range stage.Redirects {
		if redirect.Target == nil {
			merged = true
		} else if file := r.redirect(redirect); redirect.Output {
			outlet = effect.Outlet{Sink: effect.Redirected, File: file, Dir: r.folders[0].Dir}
		}
	}
	judge := func() {
		if command, isCommand := stage.Node.(*syntax.Command); isCommand {
			output = r.command(command, in)
		} else {
			output = r.evaluate(stage.Node)
			r.echo(stage.Node)
		}
	}
	if outlet.Sink == 0 {
		judge()
	} else {
		r.Divert(outlet, judge)
	}
	switch {
	case merged:
		return output.then(value{shape: objects})
	case stage.Redirects != nil:
		return output.repeated()
	}
	return output
}

// echo records that an expression is used as a statement, which prints whatever the expression has captured.
func (r *runner) echo(node syntax.Node) {
	if isLiteral(node) {
		return
	}
	argv := []allowlist.Arg{{Text: "Write-Output", Span: node.Span()}}
	r.Perform(launch.Launch{Argv: argv, Dir: r.folders[0].Dir, In: new(stream.Input)}, func(step *effect.Step) {
		if step != nil {
			step.Reader, step.Matched, step.Echoes = true, true, true
		}
	})
}

// redirect judges a redirection to a file, and returns that file.
func (r *runner) redirect(redirect syntax.Redirect) allowlist.Arg {
	file := allowlist.Arg{Text: "/dev/null", Span: redirect.Target.Span()}
	if word, known := redirect.Target.(*syntax.Text); isVariable(redirect.Target, "null") || known && word.Value == file.Text && !r.windows {
		return file
	}
	target := r.evaluate(redirect.Target)
	r.Refuse(reason.RedirectWrites.At(redirect.Span(), "the redirection writes to %s", r.typed(file.Span)).
		WithHint("drop it to print the output, or send it to $null"))
	r.Hide(func() {
		for _, folder := range r.folders {
			for _, file = range (site{runner: r, Start: folder, expandsOutside: true}).targets(target, file.Span, false) {
				r.InStep(effect.Output, file, folder.Dir, func() { r.Write(file, redirect.Appends) })
			}
		}
	})
	return file
}
