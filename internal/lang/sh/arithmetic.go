package sh

import (
	"slices"
	"strconv"

	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

// anyNumber is the result of arithmetic that is not worked out.
func anyNumber() stream.Value {
	return stream.Value{Class: stream.Numeric, Whole: true}
}

// calculation judges ((...)). An error ends it early, and leaves the variables as they are by then.
func (r *runner) calculation(terms shell.Calculation, s state, in *stream.Input) flow {
	var stopped []state
	for _, term := range terms {
		if _, known := r.calculate(term.Value, s, in); !known {
			stopped = append(stopped, s)
		}
		if term.Name != "" {
			r.checkAssignable(term.Name, term.Span)
			r.counters = put(r.counters, term.Name, true)
			s = s.with(term.Name, anyNumber())
		}
	}
	r.escapes = append(r.escapes, stopped...) // an error in a substitution abandons the line
	return flow{succeeded: []state{s}, failed: union([]state{s}, stopped)}
}

// A textAssignment is a place where a variable gets something other than a plain number.
type textAssignment struct {
	name string
	at   reason.Span
}

// noteText must be called for every assignment that is not made by arithmetic.
func (r *runner) noteText(name string, v stream.Value, at reason.Span) {
	_, plain := shell.PlainNumber(v.Text)
	number := v.Class == stream.Known && plain || v.Class == stream.Numeric && v.Text == ""
	if !number && !slices.Contains(r.texts, textAssignment{name, at}) {
		r.texts = append(r.texts, textAssignment{name, at})
	}
}

// checkCounters refuses a text that is assigned to a variable which ((...)) also sets. zsh makes such a variable an
// integer, and evaluates any later value as arithmetic.
func (r *runner) checkCounters() {
	for _, set := range r.texts {
		if r.counters[set.name] {
			r.Report(reason.UnsafeAssignment.At(set.at, "%s is also set by arithmetic, so zsh would evaluate this value as code", set.name).
				WithHint("use another name"))
		}
	}
}

// calculate returns the value of an expression, if that is known.
func (r *runner) calculate(expr *shell.Arithmetic, s state, in *stream.Input) (int64, bool) {
	if expr.Op == 0 {
		operand := r.scalar(expr.Operand, s, in)
		r.checkNumeric(operand, expr.Operand.Span)
		// Only plain decimals count as known. bash reads 010 as octal and zsh does not, and a sign may
		// combine with the operator before it.
		n, err := strconv.ParseInt(operand.Text, 10, 32)
		return n, err == nil && n >= 0 && operand == stream.Text(strconv.FormatInt(n, 10))
	}
	x, xKnown := r.calculate(expr.X, s, in)
	y, yKnown := r.calculate(expr.Y, s, in)
	switch {
	case !xKnown || !yKnown:
	case expr.Op == '+':
		return x + y, true
	case expr.Op == '-':
		return x - y, true
	case expr.Op == '*':
		return x * y, true
	case expr.Op == '/' && y != 0:
		return x / y, true
	case expr.Op == '%' && y != 0:
		return x % y, true
	}
	return 0, false
}

// checkNumeric requires a number wherever a shell evaluates text as arithmetic. A text such as a[$(...)] would run code there.
func (r *runner) checkNumeric(v stream.Value, at reason.Span) {
	switch {
	case v.Widened() == stream.Numeric:
	case v.Class == stream.Known:
		r.Report(reason.BadArgument.At(at, "%s is not a number, and a shell would evaluate it as code", v.Text))
	default:
		r.Report(reason.UnknownValue.At(at, "this may not be a number, and then a shell would evaluate it as code"))
	}
}
