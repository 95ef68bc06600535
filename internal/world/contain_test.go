package world

import (
	"os"
	"path"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/reason"
)

// ignoringCase is the real disk as one that ignores letter case and composition would show it.
type ignoringCase struct{ local }

func (ignoringCase) Lstat(name string) (os.FileInfo, error) { return os.Lstat(spellingOnDisk(name)) }
func (ignoringCase) Readlink(name string) (string, error)   { return os.Readlink(spellingOnDisk(name)) }

func spellingOnDisk(name string) string {
	stored := "/"
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := os.ReadDir(stored)
		for _, entry := range entries {
			if fold(entry.Name()) == fold(part) {
				part = entry.Name()
			}
		}
		stored = path.Join(stored, part)
	}
	return stored
}

func TestContainmentOnADiskThatIgnoresCase(t *testing.T) {
	dir := testenv.Tree(t, "home/café/bin/ls", "home/café/private/a", "home/café/out -> ../notes", "home/café2/a", "home/notes", "lib/a")
	for _, root := range []string{"/home/café", "/HOME/CAFÉ", "/home/cafe\u0301"} {
		p, findings := Open(Config{Root: dir + root, Home: dir + "/home", ReadRoots: []string{dir + "/Lib"}, Secrets: []string{"./private"}, System: ignoringCase{}})
		if findings != nil {
			t.Fatal(findings)
		}
		for name, want := range map[string]bool{"/Home/Café": true, "/home/Cafe\u0301/bin/ls": true, "/Home/Café2/a": false, "/Home": false, "/lib": false} {
			if p.InRoot(dir+name) != want {
				t.Errorf("root %s: InRoot(%s) is %t", root, name, !want)
			}
		}
		if got, _ := p.Resolve(dir+"/Home/Café", "bin"); got.Path != p.Root()+"/bin" {
			t.Errorf("root %s: bin is at %s", root, got.Path)
		}
		for name, want := range map[string]reason.Code{
			"bin/ls": "", "../CAFÉ/missing": "", "../../LIB/a": "",
			"PRIVATE/a": reason.SecretFile, "Out": reason.LinkOutside, "../Notes": reason.OutsideProject,
		} {
			var got reason.Code
			if findings := p.Check(dir+"/Home/Café", name, reason.Span{}); findings != nil {
				got = findings[0].Code
			}
			if got != want {
				t.Errorf("root %s: %s gets %q, want %q", root, name, got, want)
			}
		}
	}
}

// unnumbered is a disk on which no two names are known to be one file.
type unnumbered struct{ ignoringCase }

func (unnumbered) SameFile(_, _ os.FileInfo) bool { return false }

func TestContainmentWhereEachSpellingHasItsOwnNumber(t *testing.T) {
	dir := testenv.Tree(t, "project/bin/ls", "project2/a")
	p, _ := Open(Config{Root: dir + "/project", System: unnumbered{}})
	if !p.InRoot(dir+"/Project/bin/ls") || p.InRoot(dir+"/Project2/a") {
		t.Error("Project is not seen to be project, or Project2 is")
	}
}

func TestFoldersThatDifferInCaseAreTwoWhereTheDiskSaysSo(t *testing.T) {
	dir := testenv.Tree(t, "project/a", "Project/a", "lib/a", "Lib/a", "up/lib/a", "UP/lib/a")
	if files.Same(dir+"/lib", dir+"/Lib") {
		t.Skip("this disk ignores letter case")
	}
	p, _ := Open(Config{Root: dir + "/project", ReadRoots: []string{dir + "/lib", dir + "/up/lib"}})
	for _, name := range []string{"/Project/a", "/PROJECT/a", "/Lib/a", "/LIB/a", "/UP/lib/a"} {
		if p.Contains(dir + name) {
			t.Errorf("%s counts as inside", name)
		}
	}
}

// unreadable is a disk that fails the test when it is looked at.
type unreadable struct {
	local
	t *testing.T
}

func (u unreadable) Lstat(name string) (os.FileInfo, error) {
	u.t.Errorf("read %s", name)
	return nil, os.ErrNotExist
}

func TestContainmentReadsTheDiskOnlyForAnotherSpelling(t *testing.T) {
	dir := testenv.Tree(t, "project/a")
	p, _ := Open(Config{Root: dir + "/project"})
	p.config.System = unreadable{t: t}
	if !p.InRoot(dir+"/project/b") || p.InRoot(dir+"/another/b") || p.InRoot("/usr/bin/ls") {
		t.Error("a plain path is misplaced")
	}
}
