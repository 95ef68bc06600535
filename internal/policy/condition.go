package policy

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/tomldoc"
	"github.com/rocheck/rocheck/reason"
)

// A check is the form of [allowlist.Command.Check].
type check = func(*allowlist.Call) []reason.Finding

// addCheck makes an entry apply one more check.
func addCheck(c *allowlist.Command, next check) {
	if first := c.Check; first != nil {
		c.Check = func(call *allowlist.Call) []reason.Finding { return append(first(call), next(call)...) }
	} else {
		c.Check = next
	}
}

// requires reads an item such as "--check --diff": one of those flags has to be given.
func (d *decoder) requires(c *allowlist.Command, v *tomldoc.Value) {
	names := SplitNames(v.Text)
	if len(names) == 0 {
		d.fail(v.Line, `requires takes flags, as in ["--check"]`)
	}
	var roles []allowlist.Role
	for _, name := range names {
		i := slices.IndexFunc(c.Flags, func(row allowlist.Flag) bool { return text.IsOneOf(name, row.Names) })
		if i < 0 {
			d.fail(v.Line, "%s is required, so list it in flags too", name)
			return
		}
		// A role tells this row from a flag of the same name before the subcommand.
		c.Flags[i].Role = allowlist.Role("required by " + c.Name + ": " + c.Flags[i].Names)
		roles = append(roles, c.Flags[i].Role)
	}
	addCheck(c, func(call *allowlist.Call) []reason.Finding { return checkRequired(call, roles, names) })
}

func checkRequired(call *allowlist.Call, roles []allowlist.Role, names []string) []reason.Finding {
	hint := "add " + names[0] + " before the operands"
	for _, use := range call.Uses(roles...) {
		if !slices.ContainsFunc(call.Stray, func(stray allowlist.Value) bool { return stray.Text == use.Word }) {
			return nil
		}
		hint = "put " + use.Name + " before the operands, where it cannot be taken for one"
	}
	return []reason.Finding{reason.BadArgument.At(call.Span, "%s only reads with %s", call.Name, strings.Join(names, " or ")).WithHint(hint)}
}

// listedWords reads an operand such as "{pods,nodes}", and returns nil for any other.
func (d *decoder) listedWords(line int, operand string) []string {
	list, listed := strings.CutPrefix(operand, "{")
	if !listed {
		return nil
	}
	list, closed := strings.CutSuffix(list, "}")
	words := SplitNames(list)
	if !closed || len(words) == 0 || slices.ContainsFunc(words, func(word string) bool { return !isPlain(word) || word[0] == '-' }) {
		d.fail(line, `%q is not a list of plain words, as in "{pods,nodes}"`, operand)
	}
	return words
}

// onlyWords restricts the operand at an index, or with repeats all from there on.
func onlyWords(index int, repeats bool, words []string) check {
	return func(call *allowlist.Call) (findings []reason.Finding) {
		// Without the word, the program would choose what to do.
		if index >= len(call.Operands) || call.Operands[index].Loose {
			return []reason.Finding{reason.BadArgument.At(call.Span, "%s only reads with one of the words %s", call.Name, strings.Join(words, ", "))}
		}
		for i, operand := range call.Operands {
			if (i == index || repeats && i > index) && !slices.Contains(words, operand.Text) {
				findings = append(findings,
					reason.BadArgument.At(operand.Span, "%s takes only %s here, not %s", call.Name, strings.Join(words, ", "), operand.Text))
			}
		}
		for _, stray := range call.Stray {
			if stray.Kind == allowlist.Source {
				return append(findings, reason.BadArgument.At(stray.Span, "%s may take %s for an operand", call.Name, stray.Text).
					WithHint("put the flags first"))
			}
		}
		return findings
	}
}
