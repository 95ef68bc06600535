package policy

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

// These methods read a value as one type. A nil value stands for a key that is absent.

// table checks that v is a table that has none but the given keys.
func (d *decoder) table(v *tomldoc.Value, keys ...string) {
	if v == nil {
		return
	}
	if v.Kind != tomldoc.Table && v.Kind != tomldoc.InlineTable {
		d.fail(v.Line, "%s takes a table, with the keys %s", v.Key, strings.Join(keys, ", "))
	}
	for _, field := range v.Items {
		switch {
		case d.err != nil, slices.Contains(keys, field.Key):
		case v.Key != "" && slices.Contains(topLevelKeys(), field.Key):
			d.fail(field.Line, "%s has become a key of the table on line %d: move it above the first table", field.Key, v.Line)
		default:
			d.fail(field.Line, "unknown key %.80q%s %s", field.Key, suggest(field.Key, keys), mayBeNewer)
		}
	}
}

func (d *decoder) items(v *tomldoc.Value) []*tomldoc.Value {
	switch {
	case v == nil:
	case v.Kind == tomldoc.String:
		d.fail(v.Line, "%s takes a list: write %[1]s = [%q]", v.Key, v.Text)
		return []*tomldoc.Value{v}
	case v.Kind == tomldoc.Table:
		d.fail(v.Line, "%s takes a list; the heading of a table in a list has two pairs of brackets", v.Key)
	case v.Kind != tomldoc.Array && v.Kind != tomldoc.ArrayTable:
		d.fail(v.Line, "%s takes a list, in brackets", v.Key)
	default:
		return v.Items
	}
	return nil
}

// texts returns the items of a list of strings, less any that is blank or no string, which is a fault.
func (d *decoder) texts(v *tomldoc.Value) []*tomldoc.Value {
	return slices.DeleteFunc(d.items(v), func(item *tomldoc.Value) bool { return d.filled(item) == "" })
}

func (d *decoder) text(v *tomldoc.Value) string {
	switch {
	case v == nil:
	case v.Kind != tomldoc.String:
		d.fail(v.Line, "%s takes text, in quotes", v.Key)
	case len(v.Text) > longestText:
		d.fail(v.Line, "%s has a text longer than the limit of %d KiB", v.Key, longestText>>10)
	default:
		return v.Text
	}
	return ""
}

// filled is text, for a value that may not be blank.
func (d *decoder) filled(v *tomldoc.Value) string {
	if strings.TrimSpace(d.text(v)) == "" {
		d.fail(v.Line, "%s has an empty text", v.Key)
		return ""
	}
	return v.Text
}

// required returns the string that table must have under key.
func (d *decoder) required(table *tomldoc.Value, key string) string {
	v := table.Get(key)
	if v == nil {
		d.fail(table.Line, "this table of %s needs the key %s", table.Key, key)
		return ""
	}
	return d.filled(v)
}

func (d *decoder) boolean(v *tomldoc.Value) bool {
	if v != nil && v.Kind != tomldoc.Bool {
		d.fail(v.Line, "%s takes true or false, without quotes", v.Key)
	}
	return v != nil && v.Text == "true"
}

// choose returns the option whose name is word.
func choose[T any](d *decoder, line int, what, word string, options []T, name func(T) string) (chosen T) {
	if i := slices.IndexFunc(options, func(option T) bool { return name(option) == word }); i >= 0 {
		return options[i]
	}
	if d.err == nil {
		d.fail(line, "unknown %s %q%s %s", what, word, suggest(word, each(options, name)), mayBeNewer)
	}
	return chosen
}

func each[From, To any](values []From, convert func(From) To) []To {
	all := slices.Grow([]To(nil), len(values))
	for _, v := range values {
		all = append(all, convert(v))
	}
	return all
}

const mayBeNewer = "(or it may need a newer rocheck)"

// suggest names the nearest candidate, or else all of them.
func suggest(word string, candidates []string) string {
	if nearest := text.Suggest(word, candidates); nearest != "" {
		return nearest
	}
	return "; there are " + strings.Join(candidates, ", ")
}
