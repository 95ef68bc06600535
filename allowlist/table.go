package allowlist

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/text"
)

// families are the whole table. Entries are held by pointer, which the linker
// fills in; an entry held by value would be copied at every start.
var families = [...][]*Command{
	gitTools, lineTools, searchTools, scriptTools, builtins, wrappers, fileTools, layoutTools, valueTools,
	checksumTools, archiveTools, identityTools, ghTools, systemTools,
	dataTools, viewers, codeTools, binaryTools, macTools, versionQueries, dockerTools, kubectlTools,
}

// otherFamilies are the programs that do more than read. A reader is here too if
// its other forms have a grammar of their own.
var otherFamilies = [...][]*Command{
	fileWriters, copiers, editors, archivers, compressors, networkTools, launchers, interpreters, buildTools, services, agentTools,
	containerTools, clusterTools, provisioners, cloudClients, hostingClients, databaseClients, migrators, diskTools, systemManagers, keyKeepers,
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
	return findReader(program).clone()
}

// Internal is for rocheck's own packages, and no other can name its argument. What it returns may change.
func Internal(program.Inside) program.Catalogue[Command, Arg, Call] {
	return program.Catalogue[Command, Arg, Call]{Reader: findReader, Known: findKnown, Inherits: inherits, Describe: describe}
}

// findKnown prefers the entry of a program that does more than read.
func findKnown(spelling string) *Command {
	plain, _, _ := strings.Cut(strings.ToLower(spelling), "@")
	plain = strings.TrimSuffix(plain, ".exe")
	for _, name := range slices.Compact([]string{spelling, plain, strings.TrimRight(plain, text.Digits+".-")}) {
		if entry := cmp.Or(findOther(name), findReader(name)); entry != nil && !entry.Behavior.Does.Has(program.SomeForms) {
			return entry
		}
	}
	return nil
}

// Refusal returns the row that says why a well-known program never passes, or nil.
func Refusal(program string) *Forbidden {
	entry := findOther(program)
	if entry == nil || entry.Behavior.Code == "" {
		return nil
	}
	return &Forbidden{Names: entry.Name, Code: entry.Behavior.Code, Does: entry.Behavior.Why}
}

func inherits(variable string) bool {
	return slices.ContainsFunc(families[:], func(family []*Command) bool {
		return slices.ContainsFunc(family, func(entry *Command) bool {
			return slices.Contains(entry.Env, variable) && program.IsFirstReader(entry.Names()[0])
		})
	})
}

// Find returns the entry of commands that has the given name, or nil.
func Find(commands []*Command, name string) *Command {
	for _, entry := range commands {
		if text.IsOneOf(name, entry.Name) {
			return entry
		}
	}
	return nil
}
