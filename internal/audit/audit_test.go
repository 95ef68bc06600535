package audit

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/policy"
	"github.com/rocheck/rocheck/internal/transcript"
	"github.com/rocheck/rocheck/reason"
)

func newAudit(tb testing.TB) *Audit {
	tb.Helper()
	return New(Config{
		Env:    []string{"HOME=" + tb.TempDir()},
		Policy: func(_, _ string) (*policy.Policy, error) { return new(policy.Policy), nil },
		Warn:   func(message string) { tb.Error(message) },
	})
}

func TestFrequentAskSurvivesManyRareOnes(t *testing.T) {
	const rare = 2 * maxRows
	a, root := newAudit(t), t.TempDir()
	for i := range rare {
		a.Add(t.Context(), transcript.Record{Root: root, Command: fmt.Sprint("tool", i)})
		if i%100 == 0 {
			a.Add(t.Context(), transcript.Record{Root: root, Command: fmt.Sprint("make ", i)})
		}
	}
	report, err := a.Report(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	if top := report.Asks[0]; top.Count != rare/100 || top.Example != "make 0" || !report.Approximate || report.WouldAsk != rare+rare/100 {
		t.Errorf("got %+v", report)
	}
	if len(a.asks.rows) > maxRows {
		t.Errorf("%d rows are kept", len(a.asks.rows))
	}
}

func TestMissingFolderHasAStandIn(t *testing.T) {
	existing := t.TempDir()
	gone := filepath.Join(existing, "gone")
	temp := t.TempDir()
	for _, test := range []struct {
		call transcript.Record
		want reason.Code
	}{
		{transcript.Record{Root: gone, Dir: gone + "/src", Command: "cat ../a " + gone + "/b"}, reason.ReadOnly},
		{transcript.Record{Root: gone, Command: "cat " + gone + "2/b"}, reason.OutsideProject},
		{transcript.Record{Root: gone, Command: "cat " + gone + "/.env"}, reason.SecretFile},
		{transcript.Record{Root: gone, Dir: existing, Command: "ls"}, reason.OutsideProject},
		{transcript.Record{Root: existing, Dir: gone, Command: "ls .."}, reason.ReadOnly},
		{transcript.Record{Dir: "src", Command: "ls .."}, reason.ReadOnly},
		{transcript.Record{Root: `C:\work`, Dir: `C:\work`, Command: "ls"}, reason.ReadOnly},
		{transcript.Record{Root: "/no\x00name", Command: "ls"}, reason.ReadOnly},
	} {
		a := newAudit(t)
		t.Setenv("TMPDIR", temp)
		a.Add(t.Context(), test.call)
		report, err := a.Report(t.Context(), 1)
		got := reason.ReadOnly
		if len(report.Asks) > 0 {
			got = report.Asks[0].Code
		}
		if got != test.want || report.InMissingFolders != 1 || err != nil || strings.Contains(fmt.Sprint(report), temp) {
			t.Errorf("%+v: got %+v, %v; want %s", test.call, report, err, test.want)
		}
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}

func TestProgress(t *testing.T) {
	var terminal strings.Builder
	progress := NewProgress(&terminal, []Source{{Size: 3 << 20}, {Size: 1 << 20}})
	if _, err := progress.Write(make([]byte, 1<<20)); err != nil {
		t.Fatal(err)
	}
	progress.Erase()
	if want := "\r\x1b[Kreading: 1 MiB of 4 (25%)\r\x1b[K"; terminal.String() != want {
		t.Errorf("got %q, want %q", terminal.String(), want)
	}
}

// BenchmarkGiB audits 1 GiB of generated transcript in each of two hard shapes.
// peak-MiB is all that the process has taken from the system, which never falls.
func BenchmarkGiB(b *testing.B) {
	for _, shape := range []struct {
		name   string
		output int // bytes in each call's result
	}{{"distinct-commands", 0}, {"huge-lines", 256 << 20}} {
		b.Run(shape.name, func(b *testing.B) {
			b.SetBytes(1 << 30)
			for b.Loop() {
				a, root := newAudit(b), b.TempDir()
				in, out := io.Pipe()
				go func() { out.CloseWithError(generate(out, root, shape.output, 1<<30)) }()
				input, err := Feed{Stdin: in, Progress: io.Discard}.Read([]Source{{Path: stdinName, Named: true}},
					func(call transcript.Record) { a.Add(b.Context(), call) })
				report, reportErr := a.Report(b.Context(), 10)
				if err != nil || reportErr != nil || 2*report.Prompts != input.Lines {
					b.Fatalf("got %+v from %+v: %v, %v", report.Tally, input, err, reportErr)
				}
				b.ReportMetric(float64(report.Calls), "calls")
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys>>20), "peak-MiB")
		})
	}
}

// generate writes a Claude Code session in which no two commands are the same.
func generate(out io.Writer, root string, output, size int) error {
	commands := [...]string{"cat file%d | head", "tool%d status", "cat secret%d/.env", "make target%d"}
	w, block := bufio.NewWriter(out), strings.Repeat("x", 64<<10)
	for i, written := 0, 0; written < size; i++ {
		n, _ := fmt.Fprintf(w, `{"type":"assistant","cwd":%q,"timestamp":"t","message":{"content":[{"type":"tool_use","id":"%d","name":"Bash",`+
			`"input":{"command":%q}}]}}`+"\n"+`{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"%[2]d","content":"`,
			root, i, fmt.Sprintf(commands[i%len(commands)], i))
		for range output / len(block) {
			fmt.Fprint(w, block)
		}
		end, _ := fmt.Fprintln(w, `"}]},"permissionDecision":{"decision":"accept","source":"user_temporary"}}`)
		written += n + output + end
	}
	return w.Flush()
}
