package proc

import (
	"context"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
)

// An interruption is the end of the process, as its probes meet it.
type interruption struct {
	afterSignal func(stop func()) // has stop called on a signal
}

// watched is nil in a program that embeds rocheck, whose signals are its own.
var watched atomic.Pointer[interruption]

// EndWithProcess has every later probe end with this process. A probe has a process group of its
// own, so a host that signals ours would miss it. The context that is returned ends on such a signal.
// Catching signals takes a thread, so it starts with the first probe.
func EndWithProcess(ctx context.Context) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	watch := sync.OnceFunc(func() {
		signalled, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		context.AfterFunc(signalled, func() { stop(); cancel() })
	})
	watched.Store(&interruption{func(stop func()) { watch(); context.AfterFunc(ctx, stop) }})
	return ctx
}

// Expect tells that a probe is likely to follow, and does in the background what the first one would wait for.
func Expect() {
	go func() {
		// With its first process, package os starts a trial one to learn what Linux supports.
		if self, err := os.FindProcess(os.Getpid()); err == nil {
			_ = self.Release() // the handle ends with the process anyway
		}
		if end := watched.Load(); end != nil {
			end.afterSignal(func() {})
		}
	}()
}

// prepare returns a command that ends with ctx, and with the process if that was asked for.
func prepare(ctx context.Context, program string, args []string) *exec.Cmd {
	end := watched.Load()
	if end != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithCancel(ctx)
		end.afterSignal(cancel)
	}
	cmd := exec.CommandContext(ctx, program, args...)
	killAsGroup(cmd)
	if end != nil {
		killWithParent(cmd)
	}
	return cmd
}
