// Package gitprobe queries the real git about a repository.
//
// Its probes run nothing that the repository configures, write nothing and use no network. A [Cache] starts each of
// them only once, however many callers need it.
package gitprobe

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rocheck/rocheck/internal/world"
)

// MaxTime bounds all the probes for one command.
const MaxTime = 3 * time.Second

// A Site is where git runs.
type Site struct {
	Git string // the trusted git executable, or "" if there is none
	Dir string // real, though it may not exist
	PWD string // the shell's name for it, which may go through links; "" is Dir
}

// A Cache holds what git has answered, and is valid only while the repository does not change. Different probes may run
// at the same time. Everything else must be used by one goroutine at a time.
type Cache struct {
	Disk Disk

	env          []string
	repositories map[Site]opening
	plain        map[Site]*Repository // submodules with a plain layout, or nil

	mu      sync.Mutex
	answers map[question]*answer
}

type opening struct {
	repo *Repository
	err  error
}

type question struct {
	site        Site
	limit       int
	input, args string
}

type answer struct {
	text   string
	fields []string // in place of text, if it is streamed
	err    error
	whole  bool
}

// NewCache returns an empty cache for commands that will have a shell's environment env.
func NewCache(system world.System, env []string) *Cache {
	return &Cache{Disk: Disk{system}, env: env, repositories: map[Site]opening{}, plain: map[Site]*Repository{}, answers: map[question]*answer{}}
}

// CacheOf returns the cache that a value brings with it, or else a new one.
func CacheOf(holder any, env []string) *Cache {
	if shared, ok := holder.(interface{ GitAnswers() *Cache }); ok {
		return shared.GitAnswers()
	}
	return NewCache(world.Local(), env)
}

func (c *Cache) answer(site Site, limit int, input string, args []string) *answer {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := question{site, limit, input, strings.Join(args, "\x00")}
	if c.answers[key] == nil {
		c.answers[key] = &answer{}
	}
	return c.answers[key]
}

// Open finds the repository that git would use at a site, or in the nearest folder above it that exists. While git
// runs, readAhead may study the repository, assuming the layout that it seems to have.
func (c *Cache) Open(ctx context.Context, site Site, readAhead func(*Repository)) (*Repository, error) {
	if c.Disk.OnWindows() && !path.IsAbs(site.Dir) {
		return nil, errors.New("the folder's path is not in the form /c/Users")
	}
	plain := Site{Git: site.Git, Dir: c.Disk.nearestFolder(site.Dir)}
	repo, err := c.open(ctx, plain, readAhead)
	if err == nil && repo.Config.dependsOnPWD() && site.PWD != "" && c.Disk.Resolve(plain.Dir, site.PWD) != site.PWD {
		plain.PWD = site.PWD
		return c.open(ctx, plain, readAhead)
	}
	return repo, err
}

// open caches a failure too, so that rocheck waits only once for a git that hangs.
func (c *Cache) open(ctx context.Context, site Site, readAhead func(*Repository)) (*Repository, error) {
	found, probed := c.repositories[site]
	if !probed {
		found.repo, found.err = openRepository(ctx, c.prober(site), readAhead)
		if found.err == nil && c.Disk.OnWindows() && found.repo.GitDir != "" && slices.Contains(found.repo.HookFolders(), "/") {
			found = opening{err: errors.New("rocheck cannot tell where core.hooksPath leads")}
		}
		c.repositories[site] = found
	}
	return found.repo, found.err
}
