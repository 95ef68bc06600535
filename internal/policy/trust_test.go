package policy

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/testenv"
)

// This record is on users' disks. A new format gets a new version, and this one stays readable.
func TestTrustFormatV1(t *testing.T) {
	const content = "packs = [\"gh\"]\n"
	home := testenv.Tree(t, "project/README.md", ".local/state/rocheck/trust/other")
	sources := Sources{Env: environ.Env{"HOME=" + home}, Root: filepath.Join(home, "project")}

	if path, err := recordPath(sources, "/src/app"); path != home+"/.local/state/rocheck/trust/36118851a1fd8860" {
		t.Errorf("the record of /src/app is %s, %v", path, err)
	}
	path, err := recordPath(sources, sources.Root)
	record := "rocheck trust 1\nroot \"" + sources.Root + "\"\nread-roots []\n\n" + content
	err = errors.Join(err, os.WriteFile(path, []byte(record), 0o600),
		os.WriteFile(filepath.Join(sources.Root, ProjectFile), []byte(content), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	if project := ProjectLayer(sources, sources.Root); project.Trust != Trusted {
		t.Errorf("project = %+v; want it trusted", project)
	}
}
