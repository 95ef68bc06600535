// Package worldtest fakes Windows on a system that has none.
package worldtest

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world"
)

// The folders of the faked machine.
const (
	Home    = `C:\Users\user`
	Project = Home + `\project`
	Temp    = Home + `\AppData\Local\Temp`
	Git     = `C:\Program Files\Git` // the installation
)

// A Windows is a machine whose drives are folders of this one. Its names ignore case and have short
// forms, and a link stands for a junction too. This machine's git and rg answer the questions that rocheck puts.
type Windows struct {
	world.System
}

// NewWindows returns a machine with Git for Windows and a project that holds README.md. Further files are written as
// for [testenv.Tree], and count from the project unless they start with a drive. So may the target of a link.
func NewWindows(tb testing.TB, files ...string) *Windows {
	tb.Helper()
	d := drives{System: world.Local(), dir: testenv.Tree(tb)}
	w := &Windows{System: world.Windows(d)}
	w.Add(tb, "README.md", Temp+"/")
	for tool := range strings.FieldsSeq("msys-2.0.dll bash.exe cat.exe find.exe grep.exe ls.exe sed.exe") {
		w.Add(tb, Git+`\usr\bin\`+tool)
	}
	for _, name := range [...]string{"git", "rg"} {
		if program, err := exec.LookPath(name); err == nil {
			w.Write(tb, Git+`\cmd\`+name+".exe", "#!/bin/sh\nPATH=/usr/bin:/bin exec '"+program+"' \"$@\"\n")
		}
	}
	w.Add(tb, files...)
	return w
}

// Context returns a context in which the analyzer and the gate judge on this machine.
func (w *Windows) Context(tb testing.TB) context.Context {
	tb.Helper()
	return world.WithSystem(tb.Context(), w.System)
}

// Env returns the environment of a process on this machine.
func (w *Windows) Env() []string {
	return []string{
		"USERPROFILE=" + Home, "TEMP=" + Temp, "TMP=" + Temp, "PATHEXT=.COM;.EXE;.BAT;.CMD",
		`Path=` + Git + `\cmd;` + Git + `\usr\bin;C:\Windows\System32`, "GIT_CONFIG_SYSTEM=" + Git + `\etc\gitconfig`,
	}
}

// Path returns where a file of the faked machine lies on this one.
func (w *Windows) Path(name string) string {
	return w.Native(world.Locate(world.FromWindows(Project), world.FromWindows(name)))
}

// Add makes files, folders and links, as [NewWindows] does.
func (w *Windows) Add(tb testing.TB, names ...string) {
	tb.Helper()
	for _, name := range names {
		var err error
		switch link, target, isLink := strings.Cut(name, " -> "); {
		case isLink:
			err = errors.Join(os.MkdirAll(path.Dir(w.Path(link)), 0o755), os.Symlink(w.Native(world.FromWindows(target)), w.Path(link)))
		case strings.HasSuffix(name, "/"):
			err = os.MkdirAll(w.Path(name), 0o755)
		default:
			w.Write(tb, name, "X\n")
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
}

// Write makes a file with the given contents.
func (w *Windows) Write(tb testing.TB, name, content string) {
	tb.Helper()
	mode := fs.FileMode(0o644)
	if strings.HasPrefix(content, "#!") {
		mode = 0o755
	}
	if err := errors.Join(os.MkdirAll(path.Dir(w.Path(name)), 0o755), os.WriteFile(w.Path(name), []byte(content), mode)); err != nil {
		tb.Fatal(err)
	}
}
