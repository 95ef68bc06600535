package wire

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

// maxConnections is well above the desk's limit on cards, so that reads still
// get through to a full desk.
const maxConnections = 512

// A Handler decides a request. Its context ends when the hook goes away.
type Handler func(context.Context, Request) Reply

// A Listener is the socket of the one desk that a state folder may have.
type Listener struct {
	socket net.Listener
	lock   *flock.Flock
}

// Listen claims the socket, replacing any that a killed desk left behind.
func Listen(stateDir string) (*Listener, error) {
	path, err := socketPath(stateDir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(stateDir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(stateDir, "desk.lock"))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, err
	case !locked:
		return nil, fmt.Errorf("another desk is already listening on %s: use the address that it printed, or stop it first", path)
	}
	socket, err := listenPrivately(path)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return &Listener{socket, lock}, nil
}

func listenPrivately(path string) (net.Listener, error) {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	socket, err := net.Listen("unix", path)
	if err != nil {
		return nil, err
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	return socket, nil
}

// Serve answers hooks until ctx ends, then hangs up on those still waiting,
// removes the socket and makes way for another desk.
func (l *Listener) Serve(ctx context.Context, handle Handler) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxConnections)
	turns := semaphore.NewWeighted(largeAtOnce)
	group.Go(func() error {
		<-ctx.Done()
		return errors.Join(l.socket.Close(), l.lock.Close())
	})
	group.Go(func() error {
		for {
			conn, err := l.socket.Accept()
			if errors.Is(err, net.ErrClosed) {
				return nil
			} else if err != nil {
				return err
			}
			group.Go(func() error {
				_ = serve(ctx, conn, turns, handle) // A hook's broken connection is for that hook to report.
				return nil
			})
		}
	})
	return group.Wait()
}

func serve(ctx context.Context, conn net.Conn, turns *semaphore.Weighted, handle Handler) error {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, func() { conn.Close() })

	var received envelope
	idle := time.AfterFunc(stepTimeout, hangUp)
	request := turnReader{Reader: io.LimitReader(conn, maxMessage), ctx: ctx, turns: turns}
	err := json.NewDecoder(&request).Decode(&received)
	request.release()
	idle.Stop()
	if err != nil {
		return err
	}
	if _, err := io.WriteString(conn, "\n"); err != nil {
		return err
	}
	go func() {
		_, _ = io.Copy(io.Discard, conn) // It returns, one way or another, when the hook has gone.
		hangUp()
	}()

	reply := Reply{By: "desk", Reason: "rocheck and rocheck-desk are from different releases"}
	if received.Version == version {
		reply = handle(ctx, received.Request)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return json.NewEncoder(conn).Encode(reply)
}
