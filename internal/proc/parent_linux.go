package proc

import (
	"os/exec"
	"syscall"
)

// killWithParent covers the signal that cannot be caught.
func killWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
}
