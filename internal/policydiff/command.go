package policydiff

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

// commandReaders has a reader for each key of a [[command]] table.
func commandReaders() map[string]reader {
	noEffect := func(_, _ *tomldoc.Value) []statement { return nil }
	return map[string]reader{
		"name":      noEffect,
		"summary":   noEffect,
		"style":     readWhole,
		"operands":  readWhole,
		"flags":     readFlags,
		"requires":  list{restricts, "requires %s", flagNames, nil}.read,
		"env":       list{restricts, "asks while %s is set", asWritten, nil}.read,
		"forbidden": readForbidden,
		"bare":      readBare,
		"examples":  readExamples,
	}
}

// readCommands goes into the keys of an entry only where both sides have it.
func readCommands(v, other *tomldoc.Value) []statement {
	var all []statement
	others := byWords(other, "name")
	for _, table := range v.Items {
		name := words(textOf(table, "name"))
		if others[name] == nil {
			all = append(all, wholeCommand(name, table, others))
			continue
		}
		for _, s := range readTable(commandReaders(), table, others[name]) {
			s.key, s.value, s.does = v.Key+"."+s.key, name+"\x00"+s.value, s.does+" for the command "+name
			all = append(all, s)
		}
	}
	return all
}

func wholeCommand(name string, table *tomldoc.Value, others map[string]*tomldoc.Value) statement {
	s := statement{key: table.Key, value: name, does: "allows the command " + name, line: table.Line, sense: permits}
	for _, flag := range items(table.Get("flags")) {
		s.does += " [" + flag.Text + "]"
	}
	for _, operand := range items(table.Get("operands")) {
		s.does += " <" + operand.Text + ">"
	}
	if hidesAnother(name, others) {
		s.sense, s.does = unordered, s.does+" by rules of its own"
	}
	return s
}

// hidesAnother reports whether something else decides for a command that has no entry:
// rocheck's own, or the entry of a parent that takes operands or has no other subcommand.
func hidesAnother(name string, entries map[string]*tomldoc.Value) bool {
	path := strings.Split(name, " ")
	builtin := allowlist.Lookup(path[0])
	for i := 1; i < len(path) && builtin != nil; i++ {
		builtin = allowlist.Find(builtin.Subcommands, path[i])
	}
	parent := strings.Join(path[:len(path)-1], " ")
	if builtin != nil || entries[parent] == nil {
		return builtin != nil
	}
	for sibling := range entries {
		if strings.HasPrefix(sibling, parent+" ") {
			return entries[parent].Get("operands") != nil
		}
	}
	return true
}

func flagNames(names string) string {
	return strings.Join(slices.Sorted(slices.Values(policy.SplitNames(names))), " ")
}

// readFlags makes a statement of each spelling, with the kind of its value.
func readFlags(v, _ *tomldoc.Value) []statement {
	var all []statement
	for _, flag := range v.Items {
		names, value := flag.Text, ""
		if i := strings.IndexAny(names, "=[<"); i >= 0 {
			names, value = names[:i], " "+strings.TrimPrefix(names[i:], "=")
		}
		for _, name := range policy.SplitNames(names) {
			all = append(all, list{permits, "allows the flag %s", asWritten, nil}.statement(v.Key, name+value, flag.Line))
		}
	}
	return all
}

func readForbidden(v, _ *tomldoc.Value) []statement {
	var all []statement
	for _, row := range v.Items {
		for _, name := range policy.SplitNames(textOf(row, "names")) {
			all = append(all, list{restricts, "forbids %s", asWritten, nil}.statement(v.Key, name, row.Line))
		}
	}
	return all
}

func readBare(v, _ *tomldoc.Value) []statement {
	if v.Text != "true" {
		return nil
	}
	return []statement{{key: v.Key, does: "allows a call with nothing after the name", line: v.Line, sense: permits}}
}

// readExamples reads the examples that must ask. They restrict the entry, so dropping one loosens.
func readExamples(v, _ *tomldoc.Value) []statement {
	all := list{restricts, "has the example ask: %s", asWritten, nil}.read(v.Get("ask"), nil)
	for i := range all {
		all[i].key = v.Key
	}
	return all
}
