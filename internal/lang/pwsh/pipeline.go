package pwsh

import (
	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/lang/pwsh/syntax"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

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
