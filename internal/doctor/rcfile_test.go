package doctor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/shell"
)

const rcFile = "\uFEFFalias cat=bat ll='ls -l'\r\n" + `# alias head=no
[ -x /bin/x ] && alias -- du="dust \"\$X\"" # alias tail=no
if true; then alias 'wc'='wc -l; sync'; fi
echo "alias sort=no" $(date) ${(U)zsh_only}
cd() { z "$@"; }
  function diff { delta; }
list=(a b)
source ~/more
. "$HOME/rc"
`

func TestRCScanner(t *testing.T) {
	home := t.TempDir()
	for name, content := range map[string]string{"rc": rcFile, "more": "alias find=fd\n) no shell parses this\nif x; then alias rg=ag\nelse alias nl=x\nls() {"} {
		if err := os.WriteFile(filepath.Join(home, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	scan := rcScanner{home: home, warn: func(err error) { t.Error(err) }}
	scan.file(filepath.Join(home, "rc"))
	var got []string
	for _, def := range scan.found {
		got = append(got, fmt.Sprintf("%s:%d %s=%s", filepath.Base(def.file), def.line, def.name, def.value))
	}
	want := []string{
		"rc:1 cat=bat", "rc:1 ll=ls -l", `rc:3 du=dust "$X"`, "rc:4 wc=wc -l; sync", "rc:6 cd=", "rc:7 diff=",
		"more:1 find=fd", "more:3 rg=ag", "more:4 nl=x", "more:5 ls=",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestOptionsThatMatter(t *testing.T) {
	for line, want := range map[string]string{
		"shopt -qs histappend dotglob":              "dotglob",
		"shopt -u dotglob globskipdots":             "noglobskipdots",
		"shopt -q dotglob":                          "",
		"setopt GLOB_DOTS no_extended_glob":         "globdots",
		"unsetopt case_glob NO_NULL_GLOB globdots":  "nocaseglob nullglob",
		"set -o extendedglob +o nullglob":           "extendedglob",
		"set -- dotglob":                            "",
		"export GLOBIGNORE=.:..":                    "GLOBIGNORE",
		"f() { setopt localoptions extendedglob; }": "",
	} {
		var scan rcScanner
		statements, _ := shell.Scan(line, "")
		for _, statement := range statements {
			scan.statement(definition{}, statement)
		}
		var got []string
		for _, option := range scan.options {
			got = append(got, option.name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
