package policy

import (
	"cmp"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/tomldoc"
	"github.com/rocheck/rocheck/reason"
)

func (d *decoder) flags(c *allowlist.Command, kinds []allowlist.Kind, accepted, forbidden []*tomldoc.Value) {
	lines := map[string]int{}
	declare := func(line int, names string) {
		for name := range strings.FieldsSeq(names) {
			if first, twice := lines[name]; twice {
				d.fail(line, "%s is already listed on line %d", name, first)
			}
			lines[name] = line
			if problem := misspelling(name, c.Style); problem != "" {
				d.fail(line, "%q %s", name, problem)
			}
		}
	}
	c.Flags = each(accepted, func(v *tomldoc.Value) allowlist.Flag { return d.flag(v, kinds) })
	for i, row := range c.Flags {
		declare(accepted[i].Line, row.Names)
	}
	c.Forbidden = each(forbidden, d.forbidden)
	for i, row := range c.Forbidden {
		declare(forbidden[i].Line, row.Names)
	}
}

// misspelling says why the matcher would never find name on a line, if so.
func misspelling(name string, style allowlist.Style) string {
	switch {
	case !isPlain(name), strings.Contains(name, "="), strings.Trim(name, "-") == "":
		return "is not the name of a flag"
	case style != allowlist.Words && len(name) > len("-x") && name[0] == '-' && name[1] != '-' && name != allowlist.BareNumber:
		return `would be read as several flags of one letter: list those, or set style = "words"`
	}
	return ""
}

// flag reads "-v --verbose", "-f --file <file>" or "--color[=<text>]".
func (d *decoder) flag(v *tomldoc.Value, kinds []allowlist.Kind) allowlist.Flag {
	names, kind, valued := strings.Cut(v.Text, "<")
	var flag allowlist.Flag
	if valued {
		closing := ">"
		if before, optional := strings.CutSuffix(names, "[="); optional {
			names, closing, flag.Arity = before, ">]", allowlist.Attached
		}
		kind, closed := strings.CutSuffix(kind, closing)
		if !closed {
			d.fail(v.Line, "%q must end with its one value, as in --file <file> or --color[=<text>]", v.Text)
		}
		names = strings.TrimSuffix(names, "=")
		flag.Value = choose(d, v.Line, "kind", kind, kinds, allowlist.Kind.String)
	}
	spellings := SplitNames(names)
	if flags := countFlags(spellings); flags == 0 || flags < len(spellings) {
		d.fail(v.Line, `%q is not the spellings of a flag and the kind of its value, as in "-f --file <file>"`, v.Text)
	}
	flag.Names = strings.Join(spellings, " ")
	return flag
}

// SplitNames parts the spellings of a flag. It also takes the commas of a line that was copied from --help.
func SplitNames(names string) []string {
	return strings.Fields(strings.ReplaceAll(names, ",", " "))
}

func countFlags(names []string) (count int) {
	for _, name := range names {
		if name[0] == '-' {
			count++
		}
	}
	return count
}

// A harm is what a forbidden row would do, with the codes for it.
type harm struct {
	name             string
	flag, subcommand reason.Code
	does             string
}

func (h harm) String() string { return h.name }

func harms() []harm {
	return []harm{
		{"writes", reason.FlagWrites, reason.CommandWrites, "write"},
		{"runs", reason.FlagRuns, reason.CommandRuns, "run a program"},
		{"network", reason.FlagNetwork, reason.CommandNetwork, "use the network"},
		{"outside", reason.FlagReads, reason.OutsideProject, "read what the line does not name"},
		{"secret", reason.FlagReveals, reason.CommandReveals, "print a secret"},
	}
}

func (d *decoder) forbidden(table *tomldoc.Value) allowlist.Forbidden {
	d.table(table, tableKeys("command.forbidden")...)
	names := SplitNames(d.required(table, "names"))
	chosen := choose(d, table.Line, "effect", d.required(table, "effect"), harms(), harm.String)
	row := allowlist.Forbidden{
		Names: strings.Join(names, " "), Code: chosen.flag,
		Does: cmp.Or(d.text(table.Get("does")), chosen.does), Hint: d.text(table.Get("hint")),
	}
	if flags := countFlags(names); flags == 0 {
		row.Code = chosen.subcommand
	} else if flags < len(names) {
		d.fail(table.Line, "%q mixes flags and subcommands: give each a row", row.Names)
	}
	return row
}
