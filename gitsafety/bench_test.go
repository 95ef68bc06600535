package gitsafety_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// BenchmarkLargeStatus judges and runs git status in turns, among 100,000 files.
// The setup has LFS's filter but not its hooks, as most machines do, which is the slowest way to pass.
func BenchmarkLargeStatus(b *testing.B) {
	f := newFixture(b, "git config filter.lfs.process 'git-lfs filter-process'")
	for folder := range 1000 {
		dir := filepath.Join(f.dir, "packages", fmt.Sprintf("package%d", folder))
		if err := os.MkdirAll(dir, 0o700); err != nil {
			b.Fatal(err)
		}
		for file := range 100 {
			if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("file%d.go", file)), nil, 0o600); err != nil {
				b.Fatal(err)
			}
		}
	}
	f.shell("git add -A; git -c gc.auto=0 commit -qm start; sleep 1; git status")
	f.measureStatus(b)
}

// BenchmarkSubmodules does the same beside 50 submodules, with the git-precise pack.
// Where their settings include another file, git has to be asked for each.
func BenchmarkSubmodules(b *testing.B) {
	f := newFixture(b, `
		git init -q ../lib; echo one >../lib/a.txt; git -C ../lib add -A; git -C ../lib commit -qm one
		for i in $(seq 50); do git clone -q --separate-git-dir=.git/lib$i ../lib lib$i; done
		git -c advice.addEmbeddedRepo=false add -A; git commit -qm start`)
	f.precise = true
	b.Run("plain", f.measureStatus)
	f.shell("for lib in lib*; do git -C $lib config include.path extra; done")
	b.Run("includes", f.measureStatus)
}

func (f *fixture) measureStatus(b *testing.B) {
	b.Helper()
	var judging, running time.Duration
	b.ReportAllocs()
	for b.Loop() {
		start := time.Now()
		if findings := f.judge("status"); findings != nil {
			b.Fatal(findings)
		}
		judged := time.Now()
		f.run("status")
		judging, running = judging+judged.Sub(start), running+time.Since(judged)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(judging.Seconds()*1000/float64(b.N), "judge-ms")
	b.ReportMetric(float64(judging)/float64(running), "judge/run")
	b.ReportMetric(float64(memory.Sys)/(1<<20), "process-MiB")
}
