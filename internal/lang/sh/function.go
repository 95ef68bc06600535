package sh

import (
	"maps"
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

// A frame is one call of a function that is being judged.
type frame struct {
	function *shell.Function
	returns  []state
}

// A shadow is what a variable held before local.
type shadow struct {
	value stream.Value
	set   bool
}

// ownWords are the keywords and special builtins of some shell, and the functions that it calls by itself.
const ownWords = "always builtin case chpwd coproc declare do done elif else end esac eval exec export fi float for foreach function if in " +
	"integer local nocorrect noglob periodic precmd preexec readonly repeat select source then time times trap typeset unset until while"

// define judges a definition. The body is judged where it is called.
func (r *runner) define(function *shell.Function, s state) flow {
	name := function.Name
	known := catalogue.Known(name)
	// If the agent keeps its shell between calls, a later line that names the program would run the function.
	if r.IsInTable(name) || known != nil && known.Behavior.Does.Has(program.RunsCode|program.Interprets|program.Launches|program.Writes|program.Exact) ||
		text.IsOneOf(name, ownWords) || text.HasAnyPrefix(name, "TRAP", "zsh", "command_not_found_handle", "_") {
		r.Report(reason.UnsupportedSyntax.At(function.Span, "a function called %s would stand in for a program, or for a part of the shell", name).
			WithHint("give it another name"))
	}
	if !slices.Contains(r.defined, function) {
		r.defined = append(r.defined, function)
	}
	s.functions = put(s.functions, name, function)
	return unchanged(s)
}

// checkCalled reports each function that the line defines but never calls, since its body has not been judged.
func (r *runner) checkCalled() {
	for _, function := range r.defined {
		if !slices.Contains(r.called, function) {
			r.Report(reason.UnsupportedSyntax.At(function.Span, "%s is not called on this line, so rocheck cannot tell what it would do", function.Name))
		}
	}
}

// call judges the body of a function with the arguments of l.
func (r *runner) call(function *shell.Function, l builtinCall) (result flow) {
	word := l.Argv[0]
	if slices.ContainsFunc(r.frames, func(f *frame) bool { return f.function == function }) {
		r.Report(reason.TooComplex.At(word.Span, "%s calls itself", word.Text))
		return unchanged(l.state)
	}
	if l.Settings != nil {
		r.Report(reason.UnsupportedSyntax.At(word.Span, "rocheck does not understand an assignment in front of a call to a function"))
		r.Export(l.Dir, l.Settings...)
	}
	r.CheckPipes(l.Pipes, nil)
	r.DoubtUnlisted(l.Argv)
	if !slices.Contains(r.called, function) {
		r.called = append(r.called, function)
	}

	inside := l.state.without("0").withList(shell.Arguments, l.Argv[1:])
	inside.shadowed = nil
	own, earlier, earlierJumps := &frame{function: function}, len(r.escapes), len(r.jumps)
	r.frames = append(r.frames, own)
	r.InStep(effect.Shell, word, l.Dir, func() { result = r.run(function.Body, inside, l.In) })
	r.frames = r.frames[:len(r.frames)-1]

	if own.returns != nil {
		result = result.or(flow{succeeded: own.returns, failed: own.returns})
	}
	copy(r.escapes[earlier:], leave(r.escapes[earlier:], l.state))
	copy(r.jumps[earlierJumps:], leave(r.jumps[earlierJumps:], l.state))
	result.succeeded, result.failed = union(nil, leave(result.succeeded, l.state)), union(nil, leave(result.failed, l.state))
	return result
}

// leave returns states as they are after a function returns to caller. It restores the arguments and the
// variables that the call had hidden.
func leave(states []state, caller state) []state {
	left := make([]state, len(states))
	for i, s := range states {
		s.lists = maps.Clone(s.lists)
		for name, before := range s.shadowed {
			delete(s.lists, name)
			if s = s.without(name); before.set {
				s = s.with(name, before.value)
			}
		}
		delete(s.lists, shell.Arguments)
		if arguments, known := caller.lists[shell.Arguments]; known {
			s = s.withList(shell.Arguments, arguments)
		}
		if name, known := caller.vars["0"]; known {
			s = s.with("0", name)
		}
		s.shadowed = caller.shadowed
		left[i] = s
	}
	return left
}

// returnFrom judges return. Outside a function, zsh ends the script there, while bash carries on.
func (r *runner) returnFrom(call *allowlist.Call, l builtinCall) flow {
	r.checkNumbers(l.Argv[1:])
	if len(r.frames) == 0 {
		r.Report(reason.AmbiguousSyntax.At(call.Span, "shells differ on return outside a function"))
		return unchanged(l.state)
	}
	own := r.frames[len(r.frames)-1]
	own.returns = union(own.returns, []state{l.state})
	return flow{}
}

func (r *runner) local(node shell.Local, s state, in *stream.Input) flow {
	if len(r.frames) == 0 {
		r.Report(reason.UnsupportedSyntax.At(node.Span, "shells differ on local outside a function"))
	}
	outer := s
	for _, assign := range node.Assigns {
		if _, isArray := s.lists[assign.Name]; isArray {
			r.Report(reason.UnsupportedSyntax.At(assign.Span, "%s is an array, so bash may evaluate this value as code", assign.Name))
		}
		var v stream.Value
		if assign.Value.Parts != nil {
			r.Keep(assign.Name, func() { v = r.scalar(assign.Value, outer, in) })
		}
		r.checkAssignable(assign.Name, assign.Span)
		if assign.Value.Parts != nil {
			r.noteText(assign.Name, v, assign.Span)
		}
		if _, already := s.shadowed[assign.Name]; !already {
			before, set := s.vars[assign.Name]
			s.shadowed = put(s.shadowed, assign.Name, shadow{before, set})
		}
		// Shells differ on whether a later value in the same command sees this variable.
		s, outer = s.with(assign.Name, v), outer.without(assign.Name)
	}
	return unchanged(s)
}
