package sh

import (
	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

func (r *runner) simple(node shell.Simple, s state, in *stream.Input) flow {
	if len(node.Words) == 0 {
		return r.assign(node, s, in)
	}
	readings := r.readings(node.Words, s, in)
	var result flow
	for i, argv := range readings {
		l := builtinCall{Launch: launch.Launch{Argv: argv, Dir: s.dir, PWD: s.pwd, In: in, Pipes: pipesIn(node.Words), Ranges: rangesIn(node.Words, s)}, state: s}
		l.Locations, l.IntoLister = locationsIn(node.Words), r.listed == node.Words[0].Span
		l.OnlyOpens = r.opening == node.Words[0].Span && len(argv) == 1 && argv[0].Text == "exec"
		for k, assign := range node.Assigns {
			v := r.scalar(assign.Value, s, in)
			// IFS passes only as the last assignment before read, since bash would use it to expand any later one.
			if assign.Name == "IFS" && k == len(node.Assigns)-1 && len(argv) > 0 && argv[0].Text == "read" {
				l.ifs = &v
			} else {
				r.noteText(assign.Name, v, assign.Span)
				l.Settings = append(l.Settings, r.CheckSettingFor(argv, assign.Name, v, assign.Span))
			}
		}
		if l.Exported = r.exportedIn(s); len(argv) == 0 {
			r.Export(s.dir, l.Settings...)
		}
		if next := r.start(l); i == 0 {
			result = next
		} else {
			result = result.or(next)
		}
	}
	return result
}

// describeRefused records the effects of a command that has been refused.
func (r *runner) describeRefused(node shell.Refused, s state, in *stream.Input) {
	r.simple(shell.Simple{Words: node.Words}, s, in.Copy())
	if !node.Implied {
		return
	}
	at := node.Words[0].Span
	in.MarkHiddenRead()
	if r.CheckEnvironment("a redirection with no command", at, "NULLCMD"); s.functions[shell.NullCommand] != nil {
		r.Report(reason.AmbiguousSyntax.At(at, "only zsh would call the function %s here", shell.NullCommand))
	}
}

// start judges a command as a call to a function, if the line has defined one of that name. Otherwise it launches the command.
func (r *runner) start(l builtinCall) flow {
	if len(l.Argv) > 0 && !l.Argv[0].Unknown && !l.Argv[0].Loose {
		if function := l.state.functions[l.Argv[0].Text]; function != nil {
			return r.call(function, l)
		}
	}
	return r.launch(l)
}

// launch judges a command that the shell starts itself, which may be one of its builtins.
func (r *runner) launch(l builtinCall) flow {
	result := unchanged(l.state)
	l.Builtin = func(call *allowlist.Call) { result = r.builtin(call, l) }
	if printer := r.Launch(l.Launch); printer != nil {
		result.output = printer
	}
	r.Hide(func() { r.noteTrap(l) })
	return result
}

// pipesIn returns where words have a <(...).
func pipesIn(words []shell.Word) []reason.Span {
	var pipes []reason.Span
	for _, word := range words {
		if len(word.Parts) != 1 {
			continue
		}
		if _, ok := word.Parts[0].(shell.ProcessInput); ok {
			pipes = append(pipes, word.Span)
		}
	}
	return pipes
}
