package wire

import (
	"context"
	"io"

	"golang.org/x/sync/semaphore"
)

// Decoding a request takes several times its size, so the large ones take turns.
const (
	largeRequest = 32 << 10 // bytes
	largeAtOnce  = 2
)

// A turnReader reads the start of a request at once, and the rest when it has a turn.
type turnReader struct {
	io.Reader
	ctx   context.Context
	turns *semaphore.Weighted

	read    int
	hasTurn bool
}

func (r *turnReader) Read(p []byte) (int, error) {
	if r.read >= largeRequest && !r.hasTurn {
		if err := r.turns.Acquire(r.ctx, 1); err != nil {
			return 0, err
		}
		r.hasTurn = true
	}
	n, err := r.Reader.Read(p)
	r.read += n
	return n, err
}

func (r *turnReader) release() {
	if r.hasTurn {
		r.turns.Release(1)
	}
}
