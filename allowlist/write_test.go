package allowlist

import (
	"slices"
	"testing"
)

func TestWritersAreValid(t *testing.T) {
	for _, entry := range slices.Concat(fileWriters, copiers, editors, archivers, compressors) {
		for _, fault := range faults(entry) {
			t.Errorf("%s: %s", entry.Name, fault)
		}
	}
}
