package cli

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/report"
	"github.com/rocheck/rocheck/internal/text"
)

// System is what a subcommand may use of its process.
type System struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Env            environ.Env
}

// Process returns the system of this process.
func Process() *System {
	return &System{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Env: os.Environ()}
}

// warn prints messages, which may quote a user's text, on standard error.
func (s *System) warn(subcommand string, messages ...string) {
	for _, message := range messages {
		for line := range strings.SplitSeq(message, "\n") {
			fmt.Fprintf(s.Stderr, "rocheck %s: %s\n", subcommand, text.LogLine(line))
		}
	}
}

// colour reports whether standard output should be coloured.
func (s *System) colour() bool {
	return isTerminal(s.Stdout) && s.Env.Get("NO_COLOR") == "" && s.Env.Get("TERM") != "dumb"
}

// A watchedWriter remembers a failure, so that no subcommand succeeds with its output lost.
type watchedWriter struct {
	io.Writer
	err error
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	w.err = cmp.Or(w.err, err)
	return n, err
}

func isTerminal(stream any) bool {
	return term.IsTerminal(descriptor(stream))
}

// descriptor returns -1 for a stream that is not a file.
func descriptor(stream any) int {
	if watched, ok := stream.(*watchedWriter); ok {
		stream = watched.Writer
	}
	if file, ok := stream.(*os.File); ok {
		return int(file.Fd())
	}
	return -1
}

// columns returns the width of the terminal. Other output has no limit.
func (s *System) columns() int {
	if width, _, err := term.GetSize(descriptor(s.Stdout)); err == nil && width > 0 {
		return width
	}
	return math.MaxInt
}

func (s *System) printer() report.Printer {
	return report.Printer{Out: s.Stdout, Colour: s.colour()}
}

func (s *System) reference(asJSON bool) report.Reference {
	if asJSON {
		return report.JSON{Out: text.JSONEncoder(s.Stdout)}
	}
	return s.printer()
}

// tell prints one line, which may hold names from the filesystem.
func (s *System) tell(format string, args ...any) {
	fmt.Fprintln(s.Stdout, text.Visible(fmt.Sprintf(format, args...)))
}
