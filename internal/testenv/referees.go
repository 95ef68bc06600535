package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// uutilsDir is where Debian and Ubuntu keep uutils under the names of GNU's tools.
const uutilsDir = "/usr/lib/cargo/bin/coreutils"

// Uutils returns the folder of uutils, the coreutils written in Rust. Without it the test ends as in [Missing].
func Uutils(tb testing.TB) string {
	tb.Helper()
	if _, err := os.Stat(uutilsDir); err != nil {
		Missing(tb, uutilsDir+" is missing: install rust-coreutils")
	}
	return uutilsDir
}

// Referees returns the further shells and folders of tools that ROCHECK_REFEREES lists, as PATH would.
func Referees(tb testing.TB) (shells, toolDirs []string) {
	tb.Helper()
	for _, referee := range filepath.SplitList(os.Getenv("ROCHECK_REFEREES")) {
		switch info, err := os.Stat(referee); {
		case err != nil || !filepath.IsAbs(referee):
			tb.Fatalf("ROCHECK_REFEREES: %q is not the absolute path of a shell or a folder", referee)
		case info.IsDir():
			toolDirs = append(toolDirs, referee)
		default:
			shells = append(shells, referee)
		}
	}
	return shells, toolDirs
}

// EachToolDir runs test once for uutils and once for each folder of [Referees], with that folder first on PATH.
func EachToolDir(t *testing.T, test func(t *testing.T, dir string)) {
	t.Helper()
	run := func(t *testing.T, dir string) {
		t.Helper()
		t.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
		test(t, dir)
	}
	t.Run("uutils", func(t *testing.T) { run(t, Uutils(t)) })
	_, dirs := Referees(t)
	for _, dir := range dirs {
		t.Run(filepath.Base(filepath.Dir(dir))+"-"+filepath.Base(dir), func(t *testing.T) { run(t, dir) })
	}
}
