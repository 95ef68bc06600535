package filetools_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/effect/effecttest"
)

func TestSed(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the effects of sed -i go by the system")
	}
	expect(t, map[string]string{
		"sed -i s/x/y/ a":                    "read a, substitute a",
		"sed -Ei -e s/x/y/ -e '2{s/y//}' a":  "read a, substitute a",
		"sed -i -e s/x/y/ -e 1d a":           "read a, edit a",
		"sed -ni s/x/y/p a":                  "read a, edit a",
		"sed -i.bak s/x/y/ a":                "read a, copy a.bak, substitute a",
		"sed -ie s/x/y/ a":                   "read a, copy ae, substitute a",
		"sed -i '' s/x/y/ a":                 "read a, substitute a",
		"sed -i '' -e s/x/y/ a":              "read a, substitute a",
		"sed -i .bak s/x/y/ a":               "read a, copy a.bak, substitute a",
		"sed -i -e s/x/y/ .env":              "read .env!, substitute .env!",
		"sed -i s/x/y/ guide":                "read docs/guide.md, copy guide",
		"sed -i~ --follow-symlinks 1d guide": "read docs/guide.md, copy docs/guide.md~, edit docs/guide.md",
		"sed -i'old/*' s/x/y/ a":             "unknown, read a, substitute a",
		"sed -n 's/x/y/w out; p' a":          "replace out; p, read a",
		"sed -i '1r .env' a":                 "read .env!, read a, edit a",
		"sed -i '1e make' a":                 "run *, read a, edit a",
		"sed -i -f - a <<< 's/x/y/w out'":    "replace out, read a, substitute a",
	})
}

func TestPatch(t *testing.T) {
	const hunk = "@@ -1 +1 @@\n--- x\n+++ y\n"
	patch := func(flags, diff string) string { return "patch " + flags + " <<'END'\n" + diff + "END" }
	const quiet = "--no-backup-if-mismatch -r - "
	deep := strings.Repeat("d/", 70) + "x"
	expect(t, map[string]string{
		patch("-p1", "--- x/a\n+++ y/a\n"+hunk):                                    "read a, copy a.orig, edit a, replace a.rej",
		patch(quiet+"-p0 -d src", "--- main.go.old\tnow\n+++ main.go\tnow\n"+hunk): "read src/main.go, edit src/main.go",
		patch(quiet+"-p1", "--- /dev/null\n+++ b/new/x\n@@ -0,0 +1 @@\n+x\n"):      "mkdir new, edit new/x",
		patch(quiet+"-p1", "--- /dev/null\n+++ "+deep+"\n@@ -0,0 +1 @@\n+x\n"):     "unknown, edit *",
		patch(quiet+"-p1", "--- a/src/sub/x\n+++ /dev/null\n@@ -1 +0,0 @@\n-X\n"):  "read src/sub/x, edit src/sub/x, delete src/sub/x, rmdir src/sub",
		patch(quiet+"-p1", "diff --git a/a b/c\nrename from a\nrename to c\n"):     "read a, edit a, delete a, edit c",
		patch("--dry-run", "--- a\n+++ a\n"+hunk):                                  "read a",
		patch("-o out b", "--- a\n+++ a\n"+hunk):                                   "read b, replace out, replace out.rej",
		patch(quiet, "--- a\n+++ a\n"+hunk+"  --- b\n  +++ b\n"):                   "unknown, write *",
		patch(quiet+"a", "1a\nx\n.\n"):                                             "unknown, read a, edit a",
		patch(quiet+"-p1", "diff --git a/l b/l\nnew file mode 120000\n"):           "unknown, write *",
		"echo x > b; patch -i b":                                                   "replace b, read b, unknown, write *",
	})
}

func TestPieces(t *testing.T) {
	expect(t, map[string]string{
		"dd if=.env of=new; cat new":        "read .env!, copy new, read new!",
		"dd of=a conv=notrunc oflag=append": "append a",
		"shred -u guide":                    "replace docs/guide.md, delete guide",
		"mktemp -d src/x.XXXX":              "add-to src",
		"mktemp -p docs":                    "add-to docs",
		"split -a 3 a docs/gui":             "read a, add-to docs, replace docs/guide.md",
		"split -x a src/p; rm src/p*":       "read a, add-to src, list src, unknown, delete src/p*",
	})
}

func TestSplitNamesItsPieces(t *testing.T) {
	req := effecttest.Project(t)
	if err := os.WriteFile(filepath.Join(req.Root, "a"), []byte("1\n2\n3\n4\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	effecttest.Expect(t, req, map[string]string{
		"split a":                  "read a, replace xaa",
		"split -l 2 a p-":          "read a, replace p-aa, replace p-ab",
		"split -d -b 3 a":          "read a, replace x00, replace x01, replace x02",
		"split -n 2 a .env.":       "read a, replace .env.aa!, replace .env.ab!",
		"split -n 91 a":            "read a, add-to .",
		"split -n l/2 a":           "read a, add-to .",
		"split -a 3 a":             "read a, add-to .",
		"split -b 010 a":           "read a, add-to .",
		"split -2 a":               "read a, add-to .",
		"echo 5 >>a; split -l 2 a": "append a, read a, add-to .",
		"./generate; split -l 2 a": "run ./generate?, read a, add-to .",
	})
}

func TestOutputFlags(t *testing.T) {
	expect(t, map[string]string{
		"base64 -i a -o out": "read a, replace out",
		"iconv -o out a":     "replace out, read a",
		"xxd a out":          "read a, replace out",
	})
}
