package sh

import (
	"slices"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

func (r *runner) testClause(test shell.Test, s state, in *stream.Input) flow {
	for _, word := range test.Texts {
		r.scalar(word, s, in)
	}
	for _, word := range test.Paths {
		r.CheckPath(r.scalar(word, s, in).Arg(word.Span), s.dir, effect.Lists)
	}
	for _, word := range test.Numbers {
		r.checkNumeric(r.scalar(word, s, in), word.Span)
	}
	if test.Matches {
		for _, name := range [...]string{"MATCH", "MBEGIN", "MEND", "match", "mbegin", "mend"} {
			s = s.with(name, stream.Value{}).without(name)
			r.noteText(name, stream.Value{}, reason.Span{})
		}
	}
	return unchanged(s)
}

// testCommand judges test and [. They tell operators from operands only by counting their arguments.
func (r *runner) testCommand(call *allowlist.Call, l builtinCall) {
	args := l.Argv[1:]
	if last := len(args) - 1; call.Name[len(call.Name)-1] == '[' && last >= 0 && args[last].Text == "]" && !args[last].Unknown {
		args = args[:last]
	}
	// With more than three words, any value could be taken for an operator.
	counted := len(args) <= 3 || len(args) == 4 && args[0].Text == "!" && !args[0].Unknown
	for _, arg := range args {
		if arg.Loose && stream.ValueOf(arg).Class != stream.Numeric || !counted && stream.ValueOf(arg).Class < stream.Numeric {
			r.Report(reason.UnknownValue.At(arg.Span, "%s could take this for an operator", call.Name).
				WithHint("quote it, and join simple tests with && or ||"))
			return
		}
	}
	for len(args) > 0 {
		size := r.testPrimary(args, l)
		joined := size < len(args) && !args[size].Unknown && slices.Contains([]string{"-a", "-o"}, args[size].Text)
		if size == 0 || size < len(args) && !joined {
			r.Report(reason.BadArgument.At(args[size].Span, "rocheck does not understand this test"))
			return
		}
		args = args[min(size+1, len(args)):]
	}
}

// testPrimary judges the test that args begin with, and returns its number of words, or 0.
func (r *runner) testPrimary(args []allowlist.Arg, l builtinCall) int {
	operator := func(i int) string {
		if i >= len(args) || args[i].Unknown {
			return ""
		}
		return args[i].Text
	}
	binary, unary := shell.BinaryOperands(operator(1)), shell.UnaryOperands(operator(0))
	switch {
	case len(args) == 1:
		return 1
	case len(args) >= 3 && binary != shell.UnknownOperands && (len(args) == 3 || !isOperator(args[0].Text)):
		r.checkOperands(binary, l, args[0], args[2])
		return 3
	case operator(0) == "!":
		if size := r.testPrimary(args[1:], l); size > 0 {
			return size + 1
		}
	case len(args) == 2 && (operator(0) == "-L" || operator(0) == "-h"):
		r.CheckLink(args[1], l.state.dir)
		return 2
	case unary != shell.UnknownOperands && (len(args) == 2 || !isOperator(args[1].Text)):
		r.checkOperands(unary, l, args[1])
		return 2
	}
	return 0
}

func isOperator(word string) bool {
	return word == "!" || word == "(" || word == ")" || text.IsDashed(word) || shell.BinaryOperands(word) != shell.UnknownOperands
}

// checkOperands judges only paths. Unlike [[, test never evaluates a number as arithmetic.
func (r *runner) checkOperands(kind shell.Operands, l builtinCall, operands ...allowlist.Arg) {
	if kind != shell.PathOperands {
		return
	}
	for _, operand := range operands {
		r.CheckPath(operand, l.state.dir, effect.Lists)
	}
}
