package reach_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/rocheck/rocheck/internal/reach"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/world"
)

// BenchmarkWalk reports as "walk/search" the time to judge a search over the time
// to run it. Nothing is ignored and no secret ends the walk early.
func BenchmarkWalk(b *testing.B) {
	for _, files := range []int{20_000, 200_000} {
		b.Run(fmt.Sprintf("files=%d", files), func(b *testing.B) {
			dir := buildSources(b, files)
			b.Run("grep", func(b *testing.B) { benchmarkSearch(b, dir, "grep", "grep -r needle .") })
			b.Run("rg", func(b *testing.B) { benchmarkSearch(b, dir, "ripgrep", "rg needle .") })
		})
	}
}

// buildSources lays out files of 2 KiB, 25 to a folder.
func buildSources(b *testing.B, files int) string {
	b.Helper()
	dir, source := testenv.Tree(b), []byte(strings.Repeat("export const answer = () => 42;\n", 64))
	for i := range files {
		folder := fmt.Sprintf("%s/package%d/lib%d", dir, i/500, i/25)
		must(b, os.MkdirAll(folder, 0o755))
		must(b, os.WriteFile(fmt.Sprintf("%s/module%d.js", folder, i), source, 0o644))
	}
	must(b, os.WriteFile(dir+"/match.js", []byte("needle\n"), 0o644))
	return dir
}

func benchmarkSearch(b *testing.B, dir, pkg, line string) {
	b.Helper()
	argv := strings.Fields(line)
	program := testenv.Tool(b, argv[0], pkg)
	var searching time.Duration
	for b.Loop() {
		if findings := reach.Check(b.Context(), siteAt(b, world.Config{Root: dir}, program), call(b, line)); findings != nil {
			b.Fatal(findings)
		}
		b.StopTimer()
		search, start := exec.CommandContext(b.Context(), program, argv[1:]...), time.Now()
		search.Dir = dir
		_, err := search.Output() // with /dev/null for its output, grep would stop at the first match
		must(b, err)
		searching += time.Since(start)
		b.StartTimer()
	}
	b.ReportMetric(b.Elapsed().Seconds()/searching.Seconds(), "walk/search")
}

// BenchmarkPatterns reports as "patterns/none" the time to judge a search of 20,000
// files under 100 patterns of secrets, over the time to judge it under none.
func BenchmarkPatterns(b *testing.B) {
	dir := buildSources(b, 20_000)
	var patterns []string
	for i := range 20 {
		for _, form := range []string{"*.k%d", "**/conf%d/**", "deploy/**/*.{y%d,j}", "*word%d*", "/home/user/.tool%d/**"} {
			patterns = append(patterns, fmt.Sprintf(form, i))
		}
	}
	judge := func(secrets []string) time.Duration {
		start := time.Now()
		if findings := reach.Check(b.Context(), siteAt(b, world.Config{Root: dir, Secrets: secrets}, ""), call(b, "grep -r needle .")); findings != nil {
			b.Fatal(findings)
		}
		return time.Since(start)
	}
	var with, without time.Duration
	for b.Loop() {
		with, without = with+judge(patterns), without+judge(nil)
	}
	b.ReportMetric(with.Seconds()/without.Seconds(), "patterns/none")
}
