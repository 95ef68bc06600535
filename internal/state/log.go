package state

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"time"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

const (
	logVersion      = 1       // further fields do not change it
	maxLogSize      = 4 << 20 // of each of the two files
	maxNamedLogSize = 1 << 30
	maxLogField     = 8 << 10 // above the analyzer's limit, so a command that was cut is still too long
)

// A Decision is one line of the log. It leaves out the findings: they quote words
// without the context that shows one to be a credential.
type Decision struct {
	Format int       `json:"rocheck_log"`
	Time   time.Time `json:"time"`

	Host    string `json:"host"`
	Session string `json:"session"`
	Tool    string `json:"tool"`
	Command string `json:"command"`
	Dir     string `json:"dir"`
	Root    string `json:"root"`

	Action string      `json:"action"`
	By     string      `json:"by"`
	Code   reason.Code `json:"code,omitempty"`

	// The lines of the first release end here.
	Cause   reason.Code `json:"cause,omitempty"`
	Rule    string      `json:"rule,omitempty"`
	Layer   string      `json:"layer,omitempty"`
	Mode    string      `json:"mode,omitempty"`
	Call    string      `json:"call,omitempty"`
	User    string      `json:"user,omitempty"`
	Machine string      `json:"machine,omitempty"`
	Version string      `json:"version,omitempty"`
	Policy  string      `json:"policy,omitempty"`
}

// LogPlaces say where decisions go.
type LogPlaces struct {
	State bool     // to the log in the state folder
	Named []string // to these files, by absolute path
}

// Any reports whether a log is kept.
func (p LogPlaces) Any() bool { return p.State || p.Named != nil }

// Log appends to each log, with credentials masked. It fills in the time, the user and the machine.
func Log(env environ.Env, places LogPlaces, decision Decision) error {
	if decision.Session == ProbeSession {
		return nil
	}
	decision.Time, decision.User = time.Now(), userName()
	decision.Machine, _ = os.Hostname() // the line is worth having without it
	line, err := decision.encode()
	if err != nil {
		return err
	}
	if store := Open(env); places.State {
		err = store.locked(func() error { return store.appendLog(line) })
	}
	for _, path := range places.Named {
		err = errors.Join(err, appendNamedLog(path, line))
	}
	return err
}

// userName returns the account of this process, or its number if it has no name.
func userName() string {
	if account, err := user.Current(); err == nil {
		return account.Username
	}
	return strconv.Itoa(os.Getuid())
}

// LogFiles returns the files from which to read the log, the older part first. They need not
// exist. Where it is kept in several places, each has every line, so one place is enough.
func (s Store) LogFiles(places LogPlaces) []string {
	if !places.State && places.Named != nil {
		return places.Named[len(places.Named)-1:] // the user's own, who may not be able to read the organisation's
	}
	return []string{s.path(oldLogName), s.path(logName)}
}

func (d Decision) encode() ([]byte, error) {
	d.Format, d.Time, d.Action = logVersion, d.Time.UTC().Truncate(time.Second), cmp.Or(d.Action, "ask")
	for _, field := range [...]*string{&d.Session, &d.Tool, &d.Command, &d.Dir, &d.Root, &d.Rule, &d.Mode} {
		*field = cut(redact.Mask(*field), maxLogField)
	}
	d.Call = cut(d.Call, maxLogField) // an id looks much like a token
	var line bytes.Buffer
	err := text.JSONEncoder(&line).Encode(d)
	return line.Bytes(), err
}

func (s Store) appendLog(line []byte) error {
	path := s.path(logName)
	if info, err := os.Stat(path); err == nil && info.Size()+int64(len(line)) >= maxLogSize {
		if err := os.Rename(path, s.path(oldLogName)); err != nil {
			return err
		}
	}
	if err := appendLine(path, line); err != nil {
		return err
	}
	return os.Chmod(path, 0o600)
}

// appendNamedLog leaves the mode and the rotation of the file to whoever named it. It takes no
// lock, which the users who share a file could not share: an append is one write.
func appendNamedLog(path string, line []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return appendLine(path, line)
}

func appendLine(path string, line []byte) error {
	file, size, err := files.OpenAppending(path, 0o600)
	if err != nil {
		return err
	}
	if size >= maxNamedLogSize {
		return errors.Join(fmt.Errorf("%s has reached the limit of %d GiB: rotate it", path, maxNamedLogSize>>30), file.Close())
	}
	if endsMidLine(path, size) {
		line = append([]byte("\n"), line...)
	}
	_, err = file.Write(line)
	return errors.Join(err, file.Close())
}

// endsMidLine reports whether a writer was killed, or the disk was full. A file that may only be written cannot tell.
func endsMidLine(path string, size int64) bool {
	file, err := files.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var last [1]byte
	_, err = file.ReadAt(last[:], size-1)
	return err == nil && last[0] != '\n'
}
