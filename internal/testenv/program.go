package testenv

import (
	"os"
	"syscall"
)

// WriteProgram writes a file that the test will execute. No process is started meanwhile: one that a parallel
// test started would inherit the open file for a moment, and executing it would then fail with "text file busy".
func WriteProgram(path string, content []byte) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, content, 0o700)
}
