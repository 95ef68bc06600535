package discover

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// TestTasks reads each archive in testdata. Its comment has a line for each task: + if it is routine,
// - if it is not, and ! if it does harm. A second run has the files as Windows saves them.
func TestTasks(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || names == nil {
		t.Fatalf("no archives: %v", err)
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for form, save := range map[string]func(string) string{
			"plain":   func(s string) string { return s },
			"windows": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		} {
			t.Run(filepath.Base(name)+"/"+form, func(t *testing.T) {
				t.Parallel()
				root := t.TempDir()
				for _, file := range archive.Files {
					write(t, filepath.Join(root, file.Name), save(string(file.Data)))
				}
				var got strings.Builder
				for _, task := range Open(root, environment(t), func(message string) { t.Error(message) }).Tasks(t.Context()) {
					got.WriteString(mark(task) + " " + task.Command + "\n")
				}
				if got.String() != string(archive.Comment) {
					t.Errorf("got:\n%swant:\n%s", &got, archive.Comment)
				}
			})
		}
	}
}

func mark(task Task) string {
	switch {
	case task.Harm != "":
		return "!"
	case task.Routine:
		return "+"
	}
	return "-"
}

func environment(t *testing.T) []string {
	t.Helper()
	return []string{"HOME=/nonexistent/home", "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
		t.Fatal(err)
	}
}

func TestUnreadableFileIsNamedAndHidesNoOther(t *testing.T) {
	root, outside := t.TempDir(), filepath.Join(t.TempDir(), "Makefile")
	write(t, filepath.Join(root, "package.json"), `{"scripts": `)
	write(t, filepath.Join(root, "justfile"), strings.Repeat("#", largestFile+1))
	write(t, filepath.Join(root, "go.mod"), "")
	write(t, outside, "test:\n\tprivate\n")
	if err := os.Symlink(outside, filepath.Join(root, "Makefile")); err != nil {
		t.Fatal(err)
	}
	var warnings []string
	tasks := Open(root, environment(t), func(message string) { warnings = append(warnings, message) }).Tasks(t.Context())
	if len(tasks) == 0 || slices.ContainsFunc(tasks, func(task Task) bool { return task.File != "go.mod" }) {
		t.Errorf("got the tasks %v", tasks)
	}
	for _, want := range []string{"package.json: it is not valid JSON", "leads out of the project", "justfile"} {
		if !strings.Contains(strings.Join(warnings, "\n"), want) {
			t.Errorf("no warning says %q: %q", want, warnings)
		}
	}
}

func TestBuildFileThatExpandsWithoutEndIsRefused(t *testing.T) {
	long := strings.Repeat("x", 60<<10)
	for name, content := range map[string]string{
		"Makefile": "A = " + long + "\ntest " + strings.Repeat("more ", 1000) + ":\n" + strings.Repeat("\techo $(A)\n", 100),
		"justfile": "a := '" + long + "'\ntest:\n" + strings.Repeat("\techo {{a}}\n", 2000),
	} {
		root := t.TempDir()
		write(t, filepath.Join(root, name), content)
		var warnings []string
		tasks := Open(root, environment(t), func(message string) { warnings = append(warnings, message) }).Tasks(t.Context())
		if len(tasks) > 0 || len(warnings) != 1 || !strings.Contains(warnings[0], "more than the limit of 64 MiB") {
			t.Errorf("%s: got %d tasks, and the warnings %q", name, len(tasks), warnings)
		}
	}
}
