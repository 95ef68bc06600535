package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/catalogue"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
)

// An assembly nests a file's entries into one for each program. That of a program
// which the first release had is a copy of rocheck's own, with further subcommands.
// Under any other name, the file's entry hides whatever the table has.
type assembly struct {
	*decoder
	lookup func(program string) *allowlist.Command // returns a copy
	own    map[*allowlist.Command]bool             // those that are not from the table
	top    allowlist.Command                       // its subcommands are the programs

	adopted map[*allowlist.Command]commandsByName // each command's own subcommands, which come before the table's
}

// commandsByName finds what [allowlist.Find] would, without a search, since a file may have thousands of entries.
type commandsByName map[string]*allowlist.Command

func indexByName(commands []*allowlist.Command) commandsByName {
	index := commandsByName{}
	for _, c := range slices.Backward(commands) {
		index.put(c)
	}
	return index
}

func (index commandsByName) put(c *allowlist.Command) {
	for _, name := range c.Names() {
		index[name] = c
	}
}

// assemble returns the entries that count, and the programs that they make up.
func (d *decoder) assemble(entries []*entry, lookup func(string) *allowlist.Command) (kept []*entry, _ []*allowlist.Command) {
	a := assembly{decoder: d, lookup: lookup, own: map[*allowlist.Command]bool{}, adopted: map[*allowlist.Command]commandsByName{}}
	parentsFirst := func(a, b *entry) int { return len(a.words) - len(b.words) }
	slices.SortStableFunc(entries, parentsFirst)
	for _, e := range entries {
		if d.err == nil && a.admit(e) {
			a.insert(e)
			kept = append(kept, e)
		}
	}
	return kept, a.top.Subcommands
}

// admit reports whether the entry's program may be described, and fetches a built-in one.
func (a *assembly) admit(e *entry) bool {
	name, extends := e.words[0], len(e.words) > 1
	switch {
	case extends && (isContainerClient(name) || a.find(&a.top, name) != nil):
		return true
	case extends && text.IsOneOf(name, releasedPrograms):
		a.top.Subcommands = append(a.top.Subcommands, a.lookup(name))
		return true
	}
	return a.mayDescribe(e.line, name)
}

// isContainerClient names the refused programs that have subcommands which run nothing, such as ps.
func isContainerClient(name string) bool {
	return name == "docker" || name == "podman"
}

// mayDescribe reports whether a policy can let a program pass. Python runs python
// where names ignore case, and python3.13 is no other.
func (d *decoder) mayDescribe(line int, name string) bool {
	lower, known := strings.ToLower(name), catalogue.Known(name)
	switch {
	case text.IsOneOf(lower, releasedPrograms):
		d.fail(line, "%s is built in, and a policy cannot replace its rules: see 'rocheck list %s'", name, lower)
	case text.IsOneOf(lower, releasedRefusals), text.IsOneOf(strings.TrimRight(lower, "0123456789.-"), releasedRefusals):
		d.fail(line, "no policy can let %s pass, since it would %s", name, whyNever(known))
	case known != nil && known.Behavior.Does.Has(program.NeverReads):
		d.warn(line, "this entry is ignored: no policy can let %s pass, since it would %s", name, whyNever(known))
	default:
		return true
	}
	return false
}

const doesMore = "do more than read"

func whyNever(known *allowlist.Command) string {
	if known == nil {
		return doesMore
	}
	return cmp.Or(known.Behavior.Why, doesMore)
}

func (a *assembly) insert(e *entry) {
	parent := &a.top
	for i, word := range e.words {
		path, last := strings.Join(e.words[:i], " "), i == len(e.words)-1
		if i > 0 {
			a.makeRoom(parent, path, word, e.line)
		}
		next := a.find(parent, word)
		if accepted, _ := releasedSubcommands(path); i > 0 && !a.own[next] && !text.IsOneOf(word, accepted) {
			next = nil
		}
		switch {
		case next != nil && last:
			a.fail(e.line, "%s already has an entry, and nothing replaces one", e.name())
		case last:
			a.adopt(parent, &e.command)
		case next == nil:
			next = &allowlist.Command{Name: word}
			a.adopt(parent, next)
		}
		parent = next
	}
}

// adopt puts child before the table's own subcommands, so that it is the one found under its name.
func (a *assembly) adopt(parent, child *allowlist.Command) {
	if a.adopted[parent] == nil {
		a.adopted[parent] = commandsByName{}
	}
	parent.Subcommands, a.own[child] = slices.Insert(parent.Subcommands, len(a.adopted[parent]), child), true
	a.adopted[parent][child.Name] = child
}

// find returns the subcommand of parent that has a name, or nil.
func (a *assembly) find(parent *allowlist.Command, name string) *allowlist.Command {
	adopted := a.adopted[parent]
	return cmp.Or(adopted[name], allowlist.Find(parent.Subcommands[len(adopted):], name))
}

// makeRoom readies parent, whose whole name is path, to take a subcommand.
func (a *assembly) makeRoom(parent *allowlist.Command, path, subcommand string, line int) {
	row := parent.Forbids(subcommand)
	accepted, forbidden := releasedSubcommands(path)
	switch builtin := !a.own[parent]; {
	case builtin && accepted == "":
		a.fail(line, "%s is built in, and has no subcommands to add to", path)
	case builtin && text.IsOneOf(subcommand, forbidden), !builtin && row != nil:
		a.fail(line, "%s %s is forbidden, since it would %s", path, subcommand, cmp.Or(row, &allowlist.Forbidden{Does: doesMore}).Does)
	case slices.Equal(parent.Operands, []allowlist.Kind{allowlist.Program}):
		// A word that is none of the wrapper's subcommands is judged as a program.
		parent.Bare = true
	case takesOperands(parent):
		a.fail(line, "%s takes operands, so it cannot have subcommands too: any other would pass as an operand", path)
	}
}

func takesOperands(c *allowlist.Command) bool {
	return c.Operands != nil || c.Rest != allowlist.None
}

// graft adds the subcommands that another file describes for the same command, where it has none of that name.
func graft(c, other *allowlist.Command) {
	index := indexByName(c.Subcommands)
	for _, sub := range other.Subcommands {
		switch same := index[sub.Names()[0]]; {
		case same != nil && same.Behavior.Does.Has(program.LaterForm) && !sub.Behavior.Does.Has(program.LaterForm):
			c.Subcommands = slices.Insert(c.Subcommands, 0, sub) // it hides the table's
			index.put(sub)
		case same != nil:
			graft(same, sub)
		case !takesOperands(c) && c.Forbids(sub.Names()[0]) == nil:
			c.Bare = c.Bare || c.Subcommands == nil // it passed alone, and still does
			c.Subcommands = append(c.Subcommands, sub)
			index.put(sub)
		}
	}
}
