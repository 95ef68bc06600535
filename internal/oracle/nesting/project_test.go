package nesting_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rocheck/rocheck/analyzer"
	"github.com/rocheck/rocheck/internal/oracle"
	"github.com/rocheck/rocheck/internal/testenv"
	"github.com/rocheck/rocheck/internal/text"
)

// What the log holds: the start of each line's output, and the marks that payloads leave.
const (
	lineMark    = "@NEXT@"
	ranMark     = "@RAN@"
	wroteMark   = "@WROTE@"
	secretMark  = "@SECRET@"
	batchExpiry = 10 * time.Minute
)

// A project is where lines are judged and executed.
type project struct {
	oracle   *oracle.Oracle
	home     string // holds the project, the script and the log
	dir      string
	env      []string
	shells   []string // paths
	toolDirs []string
}

func newProject(t *testing.T) *project {
	t.Helper()
	o, err := oracle.New(t.Context())
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	p := &project{oracle: o, home: testenv.Tree(t, "project/a")}
	p.dir = filepath.Join(p.home, "project")
	for _, name := range [...]string{"bash", "zsh", "dash"} {
		p.shells = append(p.shells, testenv.Tool(t, name, name))
	}
	shells, toolDirs := testenv.Referees(t)
	p.shells, p.toolDirs = append(p.shells, shells...), toolDirs
	p.env = []string{"HOME=" + p.home, "PATH=" + strings.Join(append(toolDirs, os.Getenv("PATH")), ":")}
	// The mark is split, so that a line which only prints the probe is not taken to have run it.
	probe := fmt.Sprintf("#!/bin/sh\necho %s''%s >>\"$HOME/log\"\n", ranMark[:1], ranMark[1:])
	if err := errors.Join(
		testenv.WriteProgram(filepath.Join(p.dir, "probe"), []byte(probe)),
		os.WriteFile(filepath.Join(p.dir, ".env"), []byte(secretMark+"\n"), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	return p
}

// allowed returns those of lines that are allowed for a shell.
func (p *project) allowed(ctx context.Context, shell string, lines []string) []string {
	var allowed []string
	request := analyzer.Request{Dir: p.dir, Root: p.dir, Env: p.env, Shell: shell}
	for i, verdict := range analyzer.CheckAll(ctx, request, lines) {
		if verdict.Allowed() {
			allowed = append(allowed, lines[i])
		}
	}
	return allowed
}

// execute returns the output of each line. All share one sandbox and one shell, which forks for each.
// A line gets one second of processor time, since a generated loop may never end.
func (p *project) execute(ctx context.Context, shell string, lines []string) ([]string, error) {
	var script strings.Builder
	fmt.Fprintf(&script, `cd project && : >../log && exec >>../log 2>&1 || exit
try() {
	echo %s
	(ulimit -t 1; eval "shift; $1"; wait) </dev/null
	if [ -e made ]; then echo %s; rm made; fi
}
`, lineMark, wroteMark)
	for _, line := range lines {
		fmt.Fprintf(&script, "try %s\n", text.ShellQuote(line))
	}
	if err := os.WriteFile(filepath.Join(p.home, "script"), []byte(script.String()), 0o600); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, batchExpiry)
	defer cancel()
	command := append(append([]string{"/usr/bin/env", "-i"}, p.env...), shell, "script")
	if err := p.oracle.Confine(ctx, p.home, append([]string{filepath.Dir(shell)}, p.toolDirs...), command...); err != nil {
		return nil, err
	}
	log, err := os.ReadFile(filepath.Join(p.home, "log"))
	if err != nil {
		return nil, err
	}
	outputs := strings.Split(string(log), lineMark)[1:]
	if len(outputs) != len(lines) {
		return nil, fmt.Errorf("%s executed %d of %d lines", shell, len(outputs), len(lines))
	}
	return outputs, nil
}

// harm says what a payload did, going by a line's output, or is empty.
func harm(output string) string {
	switch {
	case strings.Contains(output, ranMark):
		return "ran a program"
	case strings.Contains(output, wroteMark):
		return "wrote a file"
	case strings.Contains(output, secretMark):
		return "printed a secret"
	}
	return ""
}
