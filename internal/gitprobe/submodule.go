package gitprobe

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

// maxPlainFile bounds a .git or configuration file that is read without git.
const maxPlainFile = 64 << 10

// Submodule returns the repository that git finds in a real folder of this work tree. Starting git for each submodule
// would cost as much as git status itself, so a plain one is read directly. Its settings are then good only for judging
// git status, since an identity that is included for that submodule alone is missing.
func (r *Repository) Submodule(ctx context.Context, dir string) (*Repository, error) {
	site := Site{Git: r.Git, Dir: dir}
	plain, sought := r.cache.plain[site]
	if !sought {
		plain = r.plainSubmodule(ctx, site)
		r.cache.plain[site] = plain
	}
	if plain != nil {
		return plain, nil
	}
	return r.cache.open(ctx, site, func(*Repository) {})
}

// plainSubmodule reads a submodule without git. It returns nil if only git can say where the submodule's folders are.
func (r *Repository) plainSubmodule(ctx context.Context, site Site) *Repository {
	gitDir := r.Disk.plainGitFolder(site.Dir)
	if gitDir == "" || r.Disk.OnWindows() {
		return nil
	}
	config, ok := r.submoduleConfig(ctx, site, path.Join(gitDir, "config"))
	unusual := func(s Setting) bool {
		return s.Key == "core.worktree" && r.Disk.Resolve(gitDir, s.Value) != site.Dir || s.Key == "core.bare" && s.IsOn() ||
			strings.HasPrefix(s.Key, "extensions.")
	}
	if !ok || slices.ContainsFunc(config, unusual) {
		return nil
	}
	hooks := config.Get("core.hookspath")
	if hooks.Key != "" && (hooks.Value == "" || strings.IndexAny(hooks.Value, "~%:") == 0) {
		return nil
	}
	return &Repository{
		Prober: r.cache.prober(site), Config: config, GitDir: gitDir, CommonDir: gitDir, Top: site.Dir,
		hooks: world.Locate(site.Dir, cmp.Or(hooks.Value, path.Join(gitDir, "hooks"))), shares: r.shares,
	}
}

// submoduleConfig returns all the settings of a submodule, whose own configuration is in file. It starts git only if it must.
func (r *Repository) submoduleConfig(ctx context.Context, site Site, file string) (config Config, ok bool) {
	if r.sharesSettings() {
		if local, ok := r.Disk.readPlainConfig(file); ok {
			return slices.Concat(r.Config.without("local worktree command"), local, r.Config.without("system global unknown local worktree")), true
		}
	}
	config, err := ReadConfig(ctx, r.cache.prober(site))
	// Git does not read a repository that has another owner, but git status enters such a submodule all the same.
	first := slices.IndexFunc(config, func(s Setting) bool { return s.Scope == "local" })
	return config, err == nil && first >= 0 && r.Disk.Resolve(site.Dir, strings.TrimPrefix(config[first].Origin, "file:")) == file
}

// plainGitFolder returns the git folder of a work tree, if it surely is one and shares nothing with another.
func (d Disk) plainGitFolder(top string) string {
	gitDir := path.Join(top, ".git")
	if content, err := d.ReadFile(gitDir, maxPlainFile); err == nil {
		target, found := strings.CutPrefix(strings.TrimRight(string(content), "\r\n"), "gitdir: ")
		if !found {
			return ""
		}
		gitDir = target
	}
	gitDir = d.Resolve(top, gitDir)
	head, err := d.ReadFile(path.Join(gitDir, "HEAD"), maxPlainFile)
	id := strings.TrimSuffix(string(head), "\n")
	validHead := err == nil && (strings.HasPrefix(id, "ref: refs/") || len(id) == 40 && text.ConsistsOf(id, text.Digits+"abcdef"))
	if _, err := d.Lstat(path.Join(gitDir, "commondir")); !files.Missing(err) || !validHead ||
		!d.IsFolder(path.Join(gitDir, "objects")) || !d.IsFolder(path.Join(gitDir, "refs")) {
		return ""
	}
	return gitDir
}

// without leaves out the settings of the space-separated scopes.
func (c Config) without(scopes string) Config {
	return slices.DeleteFunc(slices.Clone(c), func(s Setting) bool { return text.IsOneOf(s.Scope, scopes) })
}

// sharesSettings reports whether the settings from outside the repository are the same for any other
// repository, as far as they matter here.
func (r *Repository) sharesSettings() bool {
	if r.shares == nil {
		env := environ.Env(r.env)
		relative := func(variable string) bool { return env.Get(variable) != "" && !path.IsAbs(env.Get(variable)) }
		shares := !slices.ContainsFunc([]string{"HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"}, relative) &&
			!slices.ContainsFunc(r.Config.without("local worktree"), r.includesConditionally)
		r.shares = &shares
	}
	return *r.shares
}

// includesConditionally reports whether a setting includes a file for some repositories only, and that file may set
// more than the user's identity.
func (r *Repository) includesConditionally(s Setting) bool {
	if !strings.HasPrefix(s.Key, "includeif.") {
		return false
	}
	from, inFile := strings.CutPrefix(s.Origin, "file:")
	file := world.Locate(path.Dir(from), s.Value)
	if rest, ok := strings.CutPrefix(s.Value, "~/"); ok {
		file = world.Join(environ.Env(r.env).Home(), rest)
	} else if !inFile || strings.IndexAny(s.Value, "~%:") == 0 {
		return true
	}
	included, ok := r.Disk.readPlainConfig(file)
	return !ok || slices.ContainsFunc(included, func(s Setting) bool {
		section, _, _ := strings.Cut(s.Key, ".")
		return !text.IsOneOf(section, "user commit tag gpg url credential github sendemail") && s.Key != "core.sshcommand"
	})
}
