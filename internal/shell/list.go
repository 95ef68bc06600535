package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rocheck/rocheck/reason"
)

// Arguments is the name under which $1, $2 and so on are a list.
const Arguments = "@"

// Array is NAME=(words), or with Appends NAME+=(words).
type Array struct {
	Span    reason.Span
	Name    string
	Items   []Word
	Appends bool
}

// List is an expansion of an array, or of the [Arguments].
type List struct {
	Span   reason.Span
	Name   string
	Quoted bool
	Takes  Take
	Index  int // as written: bash counts from 0, and zsh from 1
}

// A Take says which part of a list an expansion yields.
type Take uint8

// The ways to expand a list.
const (
	Each   Take = iota // ${a[@]}, $@
	Joined             // ${a[*]}, $*
	Count              // ${#a[@]}, $#
	One                // ${a[1]}
)

// array lowers the assignment of an array, which has to be a command of its own.
func (l *lowerer) array(assign *syntax.Assign) Node {
	words := make([]*syntax.Word, len(assign.Array.Elems))
	for i, element := range assign.Array.Elems {
		if words[i] = element.Value; element.Index != nil || element.Value == nil {
			return l.unsupported(assign, "subscripts in the assignment of an array")
		}
	}
	if assign.Index != nil || l.hasComment(assign) || l.substitution != nil || !l.endsCommand(l.span(assign).End) {
		return l.unsupported(assign, "an array with a comment in it, with text after it or inside a substitution")
	}
	return Array{Span: l.span(assign), Name: assign.Name.Value, Items: l.words(words), Appends: assign.Append}
}

func (l *lowerer) endsCommand(offset int) bool {
	return l.endsWord(offset) || strings.IndexByte("&)", l.src[offset]) >= 0
}

// list reads the expansion of a list. As for a variable, the accepted forms are recognised by their source text.
func (l *lowerer) list(exp *syntax.ParamExp, quoted bool) (List, bool) {
	name := exp.Param.Value
	list := List{Span: l.span(exp), Name: name, Quoted: quoted}
	source := l.source(exp)
	if take, special := strings.CutPrefix(strings.NewReplacer("{", "", "}", "").Replace(source), "$"); special && len(take) == 1 {
		index := strings.Index("@*#", take)
		list.Name, list.Takes = Arguments, [...]Take{Each, Joined, Count}[max(index, 0)]
		// zsh reads $#x as the length of x. It also reads a subscript or a modifier after $@, $* or $#.
		rest := l.src[list.Span.End:] + " "
		return list, index >= 0 && (source != "$"+take || strings.IndexByte(" \t\n\";)|", rest[0]) >= 0)
	}
	subscript := strings.TrimSuffix(strings.TrimPrefix(source, "${"+name+"["), "]}")
	index, numbered := PlainNumber(subscript)
	switch {
	case source == "${#"+name+"[@]}":
		list.Takes = Count
	case subscript == "*":
		list.Takes = Joined
	case numbered:
		list.Takes, list.Index = One, index
	case subscript != "@":
		return list, false
	}
	return list, IsName(name)
}
