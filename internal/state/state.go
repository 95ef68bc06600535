// Package state keeps what outlives a hook call: the switches, the counts and
// the decision log. docs/internals.md gives the formats.
//
// A hook call in a known pane reads one small file and appends one byte to it.
// Everything rarer, such as meeting a new pane, happens under one lock.
package state

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
)

// ProbeSession is the session of the calls that doctor makes up. They leave no
// pane, count or log line behind.
const ProbeSession = "rocheck-doctor-probe"

// The names in the state folder.
const (
	defaultName   = "default"
	panesName     = "panes"
	forgottenName = "forgotten"
	lockName      = "state.lock"
	tempName      = "state.new"
	logName       = "log.jsonl"
	oldLogName    = "log.1.jsonl"
)

// lockTimeout is far below a host's timeout, so a stopped process cannot stall an agent.
const lockTimeout = 2 * time.Second

// A Store is the state folder, which need not exist.
type Store struct{ dir string }

// Open returns the store of an environment. It touches nothing.
func Open(env environ.Env) Store { return Store{dir: env.StateDir()} }

// path is "", which names no file, where there is no home.
func (s Store) path(name string) string {
	if s.dir == "" {
		return ""
	}
	return filepath.Join(s.dir, name)
}

// locked runs change while no other process changes the store. The system
// releases the lock of a process that is killed.
func (s Store) locked(change func() error) error {
	if s.dir == "" {
		return errors.New("there is nowhere to keep state: set HOME or XDG_STATE_HOME")
	}
	if err := os.MkdirAll(s.path(panesName), 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(s.path(lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR|syscall.O_NONBLOCK)) // it may be a FIFO
	if _, err := lock.TryLockContext(ctx, time.Millisecond); err != nil {
		return fmt.Errorf("locking %s: %w", lock.Path(), err)
	}
	return errors.Join(change(), lock.Close())
}

// create makes path appear whole. Unlike files.Replace it does not wait for the
// disk, and as the lock is held it can reuse one temporary name, which a kill cannot pile up.
func (s Store) create(path string, data []byte) error {
	if err := os.Remove(s.path(tempName)); err != nil && !files.Missing(err) { // opening a FIFO would block
		return err
	}
	if err := os.WriteFile(s.path(tempName), data, 0o600); err != nil {
		return err
	}
	return os.Rename(s.path(tempName), path)
}

// cut returns at most limit bytes of s.
func cut(s string, limit int) string { return s[:min(len(s), limit)] }
