package sh

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/stream"
	"github.com/rocheck/rocheck/reason"
)

// anyItems returns a list of which nothing is known.
func anyItems() []allowlist.Arg {
	return []allowlist.Arg{{Unknown: true, Loose: true}}
}

// unsureItems returns a list that may not even have been set on this line.
func unsureItems() []allowlist.Arg {
	return append(anyItems(), anyItems()...)
}

func isLoose(item allowlist.Arg) bool { return item.Loose }

func (r *runner) assignArray(node shell.Array, s state, in *stream.Input) flow {
	r.checkAssignable(node.Name, node.Span)
	r.noteText(node.Name, stream.Value{}, node.Span)
	r.CheckPipes(pipesIn(node.Items), nil)
	var earlier []allowlist.Arg
	if node.Appends {
		earlier = r.items(shell.List{Span: node.Span, Name: node.Name}, s)
	}
	var readings [][]allowlist.Arg
	r.Keep(node.Name, func() {
		r.Recall(node.Name, node.Span)
		readings = r.readings(node.Items, s, in)
	})
	var states []state
	for _, items := range readings {
		r.DoubtUnlisted(items)
		for _, item := range items {
			if strings.HasPrefix(item.Text, "[") || item.Unknown && !item.Numeric && item.Text == "" {
				r.Report(reason.UnknownValue.At(item.Span, "this may start with [, and then bash may evaluate a subscript as code"))
			}
		}
		if len(earlier)+len(items) > maxArguments {
			r.GiveUp(reason.TooComplex.At(node.Span, "the array would have more than %d items", maxArguments))
			break
		}
		states = union(states, []state{s.without(node.Name).withList(node.Name, slices.Concat(earlier, items))})
	}
	return flow{succeeded: states, failed: states}
}

// items returns what a list holds.
func (r *runner) items(list shell.List, s state) []allowlist.Arg {
	items, set := s.lists[list.Name]
	switch {
	case set && !slices.Equal(items, unsureItems()):
		r.Recall(list.Name, list.Span)
		return items
	case list.Name == shell.Arguments:
		r.Report(reason.UnknownValue.At(list.Span, "the shell's arguments are not known until the command runs"))
	default:
		r.Report(reason.SecretVariable.At(list.Span, "%s is not an array that is set on this line, so it may hold a secret", list.Name))
	}
	return anyItems()
}

// itemAt returns the item at an index that counts from 0. It reports false if it is not certain which item has that index.
func itemAt(items []allowlist.Arg, index int) (stream.Value, bool) {
	switch {
	case slices.ContainsFunc(items[:min(index+1, len(items))], isLoose):
		return stream.Value{}, false
	case index < 0 || index >= len(items):
		return stream.Text(""), true
	}
	return stream.ValueOf(items[index]), true
}

// argument returns $1, $2 and so on, if that is known.
func (r *runner) argument(name string, s state) (stream.Value, bool) {
	items, set := s.lists[shell.Arguments]
	number, err := strconv.Atoi(name)
	if !set || err != nil || number == 0 || number > len(items) && !r.Refines() {
		return stream.Value{}, false
	}
	return itemAt(items, number-1)
}

// listValue returns the expansion of a list as one text.
func (r *runner) listValue(list shell.List, s state) stream.Value {
	items := r.items(list, s)
	switch list.Takes {
	case shell.Count:
		return anyNumber()
	case shell.One:
		inBash, _ := itemAt(items, list.Index)
		inZsh, _ := itemAt(items, list.Index-1)
		return inBash.Or(inZsh)
	}
	joined := stream.Text("")
	for i, item := range items {
		if item.Loose {
			return stream.Value{}
		}
		if i > 0 {
			joined = joined.Plus(stream.Text(" "))
		}
		joined = r.bounded(joined.Plus(stream.ValueOf(item)), list.Span)
	}
	return joined
}

// addList adds the expansion of a list to the arguments.
func (e *expander) addList(list shell.List, alone bool) {
	if list.Takes == shell.Count || list.Takes == shell.Joined && list.Quoted {
		e.add(e.listValue(list, e.state), true)
		return
	}
	items := e.items(list, e.state)
	// Unquoted, bash splits each item and takes it for a glob, and zsh does neither.
	if !list.Quoted && slices.ContainsFunc(items, func(item allowlist.Arg) bool {
		return item.Unknown || item.Text == "" || strings.ContainsAny(item.Text, " \t\n"+stream.GlobCharacters+"]!^")
	}) {
		e.Report(reason.UnknownValue.At(list.Span, "unquoted, an item of this list could be split, or be a glob").WithHint("put it in double quotes"))
	}
	switch {
	case list.Takes == shell.One:
		index := list.Index
		if e.variesBy.zsh = true; e.reading.zsh {
			index--
		}
		v, _ := itemAt(items, index)
		e.add(v, list.Quoted || v.Class != stream.Known)
	case alone:
		for _, item := range items {
			item.Span = e.field.span
			e.args = append(e.args, item)
		}
	default:
		e.add(stream.Value{}, true)
		e.field.loose = true
	}
}

// shift judges the builtin shift, which fails if there are too few arguments.
func (r *runner) shift(call *allowlist.Call, s state) flow {
	count, items := 1, r.items(shell.List{Span: call.Span, Name: shell.Arguments}, s)
	for _, operand := range call.Operands {
		var plain bool
		if count, plain = shell.PlainNumber(operand.Text); !plain {
			r.Report(reason.BadArgument.At(operand.Span, "%s is not a plain number, and zsh would evaluate it as code", operand.Text))
			return unchanged(s)
		}
	}
	switch {
	case slices.ContainsFunc(items[:min(count, len(items))], isLoose):
		s = s.withList(shell.Arguments, anyItems())
	case count <= len(items):
		s = s.withList(shell.Arguments, items[count:])
	}
	return unchanged(s)
}
