//go:build !linux

package proc

import "os/exec"

// killWithParent does nothing: only Linux tells a child of its parent's death.
func killWithParent(*exec.Cmd) {}
