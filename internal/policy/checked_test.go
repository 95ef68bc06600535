package policy

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/environ"
)

// manyTasks returns sources with a state folder, and the path of the record in it.
func manyTasks(t *testing.T) (sources Sources, record string) {
	t.Helper()
	home := t.TempDir()
	sources = Sources{Env: environ.Env{"HOME=" + home}, Files: []string{filepath.Join(home, "policy.toml")}}
	if err := os.MkdirAll(sources.Env.StateDir(), 0o700); err != nil {
		t.Fatal(err)
	}
	return sources, filepath.Join(sources.Env.StateDir(), checkedFile)
}

// loadEndingWith loads a policy of many tasks as the hook does.
func loadEndingWith(t *testing.T, sources Sources, last string) (*Policy, error) {
	t.Helper()
	var content strings.Builder
	for i := range fewTasks {
		fmt.Fprintf(&content, `"make  goal%d", `, i)
	}
	if err := os.WriteFile(sources.Files[0], fmt.Appendf(nil, "tasks = [%s%q]", &content, last), 0o600); err != nil {
		t.Fatal(err)
	}
	return LoadForHook(sources)
}

func TestARecordOfTasksChangesNoAnswer(t *testing.T) {
	sources, record := manyTasks(t)
	for range 2 {
		if p, err := loadEndingWith(t, sources, "go test"); err != nil || len(p.Permits.Tasks) != fewTasks+1 || p.Permits.Tasks[0].Text != "make goal0" {
			t.Fatalf("got %+v, %v", p.Permits, err)
		}
		if p, err := loadEndingWith(t, sources, "bash"); err == nil || p.Permits.Any() {
			t.Fatalf("a faulty task gives %+v, %v", p.Permits, err)
		}
	}
	if lines, err := os.ReadFile(record); bytes.Count(lines, []byte("\n")) != 1 {
		t.Errorf("the record is %q, %v; want the sound list once", lines, err)
	}
}

func TestOnlyTheHookRecordsTasks(t *testing.T) {
	sources, record := manyTasks(t)
	if _, err := loadEndingWith(t, sources, "go test"); err != nil || os.Remove(record) != nil {
		t.Fatalf("the hook left no record: %v", err)
	}
	if _, err := Load(sources); err != nil || os.Remove(record) == nil {
		t.Errorf("Load left a record, or failed: %v", err)
	}
}

func TestTheRecordOfTasksIsBounded(t *testing.T) {
	sources, record := manyTasks(t)
	for _, old := range []string{strings.Repeat("0\n", 2*mostChecked), strings.Repeat("0\n", longestText)} {
		if err := os.WriteFile(record, []byte(old), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := loadEndingWith(t, sources, "go test"); err != nil {
			t.Fatal(err)
		}
		if lines, err := os.ReadFile(record); bytes.Count(lines, []byte("\n")) > mostChecked || bytes.HasPrefix(lines, []byte("0\n")) {
			t.Errorf("the record is %.40q, of %d bytes: %v", lines, len(lines), err)
		}
	}
}
