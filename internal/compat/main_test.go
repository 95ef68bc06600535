// Package compat_test holds today's programs to what the released ones answered and stored.
// It imports no package of rocheck, so that it stays true however the code is arranged.
package compat_test

import (
	"flag"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

var release = flag.String("release", "", "record the answers of the released programs in this `folder`, whose name is the release's")

// programs is the folder of the rocheck and rocheck-desk under test.
var programs string

func recording() bool { return *release != "" }

func TestMain(m *testing.M) {
	flag.Parse()
	if recording() {
		programs = *release
		m.Run()
		return
	}
	dir, err := os.MkdirTemp("", "rocheck")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // Nothing can be done about a temporary folder that stays.
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s", "-o", dir, "../../cmd/...").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	if programs, err = filepath.EvalSymlinks(dir); err != nil {
		log.Panic(err)
	}
	m.Run()
}

// listSources makes a change to any source discard a cached result. The go command
// watches only what a test opens, and does not see the build in TestMain.
var listSources = sync.OnceValue(func() error {
	return filepath.WalkDir("../..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		return err
	})
})

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
