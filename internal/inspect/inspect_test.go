package inspect_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/reason"
)

// The corpus has the inspections that need only text files.

// newHome returns a home folder with a project in it, and a request from there with every pack on.
func newHome(t *testing.T, env ...string) (string, analyzer.Request) {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(home, "project")
	write(t, filepath.Join(root, "README.md"), "")
	return home, analyzer.Request{
		Dir: root, Root: root, Env: append(env, "HOME="+home, "PATH="+home+"/bin:"+home+"/shims"),
		Policy: analyzer.Policy{Packs: allowlist.Packs()},
	}
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

// expect requires a command to pass, or else to have a finding with the code.
func expect(t *testing.T, req analyzer.Request, command string, code reason.Code) {
	t.Helper()
	req.Command = command
	if verdict := analyzer.Check(t.Context(), req); verdict.Code != code && !verdict.Has(code) {
		t.Errorf("%s: want %s, got %v", command, code, verdict.Findings)
	}
}

func TestVersionQueriesPassOverShims(t *testing.T) {
	const compiled = "\x7fELF\x00"
	home, req := newHome(t)
	write(t, home+"/bin/python3.13", compiled)
	write(t, home+"/bin/mise", compiled)
	write(t, home+"/bin/ruby", "#!/bin/sh\nexec rbenv exec ruby \"$@\"\n")
	write(t, home+"/shims/bun", compiled)
	for link, target := range map[string]string{"python3": "python3.13", "node": "mise"} {
		if err := os.Symlink(target, home+"/bin/"+link); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, req, "python3 --version", reason.ReadOnly)
	for _, name := range []string{"node", "ruby", "bun"} {
		expect(t, req, name+" --version", reason.CommandRuns)
	}
}

func TestYqImportsNothingFromTheProject(t *testing.T) {
	_, req := newHome(t, "PYTHONPATH=/opt/lib:")
	expect(t, req, "yq . README.md", reason.ShadowedProgram)
	_, req = newHome(t, "PYTHONPATH=/opt/lib")
	expect(t, req, "yq . README.md", reason.ReadOnly)
}

func TestDatabases(t *testing.T) {
	sqlite := testenv.Tool(t, "sqlite3", "sqlite3")
	home, req := newHome(t)
	var tables strings.Builder // enough for a schema of several levels
	for _, name := range "abcdefghijklmnopqrstuvwxyz" {
		tables.WriteString("create table " + string(name) + "(edit, " + strings.Repeat("x", 700) + ");")
	}
	for name, setup := range map[string]string{
		"plain": "pragma page_size=512;" + tables.String() + "create view names as select 1;",
		"wal":   "pragma journal_mode=wal; create table a(b);",
		"view":  "pragma page_size=512;" + tables.String() + "create view names as select " + strings.Repeat("1,", 900) + "edit('', './tool');",
		"utf16": "pragma encoding='UTF-16le'; create table a(b);",
	} {
		if out, err := exec.CommandContext(t.Context(), sqlite, "-init", os.DevNull, req.Root+"/"+name, setup).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", name, err, out)
		}
	}
	data, err := os.ReadFile(req.Root + "/plain")
	if err != nil {
		t.Fatal(err)
	}
	write(t, req.Root+"/cut", string(data[:600]))

	for arguments, code := range map[string]reason.Code{
		"plain .tables": reason.ReadOnly,
		"-csv plain 'select count(*) from a where 1 in (1);' 'pragma table_info(a)'": reason.ReadOnly,
		"plain '.shell ./tool'":                         reason.ScriptUnproved,
		"plain '.tables\n.shell ./tool'":                reason.ScriptUnproved,
		"plain \"select [readfile] ('.env')\"":          reason.ScriptUnproved,
		"plain \"select * from fsdir where path='..'\"": reason.ScriptUnproved,
		"plain 'select later(1)'":                       reason.ScriptUnproved,
		"plain \"select 1; vacuum into 'copy'\"":        reason.ScriptUnproved,
		"plain -cmd .quit .tables":                      reason.UnknownFlag,
		"file:plain?mode=rw .tables":                    reason.BadArgument,
		"wal .tables":                                   reason.OperandWrites,
		"view 'select * from names'":                    reason.CommandRuns,
		"cut .tables":                                   reason.CommandRuns,
		"utf16 .tables":                                 reason.BadArgument,
	} {
		expect(t, req, "sqlite3 -readonly "+arguments, code)
	}
	write(t, home+"/.sqliterc", ".headers on\r\n.mode box\r\n")
	expect(t, req, "sqlite3 -readonly plain .tables", reason.ReadOnly)
	write(t, home+"/.sqliterc", ".output log\n")
	expect(t, req, "sqlite3 -readonly plain .tables", reason.ToolEnvironment)
}
