package rocheck_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rocheck/rocheck/internal/cli"
	"github.com/rocheck/rocheck/internal/testenv"
)

var full = flag.Bool("full", false, "also run the scripts that take many seconds")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"rocheck": func() { os.Exit(cli.Main(context.Background(), cli.Process(), os.Args[1:])) },

		"counted-rocheck": countedRocheck,
	})
}

// TestScript runs testdata/script. Each script has $WORK/home as its home folder,
// and sees neither the user's nor the system's git configuration.
func TestScript(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Setup:               isolate,
		Condition:           condition,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"needs":  needs,
			"status": status,
			"jailed": jailed,
		},
	})
}

// condition gives the scripts [full].
func condition(name string) (bool, error) {
	if name != "full" {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	return *full, nil
}

type testKey struct{}

func isolate(env *testscript.Env) error {
	home := filepath.Join(env.WorkDir, "home")
	env.Values[testKey{}] = env.T()
	env.Setenv("HOME", home)
	action, err := filepath.Abs("action.sh")
	if err != nil {
		return err
	}
	env.Setenv("ACTION", action)
	env.Setenv("PLUGIN", filepath.Join(filepath.Dir(action), "packaging", "claude-plugin"))
	env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		env.Setenv("GIT_"+role+"_NAME", "Example")
		env.Setenv("GIT_"+role+"_EMAIL", "dev@example.com")
	}
	return os.MkdirAll(home, 0o700)
}

// needs PROGRAM PACKAGE skips the script without the program, or fails it with CI=true.
func needs(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: needs PROGRAM PACKAGE")
	}
	if _, err := exec.LookPath(args[0]); err == nil {
		return
	}
	missing := args[0] + " is not on PATH: install " + args[1]
	if t, ok := ts.Value(testKey{}).(testscript.T); ok && os.Getenv("CI") != "true" {
		t.Skip(missing)
	}
	ts.Fatalf("%s", missing)
}

// status N PROGRAM ARGS... is exec, and wants exactly that exit status.
func status(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS...")
	}
	got := "0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if got != args[0] {
		ts.Fatalf("exit status %s, want %s", got, args[0])
	}
}

// jailed N PROGRAM ARGS... is status, where $WORK/etc is /etc. The script's files belong to root there, or else to $OWNER.
func jailed(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: jailed N PROGRAM ARGS...")
	}
	needs(ts, false, []string{"bwrap", "bubblewrap"})
	jail := testenv.PrivateEtc(filepath.Join(ts.Getenv("WORK"), "etc"), cmp.Or(ts.Getenv("OWNER"), "0"))
	status(ts, false, slices.Concat(args[:1], jail, args[1:]))
}
