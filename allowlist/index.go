package allowlist

import (
	"slices"
	"strings"
	"sync"
)

// index is a hash table of every entry, by each of its names. A policy's tasks need dozens of searches at each start
// of the hook, and a map of this size would cost as much as judging a command. A test keeps it from filling up.
var index struct {
	build sync.Once
	slots [2048]*Command
}

// findNamed returns the entry for a name, or nil. That of a program that does more than read comes first.
func findNamed(name string) *Command {
	index.build.Do(buildIndex)
	return *slotOf(name)
}

func buildIndex() {
	for _, family := range slices.Concat(otherFamilies[:], families[:]) {
		for _, entry := range family {
			for name := range strings.SplitSeq(entry.Name, " ") {
				if slot := slotOf(name); *slot == nil {
					*slot = entry
				}
			}
		}
	}
}

// slotOf returns the slot of the first entry with a name, or else the free one where it belongs.
func slotOf(name string) **Command {
	var hash uint32
	for i := range len(name) {
		hash = (hash ^ uint32(name[i])) * 16777619
	}
	for ; ; hash++ {
		if slot := &index.slots[hash%uint32(len(index.slots))]; *slot == nil || spells((*slot).Name, name) {
			return slot
		}
	}
}
