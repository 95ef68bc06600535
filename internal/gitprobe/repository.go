package gitprobe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

// oldestMinor is the minor version of git 2.31, which added --config-env, rev-parse --path-format and log --diff-merges.
const oldestMinor = 31

// A Repository is what git reports about one folder. Its paths are real.
type Repository struct {
	Prober
	Config Config

	GitDir    string // "" if the folder is in no repository
	CommonDir string // differs from gitDir in a linked worktree
	hooks     string
	Top       string // of the work tree; "" if there is none
	SHA256    bool

	index  *Index // once it has been read
	shares *bool  // what sharesSettings found
}

// openRepository reads the configuration and the layout, which every command needs. While git lists the configuration,
// readAhead may study the repository, assuming the layout that it seems to have.
func openRepository(ctx context.Context, p Prober, readAhead func(*Repository)) (*Repository, error) {
	repo := &Repository{Prober: p}
	var configErr, layoutErr error
	configure := func() { repo.Config, configErr = ReadConfig(ctx, p) }
	locate := func() { layoutErr = repo.readLayout(ctx) }
	if top := p.Disk.onlyTop(p.Dir); top == "" {
		Together(configure, locate)
	} else {
		plain := &Repository{Prober: p, Top: top, GitDir: path.Join(top, ".git"), CommonDir: path.Join(top, ".git")}
		Together(func() { readAhead(plain) }, configure)
		if configErr == nil && repo.Config.confirmsPlainLayout() {
			plain.Config, plain.hooks = repo.Config, world.Locate(top, cmp.Or(repo.Config.Get("core.hookspath").Value, ".git/hooks"))
			return plain, nil
		}
		locate()
	}
	if configErr == nil && layoutErr == nil {
		return repo, nil
	}
	if version, ok := p.VersionAtLeast(ctx, oldestMinor); !ok && version != "" {
		return nil, fmt.Errorf("git %s is older than 2.%d, the oldest that rocheck can query", version, oldestMinor)
	}
	if configErr != nil {
		return nil, configErr
	}
	return nil, layoutErr
}

// onlyTop returns the folder at or above dir that holds a .git folder, if there is no other .git on the way up.
func (d Disk) onlyTop(dir string) string {
	top := ""
	for below := ""; dir != below; below, dir = dir, path.Dir(dir) {
		switch info, err := d.Lstat(path.Join(dir, ".git")); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil || !info.IsDir() || top != "":
			return ""
		default:
			top = dir
		}
	}
	return top
}

// confirmsPlainLayout reports whether the configuration shows that the repository has the ordinary layout. That saves a
// second process, which would be a large part of a hook's time. Git gives the origin of its local settings as
// ".git/config" only if it found a .git folder by itself, and onlyTop has found that there is just one.
func (c Config) confirmsPlainLayout() bool {
	first := slices.IndexFunc(c, func(s Setting) bool { return s.Scope == "local" })
	unusual := slices.ContainsFunc(c, func(s Setting) bool {
		return text.IsOneOf(s.Key, "core.worktree extensions.objectformat") || s.Key == "core.bare" && s.IsOn() || MovesReferences(s) ||
			s.Key == "core.hookspath" && (s.Value == "" || strings.IndexAny(s.Value, "~%:") == 0)
	})
	return first >= 0 && c[first].Origin == "file:.git/config" && !unusual
}

func (r *Repository) readLayout(ctx context.Context) error {
	// Query the hooks before --path-format=absolute. That option needs the path to exist, and core.hooksPath may not.
	out, err := r.Output(ctx, "", "rev-parse", "--show-object-format", "--git-path", "hooks",
		"--path-format=absolute", "--git-dir", "--git-common-dir", "--show-toplevel")
	switch {
	case RefusedFor(err, "fatal: not a git repository"):
		return nil
	case RefusedFor(err, "must be run in a work tree"):
		out += "\n"
	case err != nil:
		return err
	}
	lines := strings.Split(strings.TrimSuffix(out, "\n"), "\n")
	for i, line := range lines {
		lines[i] = r.Disk.FromNative(line)
	}
	if len(lines) != 5 || !path.IsAbs(lines[2]) {
		return errors.New("git named the repository's folders in an unknown form")
	}
	r.SHA256, r.hooks, r.GitDir, r.CommonDir, r.Top = lines[0] == "sha256", world.Locate(r.Dir, lines[1]), lines[2], lines[3], lines[4]
	return nil
}

// Base returns the folder that git moves to before it reads relative paths.
func (r *Repository) Base() string {
	if r.Top != "" && world.Within(r.Top, r.Dir) {
		return r.Top
	}
	return r.Dir
}

// Tracked returns the absolute path for a name that is relative to the top of the work tree.
func (r *Repository) Tracked(name string) string {
	if r.Top == "" {
		return path.Join(r.Dir, name)
	}
	return path.Join(r.Top, name)
}

// MovesReferences reports whether a setting keeps the references outside the git folder.
func MovesReferences(s Setting) bool {
	return s.Key == "extensions.refstorage" && strings.Contains(s.Value, "://")
}

// HookFolders returns where git looks for hooks. If git is started outside its work tree, it reports a relative
// core.hooksPath from that folder, but uses it from the top of the tree.
func (r *Repository) HookFolders() []string {
	folders := []string{r.Disk.Resolve(r.Dir, r.hooks)}
	if configured := r.Config.Get("core.hookspath").Value; configured != "" && r.Base() != r.Top {
		folders = append(folders, r.Disk.Resolve(r.Top, configured))
	}
	return folders
}
