package rocheck_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rocheck/rocheck/corpus"
	"github.com/rocheck/rocheck/internal/cli"
	"github.com/rocheck/rocheck/internal/testenv"
)

var traffic = flag.String("traffic", "", "BenchmarkBatch judges the cases of this `FILE`, in place of the built-in corpus")

// A stage is a small repository with a home folder of its own.
type stage struct {
	tb      testing.TB
	project string
	env     []string
}

func newStage(tb testing.TB) stage {
	tb.Helper()
	home := testenv.Tree(tb, "project/README.md", "project/src/main.go", "project/src/util.go", "project/docs/guide.md")
	s := stage{tb: tb, project: filepath.Join(home, "project")}
	s.env = []string{"HOME=" + home, "PATH=/usr/local/bin:/usr/bin:/bin", "GIT_CONFIG_NOSYSTEM=1"}
	s.run(nil, "sh", "-ec", `
		echo '{"scripts": {"test": "true"}}' >package.json
		git init -q; git config user.name Example; git config user.email dev@example.com
		git add .; git commit -qm start; echo '// changed' >>src/util.go`)
	return s
}

func (s stage) run(input []byte, argv ...string) (output []byte, took time.Duration) {
	process := exec.CommandContext(s.tb.Context(), argv[0], argv[1:]...)
	process.Dir, process.Env, process.Stdin = s.project, s.env, bytes.NewReader(input)
	start := time.Now()
	output, err := process.CombinedOutput()
	if err != nil {
		s.tb.Fatalf("%v: %v\n%s", argv, err, output)
	}
	return output, time.Since(start)
}

func (s stage) payload(command string) []byte {
	return fmt.Appendf(nil, `{"session_id":"bench","hook_event_name":"PreToolUse","cwd":%q,"tool_name":"Bash","tool_input":{"command":%q}}`,
		s.project, command)
}

// allows returns how long a hook takes to allow a call.
func (s stage) allows(payload []byte, hook ...string) time.Duration {
	reply, took := s.run(payload, hook...)
	if !bytes.Contains(reply, []byte(`"allow"`)) {
		s.tb.Fatalf("not allowed: %s", reply)
	}
	return took
}

// build returns a copy of a program, as a package manager would leave it. Linux may cache the linker's own
// output in blocks of up to 2 MiB, and then counts a whole block as resident when one byte of it is read.
func build(b *testing.B, source string) string {
	b.Helper()
	program := filepath.Join(b.TempDir(), "program")
	compiler := exec.CommandContext(b.Context(), "sh", "-ec", `go build -o "$1.linked" "$2"; install "$1.linked" "$1"`, "sh", program, source)
	compiler.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := compiler.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return program
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds()
}

// BenchmarkHook starts the hook and an empty Go program in turns, and reports the
// ratio of their median times, and the hook's peak resident memory.
func BenchmarkHook(b *testing.B) {
	hook, empty, s := build(b, "./cmd/rocheck"), build(b, "./testdata/empty"), newStage(b)
	measure := func(name, command string, hook ...string) {
		b.Run(name+"/"+command, func(b *testing.B) {
			s.tb = b
			payload := s.payload(command)
			var hookTimes, emptyTimes []time.Duration
			for b.Loop() {
				_, floor := s.run(payload, empty)
				hookTimes, emptyTimes = append(hookTimes, s.allows(payload, hook...)), append(emptyTimes, floor)
			}
			b.ReportMetric(median(hookTimes)*1e9, "ns/op")
			b.ReportMetric(median(hookTimes)/median(emptyTimes), "hook/empty")
			b.ReportMetric(s.peakMemory(payload, hook...), "peak-MiB")
		})
	}
	for _, command := range []string{"ls -la", "rg -n TODO src | wc -l", "git log --oneline -5", "git status"} {
		measure("no policy", command, hook, "hook")
	}
	for _, command := range []string{"ls -la", "git status", "npm test 2>&1 | tail", "git add -A && git commit -m x"} {
		measure("routine", command, hook, "hook", "--policy", testdata(b, "routine.toml"))
	}
}

// peakMemory returns a program's peak resident memory in MiB. A child's peak starts at its parent's, so a small parent has to measure it.
func (s stage) peakMemory(input []byte, argv ...string) float64 {
	report, _ := s.run(input, append([]string{testenv.Tool(s.tb, "time", "time"), "-f", "%M"}, argv...)...)
	return s.lastNumber(report) / 1024
}

func (s stage) lastNumber(output []byte) float64 {
	fields := strings.Fields(string(output))
	number, err := strconv.ParseFloat(fields[len(fields)-1], 64)
	if err != nil {
		s.tb.Fatal(err)
	}
	return number
}

func testdata(tb testing.TB, name string) string {
	tb.Helper()
	file, err := filepath.Abs(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

// countedRocheck is a main that ends its output with the KiB that the call allocated.
func countedRocheck() {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	cli.Main(context.Background(), cli.Process(), os.Args[1:])
	runtime.ReadMemStats(&after)
	fmt.Println((after.TotalAlloc - before.TotalAlloc) >> 10)
}

// Each page of fresh memory costs a hook call a fault, so what a call allocates stands in for its time.
func TestHookAllocatesLittle(t *testing.T) {
	t.Parallel()
	s := newStage(t)
	for command, mostKiB := range map[string]float64{"ls -la": 180, "git status": 400, "npm test 2>&1 | tail": 260, "git add -A && git commit -m x": 560} {
		reply, _ := s.run(s.payload(command), "counted-rocheck", "hook", "--policy", testdata(t, "routine.toml"))
		if !bytes.Contains(reply, []byte(`"allow"`)) {
			t.Errorf("%s is not allowed: %s", command, reply)
		} else if kib := s.lastNumber(reply); kib > mostKiB {
			t.Errorf("a call for %s allocates %v KiB, and may allocate %v", command, kib, mostKiB)
		}
	}
}

// BenchmarkPolicy starts the hook with and without a policy of 100 lines in turns,
// and reports what that adds to the median time.
func BenchmarkPolicy(b *testing.B) {
	hook, s := build(b, "./cmd/rocheck"), newStage(b)
	policy, payload := testdata(b, "hundred-lines.toml"), s.payload("ls -la")
	var with, without []time.Duration
	for b.Loop() {
		with = append(with, s.allows(payload, hook, "hook", "--policy", policy))
		without = append(without, s.allows(payload, hook, "hook"))
	}
	b.ReportMetric((median(with)-median(without))*1000, "added-ms")
	b.ReportMetric(median(with)/median(without), "with/without")
}

// BenchmarkBatch reports the time of check --batch over that of only parsing the
// same commands, both on one core.
func BenchmarkBatch(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	s, commands := newStage(b), gitFreeCommands(b)
	var input bytes.Buffer
	for _, command := range commands {
		if err := json.NewEncoder(&input).Encode(map[string]string{"command": command}); err != nil {
			b.Fatal(err)
		}
	}
	var judging, parsing []time.Duration
	for b.Loop() {
		start := time.Now()
		sys := &cli.System{Stdin: bytes.NewReader(input.Bytes()), Stdout: io.Discard, Stderr: os.Stderr, Env: s.env}
		if status := cli.Main(b.Context(), sys, []string{"check", "--batch", "-C", s.project}); status > 1 {
			b.Fatalf("exit status %d", status)
		}
		judged := time.Now()
		for _, command := range commands {
			_, _ = syntax.NewParser().Parse(strings.NewReader(command), "") // one that does not parse costs time too
		}
		judging, parsing = append(judging, judged.Sub(start)), append(parsing, time.Since(judged))
	}
	b.ReportMetric(median(judging)*1e9/float64(len(commands)), "ns/command")
	b.ReportMetric(median(judging)/median(parsing), "batch/parse")
}

// gitFreeCommands leaves out what starts git, and so measures git more than rocheck.
func gitFreeCommands(b *testing.B) []string {
	b.Helper()
	files, err := corpus.Builtin()
	if *traffic != "" {
		files, err = corpus.Load(*traffic)
	}
	if err != nil {
		b.Fatal(err)
	}
	var commands []string
	for _, file := range files {
		for _, c := range file.Cases {
			if !strings.Contains(c.Command, "git") {
				commands = append(commands, c.Command)
			}
		}
	}
	return commands
}
