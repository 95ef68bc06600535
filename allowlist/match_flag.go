package allowlist

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

func (c *Command) flag(name string) *Flag {
	for row := range c.AllFlags() {
		if text.IsOneOf(name, row.Names) {
			return row
		}
	}
	return nil
}

// Forbids returns the row that forbids a flag or a subcommand, or nil.
func (c *Command) Forbids(name string) *Forbidden {
	for row := range c.AllForbidden() {
		if text.IsOneOf(name, row.Names) {
			return row
		}
	}
	return nil
}

// hasSingleDashWord reports whether word is listed whole, as xxd's -ps is, and so is not a bundle of short flags.
func (m *matcher) hasSingleDashWord(word string) bool {
	entry := m.call.Command
	return len(word) > 2 && word[1] != '-' && (entry.flag(word) != nil || entry.Forbids(word) != nil || m.further(word) != nil)
}

func (m *matcher) readFlag(arg Arg) {
	switch {
	case m.call.Command.Style == Words, m.hasSingleDashWord(arg.Text):
		m.readWhole(arg, arg.Text, "", false)
	case strings.HasPrefix(arg.Text, "--"):
		name, value, attached := strings.Cut(arg.Text, "=")
		m.readWhole(arg, name, value, attached)
	default:
		m.readBundle(arg)
	}
}

func (m *matcher) readWhole(arg Arg, name, value string, attached bool) {
	row := m.accept(arg, name)
	if row == nil && m.describing {
		name, row = m.abbreviated(name)
	}
	switch {
	case row == nil:
	case attached && row.Value == None:
		m.report(reason.BadArgument.At(arg.Span, "%s of %s takes no value", name, m.call.Name))
	default:
		m.use(arg, name, row, value, attached)
	}
}

func (m *matcher) readBundle(arg Arg) {
	for letters := arg.Text[1:]; letters != ""; {
		if after := strings.TrimLeft(letters, text.Digits); after != letters {
			if row := m.call.Command.flag(BareNumber); row != nil {
				count := Value{Arg: Arg{Text: strings.TrimSuffix(letters, after), Span: arg.Span}, Kind: Number}
				m.record(Use{Name: BareNumber, Word: arg.Text, Span: arg.Span, Role: row.Role, Value: count}, row)
				letters = after
				continue
			}
		}
		_, size := utf8.DecodeRuneInString(letters)
		name := "-" + letters[:size]
		letters = letters[size:]
		row := m.accept(arg, name)
		if row == nil && m.describing {
			continue // as if it took no value, so that the letters after it count
		}
		if row == nil {
			return
		}
		if row.Value != None {
			m.use(arg, name, row, letters, letters != "")
			return
		}
		m.use(arg, name, row, "", false)
	}
}

// accept returns the row for a flag, or reports why there is none.
func (m *matcher) accept(arg Arg, name string) *Flag {
	if row := m.further(name); row != nil {
		return row
	}
	entry := m.call.Command
	if row := entry.Forbids(name); row != nil {
		m.lost = true
		m.report(row.Code.At(arg.Span, "%s makes %s %s", name, m.call.Name, row.Does).WithHint(row.Hint))
		return nil
	}
	if row := entry.flag(name); row != nil && name != BareNumber && m.admits(row.does) {
		return row
	}
	m.lost = true
	m.report(reason.UnknownFlag.At(arg.Span, "%s is not among the flags of %s that are known to only read", name, m.call.Name).
		WithHint(entry.completion(name)))
	return nil
}

// completion is the hint for an abbreviation of exactly one accepted flag.
func (c *Command) completion(abbreviation string) string {
	found := completions(c.AllFlags(), abbreviation)
	if len(found) != 1 {
		return ""
	}
	return "if you mean " + found[0] + ", spell it out"
}

// completions returns the long flags that begin with abbreviation.
func completions(flags iter.Seq[*Flag], abbreviation string) []string {
	var found []string
	for row := range flags {
		for name := range strings.FieldsSeq(row.Names) {
			if strings.HasPrefix(abbreviation, "--") && strings.HasPrefix(name, abbreviation) {
				found = append(found, name)
			}
		}
	}
	return found
}

// use records an accepted flag, taking its values from the following words where they stand there.
func (m *matcher) use(arg Arg, name string, row *Flag, value string, attached bool) {
	use := Use{Name: name, Word: arg.Text, Span: arg.Span, Role: row.Role}
	switch {
	case row.Value == Exec:
		use.Argv = m.takeCommand(use)
	case attached:
		use.Value = Value{Arg: Arg{Text: value, Span: arg.Span, Unknown: arg.Unknown}, Kind: row.Value}
		m.checkValue(use.Value, false)
		m.checkEqualsSign(use)
	case row.Value == None, row.Arity == Attached, row.Arity == IfPresent && len(m.rest) == 0:
	default:
		use.Value, use.Detached = m.takeValue(use, row.Value), true
	}
	if row.date {
		m.checkZone(use.Value)
	}
	if row.Second != None {
		use.Second = m.takeValue(use, row.Second)
	}
	m.record(use, row)
}

func (m *matcher) record(use Use, row *Flag) {
	m.call.Flags = append(m.call.Flags, use)
	m.call.Behavior.Does |= row.does
	if m.describing {
		m.rows = append(m.rows, row.Names)
	}
}

// checkEqualsSign refuses -f=FILE. GNU and BSD tools take the = for part of the value; uutils, rg and fd drop it.
func (m *matcher) checkEqualsSign(use Use) {
	if value := use.Value; !strings.HasPrefix(use.Name, "--") && strings.HasPrefix(value.Text, "=") && value.Kind != Text && value.Kind != Number {
		m.report(valueDisputed(m.call, use, "put a space between "+use.Name+" and its value"))
	}
}

func (m *matcher) takeValue(use Use, kind Kind) Value {
	if len(m.rest) == 0 {
		m.report(reason.BadArgument.At(use.Span, "%s of %s needs a value", use.Name, m.call.Name))
		return Value{}
	}
	value := Value{Arg: m.next(), Kind: kind}
	m.checkValue(value, false)
	return value
}

func (m *matcher) takeCommand(use Use) []Arg {
	for i, arg := range m.rest {
		if arg.Unknown || arg.Loose {
			m.report(reason.UnknownValue.At(arg.Span, "this word could end the command of %s", use.Name))
		}
		if i > 0 && (arg.Text == ";" || arg.Text == "+" && m.rest[i-1].Text == "{}") {
			argv := m.rest[:i+1]
			m.rest = m.rest[i+1:]
			return argv
		}
		// BSD's find looks only at the first byte of a word, and busybox's stops at any +.
		if strings.HasPrefix(arg.Text, ";") || arg.Text == "+" || i > 0 && m.rest[i-1].Text == "{}" && strings.HasPrefix(arg.Text, "+") {
			m.report(reason.BadArgument.At(arg.Span, "%s ends the command of %s in some versions of %s", arg.Text, use.Name, m.call.Name))
		}
	}
	m.report(reason.BadArgument.At(use.Span, `%s needs a command that ends in \; or {} +`, use.Name))
	m.rest = nil
	return nil
}
