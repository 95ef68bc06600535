package wire

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"time"
)

// ErrAbsent means that no desk saw the request.
var ErrAbsent = errors.New("rocheck-desk is not running")

// Submit hands a request to the desk of a state folder, and waits for its reply.
func Submit(ctx context.Context, stateDir string, req Request) (Reply, error) {
	path, err := socketPath(stateDir)
	if err != nil {
		return Reply{}, fmt.Errorf("%w (%w)", ErrAbsent, err)
	}
	conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: path}) // a Dialer would link a resolver into the hook
	if err != nil {
		return Reply{}, ErrAbsent
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	if isSuspended(conn) {
		return Reply{}, fmt.Errorf("%w (it is suspended: type fg in its terminal)", ErrAbsent)
	}

	message, err := json.Marshal(envelope{version, req})
	if err != nil {
		return Reply{}, err
	}
	if len(message) > maxMessage {
		return Reply{}, fmt.Errorf("the call is larger than the desk's limit of %d MiB", maxMessage>>20)
	}
	reply, err := exchange(conn, message)
	if err != nil {
		return Reply{}, fmt.Errorf("rocheck-desk stopped answering (%w)", err)
	}
	return reply, nil
}

// isSuspended asks the system, since a suspended desk still accepts connections.
// A short wait for its answer would not do: a desk that is only slow may have the session at Always ask.
func isSuspended(conn *net.UnixConn) (suspended bool) {
	raw, err := conn.SyscallConn()
	return err == nil && raw.Control(func(socket uintptr) { suspended = peerIsSuspended(int(socket)) }) == nil && suspended
}

// exchange waits long only on a desk that has shown a sign of life.
func exchange(conn net.Conn, message []byte) (reply Reply, err error) {
	if err := conn.SetDeadline(time.Now().Add(stepTimeout)); err != nil {
		return reply, err
	}
	if _, err := conn.Write(message); err != nil {
		return reply, err
	}
	if _, err := io.CopyN(io.Discard, conn, 1); err != nil {
		return reply, err
	}
	if err := conn.SetDeadline(time.Now().Add(Wait + stepTimeout)); err != nil {
		return reply, err
	}
	err = json.NewDecoder(io.LimitReader(conn, maxMessage)).Decode(&reply)
	return reply, err
}
