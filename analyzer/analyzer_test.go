package analyzer_test

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/reason"
)

// Single verdicts are tested in corpus/cases. These tests are about the API.

// newProject returns a request in a project with the given empty files; "NAME -> TARGET" is a link.
func newProject(tb testing.TB, files ...string) analyzer.Request {
	tb.Helper()
	home, err := filepath.EvalSymlinks(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	root := filepath.Join(home, "project")
	for _, file := range append(files, "README.md") {
		name, target, isLink := strings.Cut(file, " -> ")
		name = filepath.Join(root, name)
		err := os.MkdirAll(filepath.Dir(name), 0o700)
		if err == nil && isLink {
			err = os.Symlink(target, name)
		} else if err == nil {
			err = os.WriteFile(name, nil, 0o600)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	return analyzer.Request{Dir: root, Root: root, Env: []string{"HOME=" + home, "PATH=/usr/bin:/bin", "LANG=C.UTF-8"}}
}

func TestZeroValuesAsk(t *testing.T) {
	if (analyzer.Verdict{}).Allowed() {
		t.Error("the zero verdict allows")
	}
	if verdict := analyzer.Check(t.Context(), analyzer.Request{Command: "ls"}); verdict.Code != reason.UnsafeRoot {
		t.Errorf("with no directory, got %+v", verdict)
	}
}

func TestEveryFindingIsListedInOrder(t *testing.T) {
	req := newProject(t)
	req.Command = "cat .env | sort -o out >log; bash -c 'rm x'"
	var got []string
	for _, finding := range analyzer.Check(t.Context(), req).Findings {
		got = append(got, string(finding.Code)+" "+req.Command[finding.Start:finding.End])
	}
	want := []string{"secret-file .env", "flag-writes -o", "redirect-writes >log", "command-writes 'rm x'"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPanicAsks(t *testing.T) {
	req := newProject(t)
	req.Command = "myco"
	req.Policy.Commands = []*allowlist.Command{{Name: "myco", Check: func(*allowlist.Call) []reason.Finding { panic("oops") }}}
	if verdict := analyzer.Check(t.Context(), req); verdict.Allowed() || verdict.Code != reason.InternalError {
		t.Errorf("got %+v", verdict)
	}
}

func TestEndedContextAsks(t *testing.T) {
	req := newProject(t)
	req.Command = "ls"
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if verdict := analyzer.Check(ctx, req); verdict.Code != reason.TooComplex {
		t.Errorf("got %+v", verdict)
	}
}

func TestTextThatNoCorpusFileCanHold(t *testing.T) {
	req := newProject(t)
	for command, want := range map[string]reason.Code{
		"echo a\r#; touch x":                     reason.AmbiguousSyntax,
		"ec\x00ho a":                             reason.AmbiguousSyntax,
		"echo \xff":                              reason.AmbiguousSyntax,
		"echo $((" + strings.Repeat("(", 1<<20):  reason.TooLong,
		"echo $((" + strings.Repeat("(", 4000):   reason.ParseError,
		"echo " + strings.Repeat("{a,b}", 800):   reason.TooComplex,
		"x=ab;" + strings.Repeat("x=$x$x;", 500): reason.TooComplex,
		"x='" + strings.Repeat("a ", 900) + "'; echo " + strings.Repeat("$x ", 600):        reason.TooComplex,
		"x=" + strings.Repeat("a", 2000) + "; echo {1..999}" + strings.Repeat("${x}", 400): reason.TooComplex,
		strings.Repeat("cd x;", 800):                                                     reason.TooComplex,
		strings.Repeat("( ", 900) + "ls" + strings.Repeat(" )", 900):                     reason.TooComplex,
		strings.Repeat("for i in {1..9}; do ", 20) + "ls" + strings.Repeat("; done", 20): reason.TooComplex,
		"w='a b';" + strings.Repeat(`echo $w "$(`, 30) + "ls" + strings.Repeat(`)"`, 30): reason.TooComplex,
	} {
		req.Command = command
		if got := analyzer.Check(t.Context(), req).Code; got != want {
			t.Errorf("%.40q: got %s, want %s", command, got, want)
		}
	}
}

func TestCheckAllAgreesWithCheck(t *testing.T) {
	req := newProject(t, ".env", "src/a.go")
	var commands []string
	for range 20 {
		commands = append(commands, "cd src", "cat ../README.md", "cat .env", "x=README.md", `cat "$x"`, "grep -r a src")
	}
	for i, got := range analyzer.CheckAll(t.Context(), req, commands) {
		req.Command = commands[i]
		if want := analyzer.Check(t.Context(), req); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", req.Command, got, want)
		}
	}
}

func TestNilEnvironmentIsThatOfTheProcess(t *testing.T) {
	req := newProject(t)
	req.Command, req.Env = "ls", nil
	t.Setenv("LD_PRELOAD", filepath.Join(req.Root, "hook.so"))
	if verdict := analyzer.Check(t.Context(), req); verdict.Code != reason.ToolEnvironment {
		t.Errorf("got %+v", verdict)
	}
}

func TestCallersCannotChangeTheTable(t *testing.T) {
	allowlist.Lookup("cat").Rest = allowlist.Text
	allowlist.Refusal("rm").Code = reason.UnknownFlag
	for entry := range allowlist.All() {
		for _, entry := range append(entry.Subcommands, entry) {
			for row := range entry.AllFlags() {
				row.Value = allowlist.Text
			}
			for row := range entry.AllForbidden() {
				row.Code = reason.UnknownFlag
			}
		}
	}
	req := newProject(t)
	for command, want := range map[string]reason.Code{
		"cat .env": reason.SecretFile, "cat -n .env": reason.SecretFile, "rm x": reason.CommandWrites, "git diff --output=x": reason.FlagWrites,
	} {
		req.Command = command
		if got := analyzer.Check(t.Context(), req).Code; got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}

// A corpus file cannot choose the values of these variables, since probes inherit them.
func TestInheritedVariables(t *testing.T) {
	for _, test := range []struct {
		variable, shell string
		want            reason.Code
	}{
		{"SHELLOPTS=braceexpand:hashall:interactive-comments", "", reason.ReadOnly},
		{"SHELLOPTS=braceexpand:keyword", "", reason.ToolEnvironment},
		{"SHELLOPTS=braceexpand:keyword", "zsh", reason.ReadOnly},
		{"BASHOPTS=dotglob", "sh", reason.ToolEnvironment},
		{"PS4=+ $LINENO ", "", reason.ReadOnly},
		{"PS4=+$(./probe)", "", reason.ToolEnvironment},
		{"ZDOTDIR=ROOT", "", reason.ToolEnvironment},
		{"ZDOTDIR=ROOT", "bash", reason.ReadOnly},
		{"ZDOTDIR=/etc/zsh", "", reason.ReadOnly},
		{"FPATH=/usr/share/zsh:ROOT/functions", "", reason.ShadowedProgram},
		{"DYLD_FALLBACK_LIBRARY_PATH=ROOT/lib", "", reason.ShadowedProgram},
		{"DYLD_FRAMEWORK_PATH=ROOT/lib", "", reason.ShadowedProgram},
		{"GCONV_PATH=ROOT/lib", "", reason.ShadowedProgram},
		{"DEVELOPER_DIR=ROOT/Xcode", "", reason.ShadowedProgram},
		{"DEVELOPER_DIR=/Applications/Xcode.app", "", reason.ReadOnly},
	} {
		req := newProject(t)
		req.Command, req.Shell = "set -x; ls", test.shell
		req.Env = append(req.Env, strings.Replace(test.variable, "ROOT", req.Root, 1))
		if got := analyzer.Check(t.Context(), req).Code; got != test.want {
			t.Errorf("%s in %q: got %s, want %s", test.variable, test.shell, got, test.want)
		}
	}
}
