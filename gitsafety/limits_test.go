//go:build unix

package gitsafety_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/reason"
)

// standIn replaces git by a script that starts a child, and then misbehaves in the probe that has the word.
// Both hold the returned pipe open for as long as they live.
func (f *fixture) standIn(word, misbehaviour string) (pipe string) {
	pipe = filepath.Join(f.home, "alive")
	script := "#!/bin/sh\ncase $* in *" + word + "*) exec 9>~/alive; sleep 600 & " + misbehaviour + ";; esac\nexec " + f.git + ` "$@"`
	f.git = filepath.Join(f.home, "git")
	if err := testenv.WriteProgram(f.git, []byte(script)); err != nil {
		f.Fatal(err)
	}
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		f.Fatal(err)
	}
	return pipe
}

func TestMisbehavingGitAsksAndIsEnded(t *testing.T) {
	for _, test := range []struct{ name, word, misbehaviour, want string }{
		{"hangs", "--list", "echo >&9; wait", "in time"},
		{"hangs in a patch", "--raw", "echo >&9; wait", "in time"},
		{"leaves a child behind", "--list", "echo >&9; exit", "in time"},
		{"floods the configuration", "--list", "yes", "too large"},
		{"floods one name", "--raw", "yes", "too large"},
		{"floods a patch", "--raw", `yes ':1 1 1 1 M,a' | tr ',\n' '\0\0'`, "too many files"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, "")
			pipe := f.standIn(test.word, test.misbehaviour)
			// A line on the pipe ends the time early, and the pipe's end shows that every process has ended.
			ctx, timeUp := context.WithCancel(t.Context())
			defer timeUp()
			ended := make(chan error, 1)
			go func() {
				alive, err := os.Open(pipe)
				if err == nil {
					defer alive.Close()
					if n, _ := alive.Read(make([]byte, 1)); n > 0 {
						timeUp()
					}
					_, err = io.ReadAll(alive)
				}
				ended <- err
			}()
			call, _ := match("log -p")
			inspector, site := f.inspector()
			findings := inspector.Check(ctx, site, call)
			if len(findings) != 1 || findings[0].Code != reason.GitProbeFailed || !strings.Contains(findings[0].Message, test.want) {
				t.Fatalf("got %v, want a failed probe that says %q", findings, test.want)
			}
			if err := <-ended; err != nil {
				t.Error(err)
			}
		})
	}
}

func TestFailingGitIsAskedOnce(t *testing.T) {
	t.Parallel()
	f := newFixture(t, `printf '#!/bin/sh\necho "$*" >>~/calls; exit 3' >~/git; chmod +x ~/git`)
	f.git = filepath.Join(f.home, "git")
	inspector, site := f.inspector()
	for _, line := range []string{"status", "log"} {
		if call, _ := match(line); inspector.Check(t.Context(), site, call) == nil {
			t.Errorf("git %s passes", line)
		}
	}
	if calls, err := os.ReadFile(filepath.Join(f.home, "calls")); strings.Count(string(calls), "--list") != 1 {
		t.Errorf("git was started as %q (%v)", calls, err)
	}
}
