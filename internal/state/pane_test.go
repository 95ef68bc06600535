package state

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
)

func scratchEnv(tb testing.TB) environ.Env {
	tb.Helper()
	return environ.Env{"XDG_STATE_HOME=" + tb.TempDir()}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// hookCall does what the gate does for a read, and reports whether it was approved.
func hookCall(tb testing.TB, env environ.Env, session string) bool {
	tb.Helper()
	pane := OpenPane(env, session)
	on, err := pane.On()
	if on {
		err = pane.Count()
	}
	if err != nil {
		tb.Errorf("session %q: %v", session, err)
	}
	return on
}

func TestPaneKeepsTheSettingItStartedWith(t *testing.T) {
	env := scratchEnv(t)
	check := func(env environ.Env, session string, want bool) {
		t.Helper()
		if got := hookCall(t, env, session); got != want {
			t.Errorf("session %q under %q: on = %v, want %v", session, env[1:], got, want)
		}
	}
	check(env, "early", true)
	check(env, "", true)
	must(t, Open(env).SetDefault(false))
	check(env, "early", true)
	check(env, "late", false)
	check(env, "", false)
	check(append(env, "ROCHECK_PANE=early"), "late", true)
	check(append(env, "ROCHECK_PARENT_PANE=early"), "child", true)
	check(append(env, "ROCHECK_PARENT_PANE=unseen"), "orphan", false)
	must(t, Open(env).SetDefault(true))
	must(t, Open(env).Set("early", false))
	check(env, "late", false)
	check(append(env, "ROCHECK_PARENT_PANE=early"), "child", true)
	check(append(env, "ROCHECK_PARENT_PANE=early"), "second child", false)
}

func TestAnyTextIsAPaneID(t *testing.T) {
	env := scratchEnv(t)
	long := strings.Repeat("\xff", 5000)
	for _, id := range []string{"../../x", "a\nb", "%1", "é\x00", "Case", long} {
		must(t, Open(env).Set(id, false))
		if hookCall(t, env, id) || !hookCall(t, env, id+"2") {
			t.Errorf("pane %.20q does not have a switch of its own", id)
		}
	}
}

func TestCountIsExactUnderConcurrentHooks(t *testing.T) {
	const hooks, calls = 50, 20
	env := scratchEnv(t)
	var group sync.WaitGroup
	for range hooks {
		group.Go(func() {
			for range calls {
				hookCall(t, env, "shared")
			}
		})
	}
	for range 5 {
		must(t, Open(env).Set("shared", true))
	}
	group.Wait()
	if pane, _, err := Open(env).Lookup("shared"); pane.Count != hooks*calls || err != nil {
		t.Errorf("count = %d, %v; want %d", pane.Count, err, hooks*calls)
	}
}

func TestCountStopsAtItsLimit(t *testing.T) {
	env := scratchEnv(t)
	hookCall(t, env, "busy")
	must(t, os.Truncate(Open(env).panePath(keyOf("busy")), int64(len(switchHeader("busy", true))+maxCount-1)))
	hookCall(t, env, "busy")
	hookCall(t, env, "busy")
	if pane, _, _ := Open(env).Lookup("busy"); pane.Count != maxCount {
		t.Errorf("count = %d, want %d", pane.Count, maxCount)
	}
}

func TestUnreadableSwitchIsOff(t *testing.T) {
	holding := func(content string) func(string) error {
		return func(path string) error { return os.WriteFile(path, []byte(content), 0o600) }
	}
	for name, damage := range map[string]func(path string) error{
		"empty":         holding(""),
		"cut short":     holding(`v1 on  "p"`),
		"newer":         holding("v2 on  \"p\"\n"),
		"folder":        func(path string) error { return os.Mkdir(path, 0o700) },
		"dangling link": func(path string) error { return os.Symlink("gone", path) },
	} {
		t.Run(name, func(t *testing.T) {
			env := scratchEnv(t)
			store := Open(env)
			must(t, os.MkdirAll(store.path(panesName), 0o700))
			isOff := func(pane *Pane) {
				t.Helper()
				if on, err := pane.On(); on || err == nil {
					t.Errorf("pane %q: On() = %v, %v; want off with an error", pane.id, on, err)
				}
			}
			must(t, damage(store.panePath(keyOf("p"))))
			isOff(OpenPane(env, "p"))
			isOff(OpenPane(append(env, "ROCHECK_PARENT_PANE=p"), "child"))
			must(t, damage(store.path(defaultName)))
			isOff(OpenPane(env, "new"))
		})
	}
}

func TestHookNeedsNoStateFolder(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o600))
	for _, env := range []environ.Env{nil, {"XDG_STATE_HOME=" + file}} {
		if !hookCall(t, env, "s") || !hookCall(t, env, "") {
			t.Errorf("under %q the pane is off", env)
		}
		if Open(env).Set("s", false) == nil {
			t.Errorf("under %q a switch was set without a place to keep it", env)
		}
	}
}

// A kill can leave the lock file, and the temporary file at any length.
func TestKillMidWriteLeavesNothingInTheWay(t *testing.T) {
	env := scratchEnv(t)
	store := Open(env)
	must(t, store.Set("quiet", false))
	must(t, os.WriteFile(store.path(tempName), []byte("v1 o"), 0o600))
	if hookCall(t, env, "quiet") || !hookCall(t, env, "new") {
		t.Error("a switch changed")
	}
	if pane, known, err := store.Lookup("new"); !known || pane.Count != 1 {
		t.Errorf("the new pane is %+v, %v; want it known, with one call", pane, err)
	}
}

func TestForgottenPaneStaysOff(t *testing.T) {
	const sessions = maxPanes + 400
	env := scratchEnv(t)
	store := Open(env)
	must(t, store.Set("quiet", false))
	for i := range sessions {
		if !hookCall(t, env, fmt.Sprint("session ", i)) {
			t.Fatalf("session %d starts off", i)
		}
	}
	if panes, total, err := store.Panes(); len(panes) > maxPanes || total != sessions || err != nil {
		t.Errorf("%d panes and %d calls, %v; want at most %d and exactly %d", len(panes), total, err, maxPanes, sessions)
	}
	if _, known, _ := store.Lookup("quiet"); known {
		t.Fatal("the idlest pane was not forgotten")
	}
	if hookCall(t, append(env, "ROCHECK_PARENT_PANE=quiet"), "child") || hookCall(t, env, "quiet") {
		t.Error("forgetting turned a pane on")
	}
	must(t, store.Set("quiet", true))
	if !hookCall(t, env, "quiet") {
		t.Error("a forgotten pane cannot be turned on")
	}
}

func TestProbeLeavesNoTrace(t *testing.T) {
	env := append(scratchEnv(t), "ROCHECK_PANE=mine")
	if !hookCall(t, env, ProbeSession) {
		t.Error("the probe is off")
	}
	must(t, Log(env, LogPlaces{State: true}, Decision{Session: ProbeSession}))
	if _, err := os.Stat(env.StateDir()); !files.Missing(err) {
		t.Errorf("the state folder was made: %v", err)
	}
}

func BenchmarkHookCall(b *testing.B) {
	env := scratchEnv(b)
	hookCall(b, env, "session")
	for b.Loop() {
		hookCall(b, env, "session")
	}
}
