package world_test

import (
	"os"
	"slices"
	"testing"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world"
)

func TestShellFolders(t *testing.T) {
	for setting, want := range map[string][]string{
		"PATH=/bin::lib": {"/bin", ".", "lib"},
		"PATH=":          {"."},
		"PATH=~/bin:~x":  {"~/bin", "/home/me/bin", "~x"},
		"TERM=dumb":      {"/usr/local/bin", "/usr/bin", "/bin", "/usr/local/sbin", "/usr/sbin", "/sbin", "."},
	} {
		if got := world.ShellFolders(environ.Env{"HOME=/home/me", setting}, "ls"); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", setting, got, want)
		}
	}
}

func TestFindingAProgram(t *testing.T) {
	dir := testenv.Tree(t, "project/bin/tool", "system/tool", "plain/tool", "linked/tool -> ../project/bin/tool")
	for _, program := range []string{"/project/bin/tool", "/system/tool"} {
		if err := os.Chmod(dir+program, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	project := open(t, world.Config{Root: dir + "/project"})
	for list, want := range map[string]struct {
		file      string
		inProject bool
	}{
		dir + "/plain":                     {},
		dir + "/plain:" + dir + "/system":  {file: "/system/tool"},
		dir + "/system:bin":                {file: "/system/tool"},
		"bin:" + dir + "/system":           {file: "/project/bin/tool", inProject: true},
		dir + "/linked:" + dir + "/system": {file: "/linked/tool", inProject: true},
	} {
		env := environ.Env{"PATH=" + list}
		if want.file != "" {
			want.file = dir + want.file
		}
		if file, inProject := project.FindProgram(env, project.Root(), "tool"); (file == "") != (want.file == "") || inProject != want.inProject {
			t.Errorf("%s: FindProgram gives %q, %t", list, file, inProject)
		}
		if got := world.LookPath(env, project.Root(), "tool"); got != want.file {
			t.Errorf("%s: LookPath gives %q, want %q", list, got, want.file)
		}
	}
}
