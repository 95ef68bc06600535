package oracle

import (
	"fmt"
	"os"
	"strings"
)

// A snapshot has the state of each file that the sandbox can change, by its real path.
// A trace does not tell where a name led when it was renamed or deleted, but two snapshots do.
type snapshot map[string]fileState

// A fileState is a file's type, mode and owner, with a folder's number, a link's target, or else the number, size and time.
type fileState string

func (s fileState) isFolder() bool { return strings.HasPrefix(string(s), "d") }

// takeSnapshot returns the line of a script that records a snapshot. It goes on past a folder that cannot be opened.
func takeSnapshot(home, name string) string {
	const state = `%p\0%y %m %U %G `
	find := quote("find", "/tmp", home, "-xdev",
		"-type", "d", "-printf", state+`%i\0`, "-o", "-type", "l", "-printf", state+`%l\0`, "-o", "-printf", state+`%i %s %T@\0`)
	return fmt.Sprintf("cd /; %s >%s/%s\n", find, recordsPath, name)
}

func readSnapshot(records *os.Root, name string) (snapshot, error) {
	text, err := readRecord(records, name)
	files := snapshot{}
	for fields := strings.Split(text, "\x00"); len(fields) > 1; fields = fields[2:] {
		files[fields[0]] = fileState(fields[1])
	}
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("the snapshot %q is empty", name)
	}
	return files, err
}
