package edit

import (
	"strings"
	"testing"
)

// Each line of a patch is shown at most once, whatever the file holds.
func FuzzPatch(f *testing.F) {
	f.Add("*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@ one\n-two\n+three\n*** Add File: c\n+x\n*** Delete File: d\n*** End Patch\n", "one\ntwo\n")
	f.Fuzz(func(t *testing.T, patch, content string) {
		kept := 0
		for _, s := range sections(patch) {
			s.diff(file{path: s.path, exists: true, text: content})
			kept += 1 + len(s.lines)
		}
		if all := strings.Count(patch, "\n") + 1; kept > all {
			t.Errorf("%d lines became %d", all, kept)
		}
	})
}
