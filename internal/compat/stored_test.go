package compat_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Every release's home is kept, with what the latest release answered in it.
func TestStoredHomesOpen(t *testing.T) {
	t.Parallel()
	if recording() {
		path := filepath.Join("testdata", "stored", filepath.Base(*release)+".txtar")
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			storeRelease(t, path)
		}
	}
	archives, err := filepath.Glob("testdata/stored/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no stored homes", err)
	}
	for _, archive := range archives {
		name := strings.TrimSuffix(filepath.Base(archive), ".txtar")
		t.Run(name, func(t *testing.T) {
			g, h := openGolden(t, "answers/stored-"+name), restoredHome(t, archive)
			for _, line := range commandLines(t, "written.txtar") {
				g.hold(line, h.runLine(line).answer())
			}
			holdSwitchesAndRules(g, h)
			holdInstalledHooks(g, h)
		})
	}
}

func holdSwitchesAndRules(g *golden, h *home) {
	h.t.Helper()
	for _, pane := range []string{"s", "paused", "forgotten", "new"} {
		g.hold("a read in the pane "+pane, h.with("ROCHECK_PANE="+pane).hook(claude, claude.command("ls")))
	}
	g.hold("a form that always passes", h.withProgram("app").with("ROCHECK_PANE=paused").hook(claude, claude.command("courier inbox read 42")))
	g.hold("work in a scratch folder", h.hook(claude, claude.command("touch ~/bots/x")))
	for _, tool := range []string{"mcp__tracker__list", "mcp__tracker__close", "mcp__tracker__delete"} {
		g.hold(tool, h.hook(claude, claude.call("PreToolUse", tool, object{}), "--unattended"))
	}
	g.hold("the desk's rules", h.startDesk().request("GET", "/api/rules", ""))
}

// withProgram puts a folder of the home first on PATH.
func (h *home) withProgram(folder string) *home {
	return h.with("PATH=" + filepath.Join(h.dir, folder) + ":" + os.Getenv("PATH"))
}

func holdInstalledHooks(g *golden, h *home) {
	h.t.Helper()
	var report struct{ Checks []object }
	must(h.t, json.Unmarshal([]byte(h.run("", "doctor", "--json").stdout), &report))
	hooks := slices.DeleteFunc(report.Checks, func(check object) bool { return check["topic"] != "hook" })
	g.hold("doctor's checks of the hooks", hooks)
	if slices.ContainsFunc(hooks, func(check object) bool { return check["status"] == "problem" }) {
		h.t.Errorf("doctor finds fault with a released hook: %s", encode(hooks))
	}

	g.hold("files with a hook", h.filesWith(programs))
	h.do("uninstall")
	h.do("uninstall", "--project")
	if left := h.filesWith(programs); len(left) > 0 {
		h.t.Errorf("uninstall leaves the hook in %q", left)
	}
	g.hold("files with the user's own settings", h.filesWith("my-own-hook"))
}

// filesWith returns the files of the home, backups aside, that have the text.
func (h *home) filesWith(text string) (names []string) {
	h.t.Helper()
	home := os.DirFS(h.dir)
	must(h.t, fs.WalkDir(home, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || strings.HasSuffix(name, ".bak") {
			return err
		}
		data, err := fs.ReadFile(home, name)
		if strings.Contains(string(data), text) {
			names = append(names, name)
		}
		return err
	}))
	return names
}

// Each policy loads, and its examples hold, whatever the table has gained since.
func TestReleasedPoliciesLoad(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	for _, name := range h.unpack("policies.txtar") {
		for _, args := range [][]string{{"check", "--policy", "../" + name, "pwd"}, {"test", "../" + name}} {
			if r := h.run("", args...); r.exit != 0 {
				t.Errorf("rocheck %s: exit status %d\n%s%s", strings.Join(args, " "), r.exit, r.stdout, r.stderr)
			}
		}
	}
}
