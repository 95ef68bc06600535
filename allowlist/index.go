package allowlist

import (
	"slices"
	"strings"
)

// The hook looks up dozens of names at each start, and walking the table to find them would cost
// as much as judging the command. So the names are sorted beforehand, in index_generated.go.
//
//go:generate go test -run TestIndexIsCurrent -update

// An indexRow says where the first entry with a name stands.
type indexRow struct {
	name          string
	family, entry uint8
}

// findReader returns the entry of families that has a name, or nil.
func findReader(name string) *Command {
	return findIndexed(families[:], readerIndex[:], name)
}

// findOther returns the entry of otherFamilies that has a name, or nil.
func findOther(name string) *Command {
	return findIndexed(otherFamilies[:], otherIndex[:], name)
}

func findIndexed(families [][]*Command, index []indexRow, name string) *Command {
	i, found := slices.BinarySearchFunc(index, name, func(row indexRow, name string) int { return strings.Compare(row.name, name) })
	if !found {
		return nil
	}
	return families[index[i].family][index[i].entry]
}
