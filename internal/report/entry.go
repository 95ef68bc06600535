package report

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/text"
)

// Entry writes what the table accepts and forbids for a program or subcommand, here called name.
// It needs a pack that is off, or "".
func (p Printer) Entry(name string, entry *allowlist.Command, needs allowlist.Pack) {
	p.printf("%s\n", p.paint(bold, text.Visible(synopsis(name, entry))))
	if entry.Summary != "" {
		p.paragraph(entry.Summary)
	}
	if names := entry.Names(); len(names) > 1 {
		p.paragraph("Its names: " + strings.Join(names, ", "))
	}
	p.section("Subcommands", subcommandRows(entry))
	p.section("Accepted flags, by their value", flagRows(entry))
	p.section("Forbidden", forbiddenRows(entry))
	p.section("Values", kindRows(entry))
	if entry.Env != nil {
		p.section("Asks while one of these is set", []row{{name: strings.Join(entry.Env, " ")}})
	}
	if needs != "" {
		p.printf("\nIt asks until your policy has packs = [%q].\n", needs)
	}
}

// Refusal writes why a program or subcommand has no entry.
func (p Printer) Refusal(name string, why *allowlist.Forbidden) {
	p.paragraph(name + " always asks: it " + consequence(why))
}

func consequence(why *allowlist.Forbidden) string {
	return "would " + why.Does + " [" + string(why.Code) + "]"
}

func synopsis(name string, entry *allowlist.Command) string {
	words := []string{name}
	for range entry.AllFlags() {
		words = append(words, "[FLAGS]")
		break
	}
	if entry.Subcommands != nil && entry.Bare {
		words = append(words, "[SUBCOMMAND]")
	} else if entry.Subcommands != nil {
		words = append(words, "SUBCOMMAND")
	}
	for _, kind := range entry.Operands {
		words = append(words, placeholder(kind))
	}
	if entry.Rest != allowlist.None {
		words = append(words, placeholder(entry.Rest)+"...")
	}
	return strings.Join(words, " ")
}

func placeholder(kind allowlist.Kind) string {
	return "<" + kind.String() + ">"
}

func subcommandRows(entry *allowlist.Command) []row {
	var rows []row
	for _, sub := range entry.Subcommands {
		rows = append(rows, row{sub.Name, sub.Summary})
	}
	return sorted(rows)
}

// flagRows puts together all the flags that take the same value.
func flagRows(entry *allowlist.Command) []row {
	var rows []row
	for flag := range entry.AllFlags() {
		value := valueOf(flag)
		if i := slices.IndexFunc(rows, func(r row) bool { return r.name == value }); i >= 0 {
			rows[i].detail += " " + flag.Names
		} else {
			rows = append(rows, row{value, flag.Names})
		}
	}
	return sorted(rows)
}

func valueOf(flag *allowlist.Flag) string {
	switch {
	case flag.Value == allowlist.None:
		return "(none)"
	case flag.Arity == allowlist.Attached:
		return "[=" + placeholder(flag.Value) + "]"
	case flag.Second != allowlist.None:
		return placeholder(flag.Value) + " " + placeholder(flag.Second)
	}
	return placeholder(flag.Value)
}

// kindRows explains the kinds of value that an entry uses, but for those that need no words.
func kindRows(entry *allowlist.Command) []row {
	kinds := append(slices.Clone(entry.Operands), entry.Rest)
	for flag := range entry.AllFlags() {
		kinds = append(kinds, flag.Value, flag.Second)
	}
	slices.Sort(kinds)
	var rows []row
	for _, kind := range slices.Compact(kinds) {
		if meaning := meaningOf(kind); meaning != "" {
			rows = append(rows, row{placeholder(kind), meaning})
		}
	}
	return rows
}

func meaningOf(kind allowlist.Kind) string {
	switch kind {
	case allowlist.Source:
		return "text that is examined, so only some values pass"
	case allowlist.Path:
		return "a path that is looked at or listed, but not opened"
	case allowlist.Folder:
		return "text that some versions list as a folder, so it may not lead outside"
	case allowlist.Tree:
		return "a file, or a folder whose every file may be read"
	case allowlist.Output:
		return "a file that is written, so giving one asks"
	case allowlist.Program, allowlist.Exec, allowlist.Script:
		return "a command, which is judged in turn"
	}
	return ""
}

func forbiddenRows(entry *allowlist.Command) []row {
	var rows []row
	for forbidden := range entry.AllForbidden() {
		rows = append(rows, row{forbidden.Names, consequence(forbidden)})
	}
	return rows
}

func sorted(rows []row) []row {
	slices.SortFunc(rows, func(a, b row) int { return strings.Compare(a.name, b.name) })
	return rows
}
