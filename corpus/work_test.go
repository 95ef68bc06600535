package corpus_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/corpus"
)

func TestUnsavedWork(t *testing.T) {
	file, err := corpus.Parse("work.txtar", []byte(`git: init
untracked: notes new.txt
staged: new.txt both.txt
modified: both.txt a.txt
-- .gitignore --
*.db
-- a.txt --
-- both.txt --
-- clean.txt --
-- local.db --
-- new.txt --
-- notes/todo.md --
`))
	if err != nil {
		t.Fatal(err)
	}
	scratch, err := file.Build(t.Context(), corpus.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := scratch.Close(); err != nil {
			t.Error(err)
		}
	})
	status := exec.CommandContext(t.Context(), "git", "status", "--porcelain", "--ignored")
	status.Dir, status.Env = scratch.Home()+"/project", scratch.Environ(new(corpus.Case))
	got, err := status.Output()
	if want := " M a.txt\nMM both.txt\nA  new.txt\n?? notes/\n!! local.db\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestUnsavedWorkMustBeDeclared(t *testing.T) {
	for source, want := range map[string]string{
		"modified: a\n-- a --\n":                 `needs "git: init"`,
		"git: init\nstaged: a\nlink: a -> b\n":   "not one of the archive's files",
		"git: init\nmodified: .git/config\n":     "not in the project's work tree",
		"git: init\nuntracked: ~/a\n-- ~/a --\n": "not in the project's work tree",
		"guard: hiden\n":                         "unknown guard class",
		"quiet secret-file: cat .env\n":          "no quiet has the code",
	} {
		if _, err := corpus.Parse("work.txtar", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}
