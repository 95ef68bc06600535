package filetools

import (
	"strings"
	"testing"
)

// A diff that is understood names only files that stand in it.
func FuzzParseDiff(f *testing.F) {
	f.Add("--- a/x\t2020\n+++ b/x\n@@ -1,2 +1 @@\n a\n-b\n\\ No newline at end of file\n")
	f.Add("diff --git a/x b/y\nrename from x\nrename to y\ndiff --git a/z b/z\nnew file mode 100644\n")
	f.Fuzz(func(t *testing.T, text string) {
		files, understood := parseDiff(text)
		if understood != (files != nil) {
			t.Errorf("understood is %t for %v", understood, files)
		}
		for _, file := range files {
			for _, name := range file.names {
				if !strings.Contains(text, name) {
					t.Errorf("the diff does not hold the name %q", name)
				}
			}
		}
	})
}
