package sh

import (
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/launch"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

// maxArguments bounds the arguments of one command.
const maxArguments = 200_000

// A reading is one choice for each thing that can make the same words expand to different arguments.
type reading struct {
	zsh          bool // unquoted variables are not split, and no expansion is a glob
	emptyListing bool // a substitution that lists paths finds none
	choice       int  // the index of the value to use for the first quoted substitution that has several
}

// readings returns each argument list that words could become.
func (r *runner) readings(words []shell.Word, s state, in *stream.Input) [][]allowlist.Arg {
	e := expander{runner: r, state: s, in: in}
	lists := [][]allowlist.Arg{e.expand(words)}
	for choice := range e.variesBy.choice + 1 {
		for _, other := range [...]reading{{}, {zsh: true}, {emptyListing: true}, {zsh: true, emptyListing: true}} {
			other.choice = choice
			if other != e.reading && (e.variesBy.zsh || !other.zsh) && (e.variesBy.emptyListing || !other.emptyListing) {
				again := expander{runner: r, state: s, in: in, reading: other}
				lists = append(lists, again.expand(words))
			}
		}
	}
	return lists
}

// An expander turns words into arguments under one reading.
type expander struct {
	*runner
	state    state
	in       *stream.Input
	reading  reading
	variesBy reading // which options changed the expansion; its choice is the highest index to try

	args  []allowlist.Arg
	field field
}

// A field is the argument being built.
type field struct {
	stream.Value
	span    reason.Span
	pattern []shell.Text // the same text, divided into quoted and unquoted pieces
	outline stream.Outline
	started bool // it exists even if it is empty
	glob    bool
	loose   bool
}

func (e *expander) expand(words []shell.Word) []allowlist.Arg {
	e.args = make([]allowlist.Arg, 0, len(words))
	for _, word := range words {
		if len(word.Parts) == 1 {
			if only, ok := word.Parts[0].(shell.Text); ok && (only.Quoted || !strings.ContainsAny(only.Value, stream.GlobCharacters)) {
				e.args = append(e.args, allowlist.Arg{Text: only.Value, Span: word.Span})
				continue
			}
		}
		e.field = field{Value: stream.Text(""), span: word.Span}
		for _, part := range word.Parts {
			if e.Exhausted() {
				return nil
			}
			e.addPart(part, len(word.Parts) == 1)
		}
		e.endField()
	}
	return e.args
}

func (e *expander) addPart(part shell.Part, alone bool) {
	switch part := part.(type) {
	case shell.Text:
		e.add(stream.Text(part.Value), part.Quoted)
		return
	case shell.Variable:
		if oneWord := part.Name == "?" && part.Op == shell.Plain; !part.Quoted && !oneWord {
			e.addVariable(part)
			return
		}
	case shell.Substitution:
		if part.Quoted {
			e.add(e.choose(e.substitutions(part, e.state, e.in)), true)
		} else {
			e.addSubstitution(part, alone)
		}
		return
	case shell.List:
		e.addList(part, alone)
		return
	case shell.ProcessInput:
		e.Detach()
		e.substitute(part.Body, e.field.span, e.state, e.in)
		e.add(stream.Text(launch.PipeName), true)
		return
	}
	e.add(e.evaluate(part, e.state, e.in), true)
}

// choose returns the value that a substitution has in this reading. Only the first substitution with several values is
// tried with each of them. Any further one is unknown.
func (e *expander) choose(values []stream.Value) stream.Value {
	switch {
	case len(values) == 1:
		return values[0]
	case e.variesBy.choice > 0:
		return stream.Value{}
	}
	e.variesBy.choice = len(values) - 1
	return values[e.reading.choice]
}

func (e *expander) add(v stream.Value, quoted bool) {
	f := &e.field
	f.outline = f.outline.Plus(f.Value, v)
	f.Value, f.pattern = e.bounded(f.Plus(v), f.span), append(f.pattern, shell.Text{Value: v.Text, Quoted: quoted})
	f.started = f.started || quoted || v.Text != ""
	f.glob = f.glob || !quoted && strings.ContainsAny(v.Text, "*?[")
}

func (e *expander) addVariable(variable shell.Variable) {
	v := e.variable(variable, e.state)
	if v.Class != stream.Known || strings.ContainsAny(v.Text, " \t\n"+stream.GlobCharacters) {
		e.variesBy.zsh = true
		if e.reading.zsh && v.Class == stream.Known {
			e.add(v, true)
			return
		}
	}
	e.addSplit(v, variable.Span)
}

func (e *expander) addSubstitution(substitution shell.Substitution, alone bool) {
	printed := e.substitute(substitution.Body, substitution.Span, e.state, e.in).output.Print()
	if alone && printed.Listing {
		if names, ok := printed.Words(stream.GlobCharacters); ok {
			if e.variesBy.emptyListing = true; !e.reading.emptyListing {
				e.args = append(e.args, stream.LooseArgs(names, allowlist.Arg{Span: e.field.span})...)
			}
			return
		}
	}
	e.addSplit(printed.Substituted(), substitution.Span)
}

// addSplit adds an unquoted expansion. It is split at blanks, and bash also treats it as a glob.
func (e *expander) addSplit(v stream.Value, at reason.Span) {
	if v.Class != stream.Known || strings.Contains(v.Text, `\`) {
		if v.Widened() == stream.Anything {
			e.Report(reason.UnknownValue.At(at, "unquoted, this could be a glob that lists any folder").
				WithHint("put it in double quotes"))
		}
		if strings.ContainsFunc(v.Likely, stream.IsBlank) {
			v.Likely = ""
		}
		e.add(stream.Value{Class: v.Widened(), Likely: v.Likely}, true)
		e.field.loose = true
		return
	}
	e.variesBy.zsh = e.variesBy.zsh || strings.ContainsAny(v.Text, stream.GlobCharacters) || e.field.glob && strings.ContainsAny(v.Text, stream.SetCharacters)
	for rest := v.Text; rest != "" && !e.Exhausted(); {
		end := strings.IndexFunc(rest, stream.IsBlank)
		if end < 0 {
			e.add(stream.Text(rest), e.reading.zsh)
			return
		}
		if end > 0 {
			e.add(stream.Text(rest[:end]), e.reading.zsh)
		}
		e.endField()
		rest = rest[end+1:]
	}
}

func (e *expander) endField() {
	f := e.field
	e.field = field{Value: stream.Text(""), span: f.span}
	arg := f.Arg(f.span)
	if e.Outline(f.span, f.outline); arg.Unknown {
		e.NoteLikely(f.span, f.Likely)
	}
	if f.loose {
		arg.Text, arg.Loose = "", true // any of its words could be a flag
	}
	switch {
	case f.glob && arg.Unknown:
		e.Report(reason.UnknownValue.At(f.span, "part of this glob is not known until the command runs"))
		e.args = append(e.args, arg)
	case f.glob:
		e.args = append(e.args, e.glob(arg, f.pattern)...)
	case f.started:
		e.args = append(e.args, arg)
	}
	if len(e.args) > maxArguments {
		e.GiveUp(reason.TooComplex.At(f.span, "the command would get more than %d arguments", maxArguments))
	}
}

// glob returns the matches of a pattern. With none, bash passes the pattern itself.
func (e *expander) glob(literal allowlist.Arg, parts []shell.Text) []allowlist.Arg {
	if literal.Text == "[" {
		return []allowlist.Arg{literal}
	}
	if strings.Contains(literal.Text[strings.IndexAny(literal.Text, "*?["):], "//") {
		e.Report(reason.AmbiguousSyntax.At(literal.Span, "shells differ on // after a glob").WithHint("write one slash"))
	}
	if e.dialect == shell.POSIX && strings.Contains(literal.Text, "[^") {
		e.Report(reason.AmbiguousSyntax.At(literal.Span, "shells differ on [^, since dash takes the ^ for an ordinary character").WithHint("write [!"))
	}
	e.CheckEnvironment("globs", literal.Span, "GLOBIGNORE", "BASHOPTS")
	var pattern strings.Builder
	for _, part := range parts {
		for i := range len(part.Value) {
			if part.Quoted && strings.IndexByte(stream.GlobCharacters+stream.SetCharacters, part.Value[i]) >= 0 {
				pattern.WriteByte('\\')
			}
			pattern.WriteByte(part.Value[i])
		}
	}
	return e.Glob(literal, pattern.String(), e.state.dir)
}
