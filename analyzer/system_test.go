package analyzer

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// inMemory is a system whose files are on no disk.
type inMemory struct {
	world.System
	files fstest.MapFS
}

func (m inMemory) Lstat(name string) (fs.FileInfo, error) { return m.files.Lstat(nameInFS(name)) }
func (m inMemory) Readlink(name string) (string, error)   { return m.files.ReadLink(nameInFS(name)) }

func (m inMemory) ReadFolder(dir string) ([]world.Entry, error) {
	found, err := m.files.ReadDir(nameInFS(dir))
	entries := make([]world.Entry, len(found))
	for i, entry := range found {
		entries[i] = world.Entry{Name: entry.Name(), Type: entry.Type()}
	}
	return entries, err
}

func nameInFS(name string) string {
	if name == "/" {
		return "."
	}
	return name[1:]
}

func TestWalkSeesOnlyItsSystem(t *testing.T) {
	system := inMemory{world.Local(), fstest.MapFS{
		"nowhere/.git/HEAD": {},
		"nowhere/notes":     {},
		"nowhere/keys/.env": {},
		"nowhere/out":       {Mode: fs.ModeSymlink, Data: []byte("/etc/hosts")},
		"nowhere/bin/head":  {Mode: 0o755},
		"bin/cat":           {Mode: 0o755},
	}}
	for command, want := range map[string]reason.Code{
		"cat ../notes": "", "cat ../out": reason.LinkOutside, "cat .e*": reason.SecretFile, "head ../notes": reason.ShadowedProgram,
	} {
		session := Request{Dir: "/nowhere/keys", Env: []string{"HOME=/home/me", "PATH=/bin:/nowhere/bin"}}.session()
		session.System = system
		var got reason.Code
		if verdict, _ := walk(t.Context(), session, command, false); len(verdict.Findings) > 0 {
			got = verdict.Findings[0].Code
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}
