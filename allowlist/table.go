package allowlist

import "iter"

// families are the whole table. Entries are held by pointer, which the linker
// fills in; an entry held by value would be copied at every start.
var families = [...][]*Command{
	gitTools, lineTools, searchTools, scriptTools, builtins, wrappers, fileTools, layoutTools, valueTools,
	checksumTools, archiveTools, identityTools, ghTools, systemTools,
}

// All yields a copy of every built-in entry, those of packs included.
func All() iter.Seq[*Command] {
	return func(yield func(*Command) bool) {
		for _, family := range families {
			for _, entry := range family {
				if !yield(entry.clone()) {
					return
				}
			}
		}
	}
}

// Lookup returns a copy of the built-in entry for a program, or nil.
func Lookup(program string) *Command {
	for _, family := range families {
		if entry := Find(family, program); entry != nil {
			return entry.clone()
		}
	}
	return nil
}

// Find returns the entry of commands that has the given name, or nil.
func Find(commands []*Command, name string) *Command {
	for _, entry := range commands {
		if spells(entry.Name, name) {
			return entry
		}
	}
	return nil
}
