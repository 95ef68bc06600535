package allowlist

import (
	"cmp"
	"slices"
	"testing"
)

func TestIndexAgreesWithASearch(t *testing.T) {
	var names []string
	for _, entry := range slices.Concat(slices.Concat(otherFamilies[:], families[:])...) {
		names = append(names, entry.Names()...)
	}
	if len(names) > len(index.slots)*3/4 {
		t.Fatalf("%d names crowd the %d slots of the index: double them", len(names), len(index.slots))
	}
	for _, name := range append(names, "", "no-such-program", "fd fdfind") {
		if findNamed(name) != cmp.Or(findIn(otherFamilies[:], name), findReader(name)) {
			t.Errorf("the index has another entry for %q", name)
		}
	}
}
