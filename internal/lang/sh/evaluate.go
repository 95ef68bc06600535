package sh

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

// scalar returns the value of a word that is neither split nor a glob.
func (r *runner) scalar(word shell.Word, s state, in *stream.Input) stream.Value {
	whole := stream.Text("")
	var outline stream.Outline
	for _, part := range word.Parts {
		next := r.evaluate(part, s, in)
		whole, outline = whole.Plus(next), outline.Plus(whole, next)
	}
	r.Outline(word.Span, outline)
	return r.bounded(whole, word.Span)
}

// alternatives returns each value that a scalar may have: several, if it is one line of a listing.
func (r *runner) alternatives(word shell.Word, s state, in *stream.Input) []stream.Value {
	if len(word.Parts) == 1 {
		if substitution, ok := word.Parts[0].(shell.Substitution); ok {
			return r.substitutions(substitution, s, in)
		}
	}
	return []stream.Value{r.scalar(word, s, in)}
}

// substitutions returns each value that $(...) may have.
func (r *runner) substitutions(substitution shell.Substitution, s state, in *stream.Input) []stream.Value {
	printed := r.substitute(substitution.Body, substitution.Span, s, in).output.Print()
	if substitution.Document != "" && s.functions["cat"] == nil && r.Refines() {
		// It is empty if the shell cannot make its temporary file.
		return []stream.Value{stream.Text(substitution.Document), stream.Text("")}
	}
	lines, _ := printed.Records('\n')
	if !printed.Single || len(lines) >= maxStates {
		return []stream.Value{r.bounded(printed.Substituted(), substitution.Span)}
	}
	values := []stream.Value{stream.Text("")}
	for _, line := range lines {
		values = append(values, stream.Text(line))
	}
	return values
}

// bounded keeps x=$x$x, repeated, from filling the memory.
func (r *runner) bounded(v stream.Value, at reason.Span) stream.Value {
	if len(v.Text) <= r.Longest() {
		return v
	}
	r.GiveUp(reason.TooComplex.At(at, "this word grows to more than %d bytes", r.Longest()))
	return stream.Value{}
}

// evaluate judges the commands in a part of a word, and returns its value.
func (r *runner) evaluate(part shell.Part, s state, in *stream.Input) stream.Value {
	switch part := part.(type) {
	case shell.Text:
		return stream.Text(part.Value)
	case shell.Home:
		return r.inherited("HOME")
	case shell.Variable:
		return r.variable(part, s)
	case shell.Substitution:
		return r.bounded(r.substitute(part.Body, part.Span, s, in).output.Print().Substituted(), part.Span)
	case shell.ProcessInput:
		r.Detach()
		r.substitute(part.Body, reason.Span{}, s, in) // each shell names the pipe in its own way
	case *shell.Arithmetic:
		if n, ok := r.calculate(part, s, in); ok {
			return stream.Text(strconv.FormatInt(n, 10))
		}
		r.escapes = append(r.escapes, s) // after an error here, bash goes on at the next line
		return anyNumber()
	case shell.List:
		return r.listValue(part, s)
	case shell.Refused:
		if part.Shows != nil {
			r.Hide(func() { r.variable(*part.Shows, s) })
		}
	}
	return stream.Value{}
}

// substitute judges the commands of a substitution. A shell expands words before it
// redirects, and zsh before it connects a pipe, so they may read any input around them.
func (r *runner) substitute(body shell.Node, at reason.Span, s state, in *stream.Input) (result flow) {
	own := new(stream.Input)
	r.Capture(at, func() { result = r.run(body, s, own) })
	for ; own.Readers() > 0 && in != nil; in = in.Source().Replaces {
		in.MarkRead()
	}
	return result
}

func (r *runner) variable(variable shell.Variable, s state) stream.Value {
	v := r.lookup(variable, s)
	if variable.Op != shell.Length && variable.Op != shell.Alternative {
		r.Recall(variable.Name, variable.Span)
	}
	switch {
	case variable.Op == shell.Plain:
		return v
	case variable.Op == shell.Length:
		return stream.Value{Class: stream.Numeric}
	case variable.Op == shell.Alternative:
		return stream.Text(variable.Operand).Or(stream.Text(""))
	case v.Class != stream.Known, variable.Op == shell.Rewrite:
		return stream.Value{Class: min(v.Widened(), stream.Text(variable.Operand).Widened()), Likely: r.likely(variable, v, s)}
	case variable.Op == shell.Default && v.Text == "":
		return stream.Text(variable.Operand)
	}
	return stream.Text(trim(v.Text, variable.Op, variable.Operand))
}

// likely guesses at ${NAME:-text} from the hook's own environment, which the agent's shell may or may not share.
func (r *runner) likely(variable shell.Variable, held stream.Value, s state) string {
	_, set := s.vars[variable.Name]
	_, isArray := s.lists[variable.Name]
	switch {
	case variable.Op != shell.Default:
		return ""
	case set, isArray, !shell.IsName(variable.Name), isReserved(variable.Name):
		return held.Likely
	}
	return cmp.Or(r.Env.Get(variable.Name), variable.Operand)
}

func trim(s string, op shell.Operator, pattern string) string {
	literal := strings.Trim(pattern, "*")
	first, last := strings.Index(s, literal), strings.LastIndex(s, literal)
	prefix := op == shell.TrimPrefix || op == shell.TrimLongestPrefix
	switch {
	case op == shell.Default || first < 0:
		return s
	case literal == pattern && prefix:
		return strings.TrimPrefix(s, literal)
	case literal == pattern:
		return strings.TrimSuffix(s, literal)
	case op == shell.TrimPrefix:
		return s[first+len(literal):]
	case op == shell.TrimLongestPrefix:
		return s[last+len(literal):]
	case op == shell.TrimSuffix:
		return s[:last]
	}
	return s[:first]
}
