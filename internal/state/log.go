package state

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"time"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/reason"
)

const (
	logVersion  = 1
	maxLogSize  = 4 << 20 // of each of the two files
	maxLogField = 8 << 10 // above the analyzer's limit, so a command that was cut is still too long
)

// A Decision is one line of the log.
type Decision struct {
	Host, Session, Tool string
	Command, Dir, Root  string
	Action, By          string
	Verdict             analyzer.Verdict
}

// A logLine leaves out the findings: they quote words without the context that
// shows one to be a credential.
type logLine struct {
	Version int         `json:"rocheck_log"`
	Time    string      `json:"time"`
	Host    string      `json:"host"`
	Session string      `json:"session"`
	Tool    string      `json:"tool"`
	Command string      `json:"command"`
	Dir     string      `json:"dir"`
	Root    string      `json:"root"`
	Action  string      `json:"action"`
	By      string      `json:"by"`
	Code    reason.Code `json:"code,omitempty"`
}

// Log appends to the decision log, with credentials masked.
func Log(env environ.Env, decision Decision) error {
	if decision.Session == ProbeSession {
		return nil
	}
	line, err := decision.encode(time.Now())
	if err != nil {
		return err
	}
	store := Open(env)
	return store.locked(func() error { return store.appendLog(line) })
}

// LogFiles returns where the decision log is kept, the older part first. They need not exist.
func (s Store) LogFiles() []string {
	return []string{s.path(oldLogName), s.path(logName)}
}

func (d Decision) encode(now time.Time) ([]byte, error) {
	field := func(s string) string { return cut(redact.Mask(s), maxLogField) }
	var line bytes.Buffer
	encoder := text.JSONEncoder(&line)
	err := encoder.Encode(logLine{
		Version: logVersion, Time: now.UTC().Format(time.RFC3339),
		Host: d.Host, Session: field(d.Session), Tool: field(d.Tool),
		Command: field(d.Command), Dir: field(d.Dir), Root: field(d.Root),
		Action: cmp.Or(d.Action, "ask"), By: d.By, Code: d.Verdict.Code,
	})
	return line.Bytes(), err
}

func (s Store) appendLog(line []byte) error {
	path := s.path(logName)
	if info, err := os.Stat(path); err == nil && info.Size()+int64(len(line)) >= maxLogSize {
		if err := os.Rename(path, s.path(oldLogName)); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if endsMidLine(file) {
		line = append([]byte("\n"), line...)
	}
	if err = file.Chmod(0o600); err == nil {
		_, err = file.Write(line)
	}
	return errors.Join(err, file.Close())
}

// endsMidLine reports whether a writer was killed, or the disk was full.
func endsMidLine(file *os.File) bool {
	info, err := file.Stat()
	if err != nil {
		return false
	}
	var last [1]byte
	_, err = file.ReadAt(last[:], info.Size()-1)
	return err == nil && last[0] != '\n'
}
