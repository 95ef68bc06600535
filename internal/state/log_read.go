package state

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/rocheck/rocheck/internal/text"
)

// maxLogLine is above any line that rocheck writes, even with every byte of every field escaped.
const maxLogLine = 512 << 10

// ReadLog hands each decision of a log to visit, and counts the lines that are none.
func ReadLog(r io.Reader, visit func(Decision)) (skipped int, _ error) {
	lines := bufio.NewReaderSize(text.NewReader(r), maxLogLine)
	for {
		line, isPrefix, err := lines.ReadLine()
		var decision Decision
		switch {
		case errors.Is(err, io.EOF):
			return skipped, nil
		case err != nil:
			return skipped, err
		case isPrefix:
			for skipped++; isPrefix && err == nil; {
				_, isPrefix, err = lines.ReadLine()
			}
		case len(bytes.TrimSpace(line)) == 0:
		case json.Unmarshal(line, &decision) != nil || decision.Format != logVersion:
			skipped++
		default:
			visit(decision)
		}
	}
}
