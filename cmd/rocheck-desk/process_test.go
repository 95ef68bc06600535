//go:build linux || darwin

package main

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// spawn starts the desk as a process of its own.
func (r *rig) spawn() *os.Process {
	r.t.Helper()
	self, err := os.Executable()
	must(r.t, err)
	cmd := exec.Command(self)
	cmd.Env = append([]string{beTheDesk + "=1"}, r.env...)
	output, err := cmd.StdoutPipe()
	must(r.t, err)
	must(r.t, cmd.Start())
	r.t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() }) // It may have ended already.
	line, err := bufio.NewReader(output).ReadString('\n')
	must(r.t, err)
	r.site, r.token, _ = strings.Cut(strings.TrimSpace(line), "/#")
	return cmd.Process
}

func TestSuspendedDeskCountsAsAbsent(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	process := r.spawn()
	must(t, process.Signal(syscall.SIGSTOP))
	_, err := syscall.Wait4(process.Pid, nil, syscall.WUNTRACED, nil)
	must(t, err)
	r.hook(bash("s", "ls")).want("allow")
	r.hook(bash("s", "make")).want("ask", "it is suspended")

	must(t, process.Signal(syscall.SIGCONT))
	r.hook(bash("s", "make again"))
	if card := r.cards(1)[0]; card.Command != "make again" {
		t.Errorf("the card is for %s", card.Command)
	}
}
