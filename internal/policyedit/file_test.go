package policyedit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/rocheck/rocheck/internal/policy"
)

// openProject returns a project's policy with this content.
func openProject(t *testing.T, content string) *File {
	t.Helper()
	sources := policy.Sources{Env: []string{"HOME=" + t.TempDir()}, Root: t.TempDir()}
	if err := os.WriteFile(filepath.Join(sources.Root, policy.ProjectFile), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := Open(sources, policy.Project)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func littleEndian(s string) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + s)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

func TestAddOnlyInserts(t *testing.T) {
	item := "  \"go test\", # two\\nlines\n"
	list := "# " + Tasks.Meaning() + "\ntasks = [\n" + item + "]\n"
	for before, after := range map[string]string{
		"tasks = []":                               "tasks = [\n" + item + "]",
		"tasks = ['make a'] # é ]\n":               "tasks = ['make a',\n" + item + "] # é ]\n",
		"tasks = [\n  'make a' # ]\n  # last\n]\n": "tasks = [\n  'make a', # ]\n  # last\n" + item + "]\n",
		"\"tasks\" = [ # [\n]\n":                   "\"tasks\" = [ # [\n" + item + "]\n",
		"tasks = ['go  test']\n":                   "tasks = ['go  test']\n",
		"ask = ['x']":                              "ask = ['x']\n\n" + list,
		"# why\n[[deny]]\ncommand = 'x'\n":         list + "\n# why\n[[deny]]\ncommand = 'x'\n",
	} {
		for form, save := range map[string]func(string) string{
			"plain":  func(s string) string { return s },
			"BOM":    func(s string) string { return "\ufeff" + s },
			"UTF-16": littleEndian,
			"CRLF":   func(s string) string { return strings.ReplaceAll("#\n\n"+s, "\n", "\r\n") },
		} {
			file := openProject(t, save(before))
			if err := file.Add(Entry{Key: Tasks, Value: "go test", Note: "two\nlines"}); err != nil {
				t.Errorf("%s %q: %v", form, before, err)
			} else if string(file.after) != save(after) {
				t.Errorf("%s %q: got %q, want %q", form, before, file.after, save(after))
			}
		}
	}
}

func TestSaveKeepsAnEditMadeMeanwhile(t *testing.T) {
	const edited = "tasks = ['./other.sh']\n"
	file := openProject(t, "")
	if err := file.Add(Entry{Key: Tasks, Value: "go test"}); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file.Layer.Path, []byte(edited), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := file.Save(); err == nil {
		t.Error("it was saved")
	}
	if got, _ := os.ReadFile(file.Layer.Path); string(got) != edited {
		t.Errorf("the file has %q", got)
	}
}

func TestEntryThatWouldNotLoadIsRefused(t *testing.T) {
	file := openProject(t, "")
	if err := file.Add(Entry{Key: Tasks, Value: "python"}); err == nil || file.Changed() {
		t.Errorf("got %v, and %q", err, file.after)
	}
}
