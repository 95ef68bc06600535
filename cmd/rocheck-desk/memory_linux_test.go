package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/desk"
)

// BenchmarkLargeCallsWaiting reports the desk's peak resident memory with 100 edits of 420 KB
// waiting, after each has been opened and the whole state fetched, and the size of what the page polls.
func BenchmarkLargeCallsWaiting(b *testing.B) {
	const calls, edits, size = 100, 7, 60_000
	edit := object{"old_string": "A shop.", "new_string": strings.Repeat(strings.Repeat("x", 59)+"\n", size/60)}
	for b.Loop() {
		r := newRig(b)
		process := r.spawn()
		for i := range calls {
			input := object{"file_path": fmt.Sprint(r.project, "/file", i), "edits": slices.Repeat([]object{edit}, edits)}
			r.hook(tool("s", "MultiEdit", input))
		}
		var state desk.State
		brief := ""
		for len(state.Queue) < calls {
			brief = r.api("GET", fmt.Sprint("state?brief&after=", state.Revision), "", 200)
			must(b, json.Unmarshal([]byte(brief), &state))
		}
		for _, card := range state.Queue {
			r.api("GET", "cards/"+card.ID, "", 200)
		}
		r.api("GET", "state", "", 200)

		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Pid))
		must(b, err)
		_, peak, _ := strings.Cut(string(status), "VmHWM:")
		var kibibytes float64
		_, err = fmt.Sscan(peak, &kibibytes)
		must(b, err)
		b.ReportMetric(kibibytes*1024/1e6, "peak-MB")
		b.ReportMetric(float64(len(brief))/1e3, "state-KB")
	}
}
