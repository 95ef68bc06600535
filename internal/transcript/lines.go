package transcript

import (
	"bufio"
	"errors"
	"io"

	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/internal/text"
)

const (
	bufferSize = 1 << 20
	maxString  = 4 * maxField // what is kept of each string in a line longer than the buffer
	maxLine    = 4 << 20      // after that; the rest is dropped, which leaves the line unreadable
)

// A lineReader splits JSON lines. A tool's output or an image can make a line of
// any length, with the fields that matter after it, so long strings are shortened
// on the way in.
type lineReader struct {
	in   *bufio.Reader
	long []byte
}

func newLineReader() *lineReader {
	return &lineReader{in: bufio.NewReaderSize(nil, bufferSize)}
}

func (r *lineReader) reset(in io.Reader) { r.in.Reset(text.NewReader(in)) }

// next returns a line, which is valid until the next call. The last comes with an error.
func (r *lineReader) next() ([]byte, error) {
	part, err := r.in.ReadSlice('\n')
	if !errors.Is(err, bufio.ErrBufferFull) {
		return part, err
	}
	clipper := jsonread.Clipper{Limit: maxString}
	r.long = clipper.Append(r.long[:0], part)
	for errors.Is(err, bufio.ErrBufferFull) {
		part, err = r.in.ReadSlice('\n')
		r.long = clipper.Append(r.long, part)
		r.long = r.long[:min(len(r.long), maxLine)]
	}
	return r.long, err
}
