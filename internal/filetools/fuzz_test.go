package filetools

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/testenv"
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

// A mode that counts as ordinary sets no special bit when chmod applies it to a file or a folder.
func FuzzMode(f *testing.F) {
	for _, mode := range []string{"755", "4755", "+0644", "u+x,go-w", "a=rX", "g-s+w", "u=g", "-t=r", "o+t"} {
		f.Add(mode)
	}
	chmod := testenv.Tool(f, "chmod", "coreutils")
	f.Fuzz(func(t *testing.T, mode string) {
		if maySetSpecialBit(allowlist.Arg{Text: mode}) {
			return
		}
		dir := testenv.Tree(t, "file", "folder/")
		changed := []string{filepath.Join(dir, "file"), filepath.Join(dir, "folder")}
		_ = exec.CommandContext(t.Context(), chmod, append([]string{"--", mode}, changed...)...).Run() // it refuses most modes
		for _, name := range changed {
			info, err := os.Stat(name)
			if err != nil {
				t.Fatal(err)
			}
			if info.Mode()&specialBits != 0 {
				t.Errorf("chmod %q leaves the mode %v", mode, info.Mode())
			}
		}
	})
}
