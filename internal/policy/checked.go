package policy

import (
	"bytes"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/tomldoc"
)

// Checking a few dozen tasks takes longer than judging a command, so the hook keeps a record of the lists that have no fault.
// A false record approves nothing: a task is checked again before it covers a command.
const (
	checkedFile = "checked-tasks"
	fewTasks    = 10  // these are checked in the time that reading the record takes
	mostChecked = 100 // lists in the record
)

// LoadForHook is [Load] that keeps such a record in the state folder, if that folder exists.
func LoadForHook(sources Sources) (*Policy, error) {
	sources.recordsTasks = sources.Env.StateDir() != ""
	return Load(sources)
}

// A checkedList is one list of tasks, and the record as it was read. The zero value is in no record, and cannot be added.
type checkedList struct {
	file   string
	line   []byte // a hash of the list and of this build, since another build may refuse other tasks
	record []byte
}

func findChecked(sources Sources, tasks []*tomldoc.Value) checkedList {
	if !sources.recordsTasks || len(tasks) <= fewTasks {
		return checkedList{}
	}
	self, _ := os.Executable() // without it, Stat fails
	build, err := os.Stat(self)
	if err != nil {
		return checkedList{}
	}
	hash := fnv.New64a()
	key := strconv.AppendInt(strconv.AppendInt(make([]byte, 0, 1<<10), build.Size(), 16), build.ModTime().UnixNano(), 16)
	for _, task := range tasks {
		key = append(append(key, 0), task.Text...)
	}
	hash.Write(key)
	list := checkedList{file: filepath.Join(sources.Env.StateDir(), checkedFile), line: append(strconv.AppendUint(nil, hash.Sum64(), 16), '\n')}
	list.record, _ = files.Read(list.file, longestText) // one that cannot be read is started anew
	return list
}

func (c checkedList) isRecorded() bool {
	for line := range bytes.Lines(c.record) {
		if bytes.Equal(line, c.line) {
			return true
		}
	}
	return false
}

// add puts the list first in the record, and drops the oldest.
func (c checkedList) add() {
	if c.file != "" {
		lines := slices.AppendSeq([][]byte{c.line}, bytes.Lines(c.record))
		_ = files.Replace(c.file, slices.Concat(lines[:min(len(lines), mostChecked)]...), 0o600) // or else the next call checks again
	}
}
