package sh_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/effect/effecttest"
	"github.com/rocheck/rocheck/internal/testenv"
)

func TestEffectsThroughTheShell(t *testing.T) {
	req := effecttest.Project(t, "a", "b", "docs/x", "../tmp/other")
	req.Env = append(req.Env, "TMPDIR="+filepath.Join(req.Root, "../tmp"))
	if err := os.WriteFile(filepath.Join(req.Root, "list"), []byte("a\nb\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	effecttest.Expect(t, req, map[string]string{
		`clean() { rm -r "$@"; }; clean docs`: "delete docs",
		`old=(a b); rm "${old[@]}"`:           "delete a, delete b",
		`tmp=$(mktemp -d) && cp -r docs "$tmp"; rm -r "$tmp"`: "add-to ~/tmp, mkdir ~/tmp/tmp.XXXXXX6, read docs, copy ~/tmp/tmp.XXXXXX6, " +
			"copy ~/tmp/tmp.XXXXXX6/x, copy ~/tmp/tmp.XXXXXX6/docs, delete ~/tmp/tmp.XXXXXX6",
		`f=$(mktemp); echo x >"$f"`:       "add-to ~/tmp, replace ~/tmp/tmp.XXXXXX4",
		`rm "$(mktemp -u)"`:               "add-to ~/tmp, unknown, delete *?",
		`xargs rm <list`:                  "read list, delete a, delete b",
		`cat list | xargs rm`:             "read list, delete a, delete b",
		`echo docs >list; xargs rm <list`: "replace list, read list, unknown, delete a, delete b",
		`echo docs | xargs rm <list`:      "read list, unknown, delete *?",
		`printf 'a\nb\n' | xargs rm`:      "delete a, delete b",
	})
}

// A descriptor that the line has not opened may be inherited, so a write to it may go anywhere.
func TestEffectsOfADescriptorThatMayNotBeOpen(t *testing.T) {
	effecttest.Expect(t, effecttest.Project(t, "docs/a"), map[string]string{
		`exec 3>log && echo x >&3`:                      "replace log",
		`exec 3>log; (true && echo x >&3)`:              "replace log",
		`echo x 3>log >&3`:                              "replace log",
		`true 3>log; echo x >&3`:                        "unknown, replace log",
		`3>log; echo x >&3`:                             "unknown, replace log",
		`(exec 3>log); echo x >&3`:                      "unknown, replace log",
		`test -n a && exec 3>log; echo x >&3`:           "unknown, replace log",
		`if true; then exec 3>log; else echo x >&3; fi`: "unknown, replace log",
		`exec 3>log || echo x >&3`:                      "unknown, replace log",
		`! exec 3>log && echo x >&3`:                    "unknown, replace log",
		`exec 3>log | echo x >&3`:                       "unknown, replace log",
		`exec 3>log & echo x >&3`:                       "unknown, replace log",
		`exec 3>log; f() { echo >&3; }; f`:              "unknown, replace log",
		`exec 3>missing/log; echo x >&3`:                "unknown, replace missing/log",
		`exec 3>docs; echo x >&3`:                       "unknown, replace docs",
	})
}

func TestEffectsOfRedirectionsThatAsk(t *testing.T) {
	effecttest.Expect(t, effecttest.Project(t), map[string]string{
		`exec 3>log; echo x >&3; exec 3>&-`: "replace log",
		`exec 3>>log`:                       "unknown, append log",
		`exec 3>log >out`:                   "replace log, replace out, unknown",
		`exec 3<README.md; echo x >&3`:      "unknown",
		`echo x >&3`:                        "unknown",
		`exec 3>log; tee /dev/fd/3`:         "replace log, unknown, replace *",
		`exec 3>log; rm "a$(echo b >&3)"`:   "replace log, unknown, delete *?",
		`>log`:                              "replace log",
		`>>log 2>errors`:                    "append log, replace errors",
		`<README.md >log`:                   "unknown, read README.md, replace log",
		`cat() { true; }; cat; >/dev/null`:  "unknown",
		`echo a | { >log; xargs rm; }`:      "replace log, unknown, delete *?",
	})
}

func TestFdHandsItsNamesToACommand(t *testing.T) {
	testenv.Tool(t, "fdfind", "fd-find")
	req := effecttest.Project(t, "src/a.go", "keys/.env")
	for command, want := range map[string]bool{
		"fdfind -e go -x wc -l":         true,
		"fdfind -e go -X grep -n x {}":  true,
		`fdfind a src --exec cat {} \;`: true,
		"fdfind -H env -x cat":          false,
		`fdfind env -x cat \; -H`:       false,
		"fdfind -e go -x cat {//}/x":    false,
		"fdfind -e go -x {}":            false,
		"fdfind -e go -x rm":            false,
	} {
		if req.Command = command; analyzer.Check(t.Context(), req).Allowed() != want {
			t.Errorf("%s: want allowed to be %t", command, want)
		}
	}
}
