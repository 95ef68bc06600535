package wire

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/semaphore"
)

func allowAll(context.Context, Request) Reply { return Reply{Decision: Allow} }

// talk sends bytes to a desk that allows every request, and returns its reply, if it gives one.
func talk(t *testing.T, message []byte) (reply Reply) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		hook, desk := net.Pipe()
		defer hook.Close()
		go serve(t.Context(), desk, semaphore.NewWeighted(1), allowAll) //nolint:errcheck // The hook's side shows what came of it.
		reply, _ = exchange(hook, message)
	})
	return reply
}

func TestOtherReleaseIsNotDecided(t *testing.T) {
	if reply := talk(t, []byte(`{"version":1}`)); reply.Decision != Allow {
		t.Errorf("this release got %+v", reply)
	}
	if reply := talk(t, []byte(`{"version":2}`)); reply.Decision != Undecided || reply.Reason == "" {
		t.Errorf("another release got %+v", reply)
	}
}

func TestSilentDeskIsNotWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hook, desk := net.Pipe()
		defer hook.Close()
		go io.Copy(io.Discard, desk) //nolint:errcheck // It stands for the kernel's buffer.
		start := time.Now()
		if _, err := exchange(hook, []byte("{}")); !errors.Is(err, os.ErrDeadlineExceeded) || time.Since(start) != stepTimeout {
			t.Errorf("got %v after %v", err, time.Since(start))
		}
	})
}

func TestMalformedRequestIsNotDecided(t *testing.T) {
	for _, message := range []string{"", "null", `{"version":1,"files":3}`, `{"version":1`, "GET / HTTP/1.1\r\n"} {
		if reply := talk(t, []byte(message)); reply.Decision != Undecided {
			t.Errorf("%q got %+v", message, reply)
		}
	}
}

func TestOnlyLargeRequestsWaitForATurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns := semaphore.NewWeighted(1)
		allowed := func(size int) bool {
			hook, desk := net.Pipe()
			defer hook.Close()
			go serve(t.Context(), desk, turns, allowAll) //nolint:errcheck // The hook's side shows what came of it.
			reply, _ := exchange(hook, []byte(`{"version":1,"input":"`+strings.Repeat("x", size)+`"}`))
			return reply.Decision == Allow
		}
		if !allowed(4*largeRequest) || !turns.TryAcquire(1) {
			t.Fatal("a large request did not get a turn, or kept it")
		}
		if !allowed(1) || allowed(4*largeRequest) {
			t.Error("with every turn taken, a small request waits or a large one does not")
		}
	})
}
