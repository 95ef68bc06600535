// Package proc runs the probes that judging needs, so that none outlives its deadline.
package proc

import (
	"context"
	"os/exec"
	"time"
)

// pipeGrace is how long a killed probe's children may keep its output open. It also
// bounds reading what a finished one printed, so it has to outlast a stall on a busy machine.
const pipeGrace = time.Second

// Command prepares a program to run in dir with exactly env and no input. When
// ctx ends it is killed, along with whatever it started.
func Command(ctx context.Context, dir string, env []string, program string, args ...string) *exec.Cmd {
	cmd := prepare(ctx, program, args)
	cmd.Dir = dir
	cmd.Env = append([]string{}, env...) // never nil, which would inherit ours
	cmd.WaitDelay = pipeGrace
	return cmd
}

// End kills whatever is left of a command. Once the program itself has exited,
// the end of its context no longer reaches the children that it left behind.
func End(cmd *exec.Cmd) {
	if cmd.Process != nil {
		_ = cmd.Cancel() // usually the process has already exited
	}
}
