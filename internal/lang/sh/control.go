package sh

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

// run judges a command that starts in s, and returns where it may end.
func (r *runner) run(node shell.Node, s state, in *stream.Input) flow {
	if !r.Advance() {
		return flow{}
	}
	switch node := node.(type) {
	case shell.Simple:
		return r.simple(node, s, in)
	case shell.Redirected:
		return r.redirected(node, s, in)
	case shell.Pipeline:
		return r.pipeline(node, s, in)
	case shell.Sequence:
		return r.sequence(node, s, in.Shared())
	case shell.AndOr:
		return r.andOr(node, s, in.Shared())
	case shell.Not:
		inner := r.run(node.Body, s, in)
		return flow{succeeded: inner.failed, failed: inner.succeeded}
	case shell.Subshell:
		result := unchanged(s)
		result.output = r.run(node.Body, s, in).output
		return result
	case shell.Background:
		r.Detach()
		return r.background(node.Body, s, in.ForBackground())
	case shell.If:
		cond := r.run(node.Cond, s, in.Shared())
		then := r.branch(node.Cond, true, func() flow { return r.runFrom(cond.succeeded, node.Then, s, in.Shared()) })
		return then.or(r.branch(node.Cond, false, func() flow { return r.runFrom(cond.failed, node.Else, s, in.Shared()) }))
	case shell.For:
		return r.forLoop(node, s, in.Shared())
	case shell.While:
		return r.whileLoop(node, s, in)
	case shell.Case:
		return r.caseClause(node, s, in.Shared())
	case shell.Test:
		return r.testClause(node, s, in.Shared())
	case shell.Array:
		return r.assignArray(node, s, in)
	case *shell.Function:
		return r.define(node, s)
	case shell.Local:
		return r.local(node, s, in)
	case shell.Calculation:
		return r.calculation(node, s, in)
	case shell.Refused:
		if node.TooDeep != nil {
			r.Skip(*node.TooDeep)
		}
		if node.Words != nil {
			r.Hide(func() { r.describeRefused(node, s, in) })
		}
	default:
		r.Report(reason.InternalError.At(reason.Span{}, "rocheck cannot judge a %T", node))
	}
	return unchanged(s)
}

// runFrom judges a command in each of states. If there are none, the command cannot be reached. It is then judged in
// the fallback state all the same, because a line that holds `rm` should never pass.
func (r *runner) runFrom(states []state, node shell.Node, fallback state, in *stream.Input) flow {
	if len(states) > maxFolders {
		r.GiveUp(reason.TooComplex.At(reason.Span{}, "the shell could be in more than %d folders", maxFolders).
			WithHint("join each cd to what follows it with &&"))
		return flow{}
	}
	if len(states) == 0 {
		r.run(node, fallback, in)
	}
	var result flow
	for _, s := range states {
		result = result.or(r.run(node, s, in))
	}
	return result
}

func (r *runner) sequence(nodes shell.Sequence, s state, in *stream.Input) flow {
	result, earlier, earlierJumps := unchanged(s), len(r.escapes), len(r.jumps)
	for _, node := range nodes {
		states := union(result.states(), r.escapes[earlier:])
		if _, mayBeStep := node.(shell.Calculation); mayBeStep { // continue leads to the last part of for ((...))
			states = union(states, r.jumps[earlierJumps:])
		}
		if len(states) > 0 {
			s = states[0]
		}
		result = r.runFrom(states, node, s, in)
	}
	return result
}

func (r *runner) andOr(node shell.AndOr, s state, in *stream.Input) flow {
	left := r.run(node.Left, s, in)
	return r.branch(node.Left, node.And, func() flow {
		if node.And {
			return r.runFrom(left.succeeded, node.Right, s, in).or(flow{failed: left.failed})
		}
		return r.runFrom(left.failed, node.Right, s, in).or(flow{succeeded: left.succeeded})
	})
}

// background judges what stands before &. Of `a && b &`, zsh runs a in the shell itself.
func (r *runner) background(body shell.Node, s state, in *stream.Input) flow {
	list, ok := body.(shell.AndOr)
	if !ok {
		r.run(body, s, in)
		return unchanged(s)
	}
	left := r.run(list.Left, s, in)
	onward := left.failed
	if list.And {
		onward = left.succeeded
	}
	r.runFrom(onward, list.Right, s, in)
	states := union([]state{s}, left.states())
	return flow{succeeded: states, failed: states}
}

func (r *runner) pipeline(stages shell.Pipeline, s state, in *stream.Input) flow {
	var last flow
	r.InAnyOrder(func() {
		for i, stage := range stages[:len(stages)-1] {
			if command, ok := stage.(shell.Simple); ok && command.Words != nil && listsArchive(stages[i+1]) {
				r.listed = command.Words[0].Span
			}
			pipe := r.Divert(effect.Outlet{Sink: effect.Piped}, func() { last = r.run(stage, s, in) })
			in = &stream.Input{Piped: true, Content: last.output, Replaces: in, Origin: effect.Stdin{From: r.LastProgram(), Pipe: pipe}}
		}
		last = r.run(stages[len(stages)-1], s, in)
	})
	states := union([]state{s}, last.states())
	return flow{succeeded: states, failed: states, output: last.output}
}

// listsArchive reports whether a command begins like tar tf or tar -t. With any other action as well, tar fails.
func listsArchive(node shell.Node) bool {
	command, _ := node.(shell.Simple)
	return len(command.Words) > 1 && command.Words[0].Literal() == "tar" &&
		strings.Trim(command.Words[1].Literal(), "-vf") == "t"
}

func (r *runner) caseClause(node shell.Case, s state, in *stream.Input) flow {
	for _, word := range node.Words {
		r.scalar(word, s, in)
	}
	result := unchanged(s)
	for _, body := range node.Bodies {
		result = result.or(r.run(body, s, in))
	}
	return result
}

// maxPasses bounds the search for a loop's states. Variables stop changing within three passes, but the folder may never stop.
const maxPasses = 6

// maxFolders bounds the folders that the shell may be in at one point.
const maxFolders = 64

// loop judges round from every state that any number of rounds could lead to.
func (r *runner) loop(at reason.Span, s state, round func(state) []state) flow {
	heads, earlier, earlierJumps := []state{s}, len(r.escapes), len(r.jumps)
	for range maxPasses {
		reached := slices.Clone(heads)
		r.InAnyOrder(func() {
			for _, head := range heads {
				reached = append(reached, round(head)...)
			}
		})
		reached = merge(slices.Concat(reached, r.escapes[earlier:], r.jumps[earlierJumps:]))
		if slices.EqualFunc(reached, heads, state.equal) {
			return flow{succeeded: heads, failed: heads}
		}
		if heads = reached; len(heads) > maxStates {
			break
		}
	}
	r.Report(reason.TooComplex.At(at, "this loop may end up in any number of folders").
		WithHint("put the cd in a subshell: (cd DIR && ...)"))
	return unchanged(s)
}

func (r *runner) forLoop(node shell.For, s state, in *stream.Input) flow {
	r.checkAssignable(node.Name, node.Span)
	r.noteText(node.Name, stream.Value{}, node.Span)
	r.CheckPipes(pipesIn(node.Items), nil)
	var items []allowlist.Arg
	r.Keep(node.Name, func() { items = slices.Concat(r.readings(node.Items, s, in)...) })
	if len(items) == 0 {
		defer r.Idle()()
		items = []allowlist.Arg{{Text: stream.Placeholder}}
	}
	if listed := r.Listed(items); !slices.Equal(listed, items) {
		r.Hide(func() {
			ends := r.aside().each(node, listed, s, in.Copy()).states()
			if slices.ContainsFunc(ends, func(end state) bool { return end.pwd != s.pwd }) {
				r.DoubtUnlisted(items)
			}
		})
	}
	return r.each(node, items, s, in)
}

// each judges the body of a for loop with each of items.
func (r *runner) each(node shell.For, items []allowlist.Arg, s state, in *stream.Input) flow {
	return r.loop(node.Span, s, func(head state) []state {
		var reached []state
		for _, item := range items {
			reached = union(reached, r.run(node.Body, head.with(node.Name, stream.ValueOf(item)), in).states())
		}
		return reached
	})
}

// onlyReads reports whether a loop's condition is a plain read, which does nothing but fail if there is no input.
func onlyReads(cond shell.Node) bool {
	command, ok := cond.(shell.Simple)
	return ok && len(command.Words) > 0 && !maySubstitute(command) &&
		slices.Equal(command.Words[0].Parts, []shell.Part{shell.Text{Value: "read"}})
}

func (r *runner) whileLoop(node shell.While, s state, in *stream.Input) flow {
	// Where the input lists paths and the condition is one command, a round is judged for each path.
	conds, body := []*stream.Input{in.Shared()}, in.Shared()
	if _, simple := node.Cond.(shell.Simple); simple {
		if lines := in.ByLine(); lines != nil {
			conds = lines
		}
	}
	if line := conds[0].Line; line != nil && line.Placeholder && onlyReads(node.Cond) {
		defer r.Idle()()
	}
	before, hiddenBefore := in.Readers(), in.HiddenReaders()
	result := r.loop(node.Span, s, func(head state) []state {
		var reached []state
		for _, line := range conds {
			cond := r.run(node.Cond, head, line)
			reached = union(reached, cond.failed, r.runFrom(cond.succeeded, node.Body, head, body).states())
		}
		return reached
	})
	if conds[0].Line == nil {
		return result
	}
	shared := reason.UnknownValue.At(node.Span, "a command in this loop may read part of the loop's input").WithHint("give that command </dev/null")
	if in.Readers() > before {
		r.Report(shared)
	} else if in.HiddenReaders() > hiddenBefore {
		r.Hide(func() { r.Report(shared) })
	}
	return result
}
