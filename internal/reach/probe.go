package reach

import (
	"bufio"
	"context"
	"errors"
	"os/exec"
	"strings"
	"time"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/proc"
	"github.com/rocheck/rocheck/internal/world"
)

// probeTimeout bounds a listing by rg or fd, which a FIFO named .gitignore would stall.
const probeTimeout = 3 * time.Second

// selectingRoles are those of the flags that a probe repeats.
var selectingRoles = []allowlist.Role{
	allowlist.Selects, allowlist.FollowsLinks,
	allowlist.ReadsIgnoreFiles, allowlist.SkipsIgnoreFiles, allowlist.QuotesIgnoreFiles,
}

// selectingFlags returns the flags of call that decide which files it takes. It fails if there is no program to run, or
// if a probe would not see the same rules.
func selectingFlags(site Site, call *allowlist.Call) ([]string, bool) {
	var args []string
	for _, use := range call.Uses(selectingRoles...) {
		switch value := use.Value; {
		case value.Kind == allowlist.None:
			args = append(args, use.Name)
		case value.Unknown, value.Kind == allowlist.File && isStream(value.Arg):
			return nil, false
		case value.Kind == allowlist.File && !strings.HasPrefix(value.Text, "-"):
			args = append(args, use.Name, site.Project.System().Native(site.Project.Spell(value.Text)))
		case strings.HasPrefix(value.Text, "-"):
			args = append(args, use.Name+"="+value.Text)
		default:
			args = append(args, use.Name, value.Text)
		}
	}
	return args, site.Program != ""
}

// An outcome is how a listing ended.
type outcome uint8

const (
	cutShort   outcome = iota // by a limit, or by the caller
	failed                    // the program did not start, or ended with an unexpected status
	complained                // it is whole, but came with a message, which may quote an ignore file
	whole
)

// A complaint is an error stream that remembers only whether it was written to.
type complaint bool

func (c *complaint) Write(message []byte) (int, error) {
	*c = true
	return len(message), nil
}

// probe has the site's program list names, and hands each to yield until that returns false.
func probe(ctx context.Context, site Site, args []string, separator byte, yield func(string) bool) outcome {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	cmd := world.Command(ctx, site.Project.System(), site.Dir, site.Env, site.Program, args...)
	defer proc.End(cmd)
	var spoke complaint
	cmd.Stderr = &spoke
	output, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		return failed
	}
	for names := bufio.NewReaderSize(output, 64<<10); ; {
		name, err := names.ReadString(separator)
		if err != nil {
			break
		}
		if !yield(site.Project.Spell(name[:len(name)-1])) {
			cancel()
			break
		}
	}
	// Status 1 means an empty listing. Status 2 means an error, such as a missing path, that the real call will meet too.
	err = cmd.Wait()
	exit, exited := errors.AsType[*exec.ExitError](err)
	ended := err == nil || exited && (exit.ExitCode() == 1 || exit.ExitCode() == 2)
	switch {
	case ctx.Err() != nil:
		return cutShort
	case !ended:
		return failed
	case bool(spoke):
		return complained
	}
	return whole
}

func probeAll(ctx context.Context, site Site, args []string, separator byte) ([]string, bool) {
	if site.Project.OnWindows() {
		return nil, false // on Windows, whether the names have backslashes depends on the program's version
	}
	var names []string
	ended := probe(ctx, site, args, separator, func(name string) bool {
		names = append(names, name)
		return len(names) <= maxNames
	})
	return names, ended > failed
}
