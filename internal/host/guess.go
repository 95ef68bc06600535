package host

import (
	"io"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/jsonread"
)

// Guess reads a payload whose host is not known, only so that the call can be
// refused. Hosts whose payloads look alike understand the same refusal.
func Guess(r io.Reader, env environ.Env) Event {
	event := claude.Unread()
	if payload, err := readPayload(r); err == nil {
		event, _ = claude.parse(payload, env) // It can be answered even so.
		for _, h := range All() {
			if read, err := h.parse(jsonread.Parse("the payload", payload.Raw()), env); err == nil && read.Skipped == "" {
				event = read
				break
			}
		}
	}
	event.Call.Unforceable = true
	return event
}
