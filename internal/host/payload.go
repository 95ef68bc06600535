package host

import (
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/rocheck/rocheck/internal/desk/wire"
	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/internal/text"
)

// The limits on a payload.
const (
	maxPayload = 256 << 20
	maxString  = 64 << 10 // what is kept of each string: far more than any command that is judged
	maxKept    = 4 << 20  // what is kept in all
)

// clipMark ends a string that was cut short.
const clipMark = wire.CutMark

// readPayload reads one JSON object, keeping only the start of its long strings.
func readPayload(r io.Reader) (*jsonread.Object, error) {
	buffer := payloadBuffer{clipper: jsonread.Clipper{Limit: maxString, Mark: clipMark}}
	size, err := io.CopyBuffer(&buffer, io.LimitReader(text.NewReader(r), maxPayload+1), make([]byte, 4<<10))
	switch {
	case err != nil:
		return nil, fmt.Errorf("reading the payload: %w", err)
	case size > maxPayload:
		return nil, fmt.Errorf("the payload is larger than the limit of %d MiB", maxPayload>>20)
	case size == 0:
		return nil, errors.New("there is no payload on standard input")
	case !utf8.Valid(buffer.kept):
		return nil, errors.New("the payload is not valid UTF-8")
	}
	payload := jsonread.Parse("the payload", buffer.kept)
	return payload, payload.Err()
}

// A payloadBuffer collects what is kept of a payload.
type payloadBuffer struct {
	clipper jsonread.Clipper
	kept    []byte
}

func (b *payloadBuffer) Write(p []byte) (int, error) {
	if b.kept = b.clipper.Append(b.kept, p); len(b.kept) > maxKept {
		return 0, fmt.Errorf("apart from its long strings it is larger than the limit of %d MiB", maxKept>>20)
	}
	return len(p), nil
}
