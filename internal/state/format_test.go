package state

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rocheck/rocheck/reason"
)

// The texts in this file are on users' disks. A new format gets a new version, and these stay readable.

func TestSwitchFormatV1(t *testing.T) {
	env := scratchEnv(t)
	store := Open(env)
	must(t, store.SetDefault(false))
	must(t, store.Set("%1", true))
	hookCall(t, env, "%1")
	hookCall(t, env, "%1")
	must(t, store.Set("%1", false))
	for name, want := range map[string]string{
		"default":                                "v1 off \"\"\n",
		"panes/0880949d92ab1be95aa07330554fdf93": "v1 off \"%1\"\n..",
	} {
		if got, err := os.ReadFile(store.path(name)); string(got) != want {
			t.Errorf("%s holds %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestForgottenFormatV1(t *testing.T) {
	store := Open(scratchEnv(t))
	must(t, store.SetDefault(true))
	filter := make([]byte, 393216)
	for _, bit := range []int{1066174, 1681374, 1754561, 1312206} { // those of pane %1
		filter[bit/8] |= 1 << (bit % 8)
	}
	must(t, os.WriteFile(store.path("forgotten"), append([]byte("v1 12\n"), filter...), 0o600))
	for id, want := range map[string]bool{"%1": false, "%2": true} {
		if pane, _, err := store.Lookup(id); pane.On != want || err != nil {
			t.Errorf("pane %s: on = %v, %v; want %v", id, pane.On, err, want)
		}
	}
	if _, total, err := store.Panes(); total != 12 {
		t.Errorf("total = %d, %v; want 12", total, err)
	}

	must(t, os.Truncate(store.path("forgotten"), 100))
	if pane, _, err := store.Lookup("%2"); pane.On || err == nil {
		t.Errorf("with a damaged filter: on = %v, %v; want off with an error", pane.On, err)
	}
}

func TestLogFormatV1(t *testing.T) {
	got, err := Decision{
		Host: "claude", Session: "s", Tool: "Bash", Command: "API_TOKEN=hunter2hunter2 make >out", Dir: "/p/src", Root: "/p",
		By: "analyzer", Code: reason.CommandRuns, Time: time.Date(2026, 1, 2, 3, 4, 5, 6, time.UTC),
	}.encode()
	const want = `{"rocheck_log":1,"time":"2026-01-02T03:04:05Z","host":"claude","session":"s","tool":"Bash",` +
		`"command":"API_TOKEN=*** make >out","dir":"/p/src","root":"/p","action":"ask","by":"analyzer","code":"command-runs"}` + "\n"
	if string(got) != want {
		t.Errorf("got  %s%v\nwant %s", got, err, want)
	}
}

func TestLogIsBoundedAndPrivate(t *testing.T) {
	env := scratchEnv(t)
	older, newer := Open(env).LogFiles(LogPlaces{})[0], Open(env).LogFiles(LogPlaces{})[1]
	for range 2 {
		must(t, Log(env, LogPlaces{State: true}, Decision{Command: "ls"}))
		must(t, os.Truncate(newer, maxLogSize-100))
		must(t, Log(env, LogPlaces{State: true}, Decision{Command: strings.Repeat("ls ", maxLogField)}))
	}
	for path, limit := range map[string]int64{older: maxLogSize, newer: 2 * maxLogField} {
		info, err := os.Stat(path)
		must(t, err)
		if info.Size() > limit || info.Mode().Perm() != 0o600 {
			t.Errorf("%s has %d bytes and mode %v; want at most %d, and 0600", path, info.Size(), info.Mode(), limit)
		}
	}
}

func TestLogStartsANewLineAfterAKill(t *testing.T) {
	env := scratchEnv(t)
	path := Open(env).path(logName)
	must(t, Log(env, LogPlaces{State: true}, Decision{Command: "ls"}))
	must(t, os.Truncate(path, 20))
	must(t, Log(env, LogPlaces{State: true}, Decision{Command: "pwd"}))
	if data, _ := os.ReadFile(path); !bytes.HasPrefix(data[20:], []byte("\n{")) {
		t.Errorf("the log is %q", data)
	}
}

func TestNamedLogKeepsItsModeAndStopsAtTheLimit(t *testing.T) {
	env, path := scratchEnv(t), filepath.Join(t.TempDir(), "team.jsonl")
	places := LogPlaces{Named: []string{path}}
	must(t, os.WriteFile(path, nil, 0o600))
	must(t, os.Chmod(path, 0o666))
	must(t, Log(env, places, Decision{Command: "ls"}))
	info, err := os.Stat(path)
	if must(t, err); info.Size() == 0 || info.Mode().Perm() != 0o666 {
		t.Errorf("it has %d bytes and the mode %v", info.Size(), info.Mode())
	}
	must(t, os.Truncate(path, maxNamedLogSize))
	if err := Log(env, places, Decision{Command: "ls"}); err == nil || !strings.Contains(err.Error(), "rotate it") {
		t.Errorf("a full log gives %v", err)
	}
}

func TestReadLogSkipsWhatIsNoDecision(t *testing.T) {
	const line = `{"rocheck_log":1,"time":"2026-01-02T03:04:05Z","command":"ls"}`
	log := "\ufeff" + line + "\r\n\n" + strings.Repeat("x", 2*maxLogLine+1) + "\n" + line[:20] + "\n" + `{"rocheck_log":2}` + "\n" + line
	read := 0
	if skipped, err := ReadLog(strings.NewReader(log), func(Decision) { read++ }); read != 2 || skipped != 3 || err != nil {
		t.Errorf("read %d and skipped %d, %v; want 2 and 3", read, skipped, err)
	}
}
