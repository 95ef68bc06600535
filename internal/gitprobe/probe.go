package gitprobe

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/proc"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/world"
)

const (
	maxAnswer     = 4 << 20 // the most that is read of an answer that is held whole
	maxKeptFields = 250_000 // the most fields of a streamed answer that are cached for later callers
)

// The ways in which a probe ends without a whole answer.
var (
	errNoGit    = errors.New("git is not on PATH")
	ErrSlow     = errors.New("git did not answer in time")
	errTooLarge = errors.New("git's answer is too large to check")
	ErrEnough   = errors.New("the rest of the answer is not needed")
)

// A Prober runs git in one folder, in such a way that git starts no configured program.
type Prober struct {
	Site
	Disk  Disk
	env   []string
	cache *Cache
}

func (c *Cache) prober(site Site) Prober {
	return Prober{Site: site, Disk: c.Disk, cache: c, env: slices.Concat(c.env, []string{
		"GIT_TRACE2=0", "GIT_TRACE2_EVENT=0", "GIT_TRACE2_PERF=0", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0",
		"PWD=" + cmp.Or(site.PWD, site.Dir),
		"LANGUAGE=en", // git's errors are recognised by their text; LC_ALL would also change what patterns match
	})}
}

// Inert returns args behind the settings that keep git from starting the monitor
// or Git LFS, and from refreshing the index. A probe that reads the work tree
// needs [Repository.Unfiltered].
func Inert(args ...string) []string {
	return append([]string{
		"-c", "core.fsmonitor=", "-c", "core.useBuiltinFSMonitor=false", "-c", "diff.autoRefreshIndex=false",
		"-c", "filter.lfs.process=", "-c", "filter.lfs.clean=", "-c", "filter.lfs.required=false",
	}, args...)
}

// A refusal is what git said when it exited with an error.
type refusal string

func (r refusal) Error() string {
	line, _, _ := strings.Cut(strings.TrimSpace(string(r)), "\n")
	return "git failed: " + redact.Mask(strings.TrimPrefix(line, "fatal: "))
}

// RefusedFor reports whether err is a refusal that holds one of the phrases.
func RefusedFor(err error, phrases ...string) bool {
	said, ok := errors.AsType[refusal](err)
	return ok && slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(string(said), phrase) })
}

// stream runs git and hands its output to read. If read fails, git is stopped.
func (p Prober) stream(ctx context.Context, input string, args []string, read func(io.Reader) error) error {
	if p.Git == "" {
		return errNoGit
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	cmd := world.Command(running, p.Disk.System, p.Dir, p.env, p.Git, append([]string{"--no-pager"}, args...)...)
	defer proc.End(cmd)
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	var complaint boundedBuffer
	cmd.Stderr = &complaint
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return fmt.Errorf("git did not start: %w", err)
	}
	// A child that has left git's process group could hold the output open for ever.
	defer context.AfterFunc(ctx, func() { _ = out.Close() })()
	readErr := read(out)
	if readErr != nil {
		stop()
	}
	err = cmd.Wait()
	if ctx.Err() != nil {
		return ErrSlow
	}
	if readErr != nil {
		return readErr
	}
	if _, exited := errors.AsType[*exec.ExitError](err); exited && len(complaint) > 0 {
		return refusal(complaint)
	}
	if err != nil {
		return fmt.Errorf("git failed: %w", err)
	}
	return nil
}

// Output returns what git printed, even if it then failed.
func (p Prober) Output(ctx context.Context, input string, args ...string) (string, error) {
	return p.OutputUpTo(ctx, maxAnswer, input, args)
}

// OutputUpTo is Output for an answer of at most limit bytes.
func (p Prober) OutputUpTo(ctx context.Context, limit int, input string, args []string) (string, error) {
	known := p.cache.answer(p.Site, limit, input, args)
	if !known.whole {
		known.text, known.err = p.read(ctx, limit, input, args)
		known.whole = true
	}
	return known.text, known.err
}

func (p Prober) read(ctx context.Context, limit int, input string, args []string) (string, error) {
	var answer []byte
	err := p.stream(ctx, input, args, func(r io.Reader) (err error) {
		if answer, err = io.ReadAll(io.LimitReader(r, int64(limit)+1)); len(answer) > limit {
			return errTooLarge
		}
		return err
	})
	return string(answer), err
}

// Fields hands each NUL-terminated field of git's output to take, until that returns an error. It starts git again only
// if an earlier caller stopped it before the fields that this one needs.
func (p Prober) Fields(ctx context.Context, args []string, take func(string) error) error {
	known := p.cache.answer(p.Site, 0, "", args)
	for _, field := range known.fields {
		if err := take(field); err != nil {
			return err
		}
	}
	if known.whole {
		return known.err
	}
	taken, count, stopped := len(known.fields), 0, false
	err := p.scan(ctx, args, func(field string) error {
		if count++; count <= taken {
			return nil
		}
		if count <= maxKeptFields {
			known.fields = append(known.fields, field)
		}
		err := take(field)
		stopped = err != nil
		return err
	})
	known.whole, known.err = !stopped && count <= maxKeptFields, err
	return err
}

func (p Prober) scan(ctx context.Context, args []string, take func(string) error) error {
	return p.stream(ctx, "", args, func(r io.Reader) error {
		scanner := bufio.NewScanner(r)
		scanner.Split(func(data []byte, _ bool) (int, []byte, error) {
			if field, _, found := bytes.Cut(data, []byte{0}); found {
				return len(field) + 1, field, nil
			}
			return 0, nil, nil
		})
		for scanner.Scan() {
			if err := take(scanner.Text()); err != nil {
				return err
			}
		}
		if errors.Is(scanner.Err(), bufio.ErrTooLong) {
			return errTooLarge
		}
		return scanner.Err()
	})
}

// A boundedBuffer keeps the start of what is written to it.
type boundedBuffer []byte

func (b *boundedBuffer) Write(data []byte) (int, error) {
	const limit = 4 << 10
	*b = append(*b, data[:min(len(data), limit-len(*b))]...)
	return len(data), nil
}

// Together runs two steps at once. A panic in either reaches the caller, who may recover.
func Together(first, second func()) {
	done := make(chan any, 1)
	go func() {
		defer func() { done <- recover() }()
		first()
	}()
	second()
	if cause := <-done; cause != nil {
		panic(cause)
	}
}
