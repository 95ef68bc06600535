// Package gitprobe asks the real git about a repository.
//
// Its probes run nothing that the repository configures, write nothing and use no
// network. A [Cache] starts each of them once, whoever asks.
package gitprobe

import (
	"context"
	"os"
	"path/filepath"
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

// A Cache holds what git has answered. It serves one moment only. Different
// probes may run side by side, but the rest is for one goroutine at a time.
type Cache struct {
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

// NewCache returns an empty cache for commands that will have the environment env.
func NewCache(env []string) *Cache {
	return &Cache{env: env, repositories: map[Site]opening{}, plain: map[Site]*Repository{}, answers: map[question]*answer{}}
}

// CacheOf returns the cache that a value brings with it, or else a new one.
func CacheOf(holder any, env []string) *Cache {
	if shared, ok := holder.(interface{ GitAnswers() *Cache }); ok {
		return shared.GitAnswers()
	}
	return NewCache(env)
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

// Open finds the repository that git would use at a site, or in the nearest folder above it
// that exists. While git is asked, readAhead may study the repository as it seems to be laid out.
func (c *Cache) Open(ctx context.Context, site Site, readAhead func(*Repository)) (*Repository, error) {
	plain := Site{Git: site.Git, Dir: nearestFolder(site.Dir)}
	repo, err := c.open(ctx, plain, readAhead)
	if err == nil && repo.Config.dependsOnPWD() && site.PWD != "" && Resolve(plain.Dir, site.PWD) != site.PWD {
		plain.PWD = site.PWD
		return c.open(ctx, plain, readAhead)
	}
	return repo, err
}

// open remembers a failure too, so that a hung git is waited for once.
func (c *Cache) open(ctx context.Context, site Site, readAhead func(*Repository)) (*Repository, error) {
	found, probed := c.repositories[site]
	if !probed {
		found.repo, found.err = openRepository(ctx, c.prober(site), readAhead)
		c.repositories[site] = found
	}
	return found.repo, found.err
}

// Resolve follows name from dir as the kernel would. A missing path is taken as
// text, and one that cannot be followed as /, which lies outside every project.
func Resolve(dir, name string) string {
	switch target, err := world.Resolve(dir, name); {
	case err != nil:
		return "/"
	case target.Exists:
		return target.Path
	}
	return filepath.Clean(world.Locate(dir, name))
}

func nearestFolder(dir string) string {
	for !IsFolder(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return dir
}

// IsFolder reports whether a path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsExecutable reports whether a path leads to a file that git would run.
func IsExecutable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && info.Mode()&0o111 != 0
}

// isOneOf reports whether word is among the space-separated words.
func isOneOf(word, words string) bool {
	return word != "" && !strings.Contains(word, " ") && strings.Contains(" "+words+" ", " "+word+" ")
}
