package state

import (
	"bytes"
	"testing"
)

// No line of a log counts twice.
func FuzzReadLog(f *testing.F) {
	f.Add([]byte(`{"time":"2026-01-02T03:04:05Z","command":"ls","verdict":"allow"}` + "\r\n\n{\"time\":"))
	f.Fuzz(func(t *testing.T, log []byte) {
		read := 0
		skipped, err := ReadLog(bytes.NewReader(log), func(Decision) { read++ })
		if lines := bytes.Count(log, []byte("\n")) + 1; err == nil && read+skipped > lines {
			t.Errorf("%d decisions and %d others in %d lines", read, skipped, lines)
		}
	})
}
