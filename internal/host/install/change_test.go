//go:build unix

package install

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/rocheck/rocheck/internal/testenv"
)

func planned(t *testing.T, file string) *Change {
	t.Helper()
	change, err := planChange(file, func([]byte) ([]byte, error) { return []byte("ours"), nil })
	if err != nil {
		t.Fatal(err)
	}
	return change
}

func TestApplyKeepsAnEditMadeMeanwhile(t *testing.T) {
	file := testenv.Tree(t, "settings.json") + "/settings.json"
	change := planned(t, file)
	if err := os.WriteFile(file, []byte("theirs"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := change.Apply()
	if now, _ := os.ReadFile(file); err == nil || string(now) != "theirs" {
		t.Errorf("the file has %q after %v", now, err)
	}
}

func TestApplyRemovesOnlyItsOwnLeftovers(t *testing.T) {
	dir := testenv.Tree(t, "settings.json", ".settings.json.2024", ".settings.json.rocheck-new-1", ".settings.json.rocheck.bak.rocheck-new-2")
	err := planned(t, dir+"/settings.json").Apply()
	if left, _ := filepath.Glob(dir + "/.s*"); err != nil || len(left) != 1 || filepath.Base(left[0]) != ".settings.json.2024" {
		t.Errorf("left %q, %v", left, err)
	}
}

func TestApplyAsRootKeepsTheOwner(t *testing.T) {
	dir := testenv.Tree(t, "settings.json")
	if err := errors.Join(os.Chown(dir, 1234, 1234), os.Chown(dir+"/settings.json", 1234, 1234)); err != nil {
		t.Skip("only root can give a file away: ", err)
	}
	if err := errors.Join(planned(t, dir+"/settings.json").Apply(), planned(t, dir+"/hooks/new.json").Apply()); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"settings.json", "settings.json.rocheck.bak", "hooks", "hooks/new.json"} {
		var stat syscall.Stat_t
		if err := syscall.Stat(filepath.Join(dir, name), &stat); err != nil || stat.Uid != 1234 {
			t.Errorf("%s belongs to %d, %v", name, stat.Uid, err)
		}
	}
}
