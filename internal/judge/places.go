package judge

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/world"
)

// settingsNames are the files and folders, in a project or a home, through which
// an agent could change what rocheck or its host lets it do.
var settingsNames = []string{
	".rocheck.toml", "rocheck-desk", ".claude", ".claude.json", ".mcp.json", ".codex", ".gemini", ".copilot", ".qwen",
	".cursor", ".opencode", "opencode.json", "opencode.jsonc", ".github/hooks", ".github/copilot", ".config/rocheck", ".config/opencode",
	"state/rocheck", "bin/rocheck", "etc/claude-code", "etc/codex", "etc/gemini-cli", "claudecode/managed-settings.json",

	// An alias or a variable in these changes what an allowed command does.
	".bashrc", ".bash_aliases", ".bash_login", ".bash_profile", ".profile", ".zshrc", ".zshenv", ".zlogin", ".zprofile", ".config/fish",
}

// settingsFiles are those that a settings folder may hold.
var settingsFiles = []string{"settings.json", "settings.local.json", "hooks.json", "config.toml", "policy.toml", "rules.toml"}

// workFolders lie among the settings, but hold an agent's ordinary work.
var workFolders = []string{"/.claude/worktrees/", "/.claude/plans/", "/.claude/projects/", "/.codex/worktrees/", "/.cursor/worktrees/"}

// places knows which paths are secrets and which are settings.
type places struct {
	project  *world.Project
	settings []string // real paths that exist or could
}

func openPlaces(req Request) (places, bool) {
	env := environ.Env(req.Env)
	project, problems := world.Open(world.Config{
		Root: cmp.Or(req.Root, world.FindRoot(req.Dir)), Home: env.Home(), Secrets: req.Policy.Secrets,
	})
	if problems != nil {
		return places{}, false
	}
	p := places{project: project}
	named := []string{env.ConfigDir(), env.StateDir(), filepath.Join(filepath.Dir(env.ConfigDir()), "opencode")}
	named = append(named, req.PolicyFiles...)
	for _, variable := range [...]string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "QWEN_HOME"} {
		named = append(named, env.Get(variable))
	}
	for _, path := range named {
		if filepath.IsAbs(path) {
			p.settings = append(p.settings, p.resolve("/", path))
			p.addLinked(path)
		}
	}
	for _, name := range settingsNames {
		p.addLinked(filepath.Join(project.Root(), name))
		p.addLinked(filepath.Join(env.Home(), name))
	}
	return p, true
}

// addLinked adds a setting that exists. A dotfiles manager may have linked it, or the files in it, to anywhere.
func (p *places) addLinked(setting string) {
	for _, file := range append([]string{""}, settingsFiles...) {
		if target, err := p.project.Resolve("/", filepath.Join(setting, file)); err == nil && target.Exists {
			p.settings = append(p.settings, target.Path)
		}
	}
}

// resolve returns the real path of name, or where that cannot be told, its spelling.
func (p places) resolve(dir, name string) string {
	if target, err := p.project.Resolve(dir, name); err == nil {
		return target.Path
	}
	return spelt(dir, name)
}

func spelt(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

func (p places) isSecret(dir, name string) bool {
	return slices.ContainsFunc([]string{spelt(dir, name), p.resolve(dir, name)}, func(path string) bool {
		inside := filepath.Join(path, "any") // In a folder such as .ssh, any name is a secret.
		return p.project.IsSecret(path) || p.project.IsSecret(inside)
	})
}

func (p places) isSetting(dir, name string) bool {
	for _, path := range [...]string{spelt(dir, name), p.resolve(dir, name)} {
		below, working := strings.ToLower(path)+"/", false
		for _, folder := range workFolders {
			if _, rest, found := strings.Cut(below, folder); found && rest != "" {
				below, working = "/"+rest, true
			}
		}
		if slices.ContainsFunc(settingsNames, func(name string) bool { return strings.Contains(below, "/"+name+"/") }) ||
			!working && slices.ContainsFunc(p.settings, func(setting string) bool { return within(setting, path) }) {
			return true
		}
	}
	return false
}

// isGitSetting reports whether name is a hook or a configuration file of git's.
func (p places) isGitSetting(dir, name string) bool {
	return slices.ContainsFunc([]string{spelt(dir, name), p.resolve(dir, name)}, func(path string) bool {
		path = strings.ToLower(path)
		_, below, _ := strings.Cut(path, "/.git/")
		below = "/" + below + "/"
		own := strings.Contains(below, "/hooks/") || strings.HasSuffix(below, "/config/") || strings.HasSuffix(below, "/config.worktree/")
		return own || lists(".gitconfig gitconfig", filepath.Base(path)) || strings.HasSuffix(path, "/git/config")
	})
}

// holdsSettings reports whether removing or moving a folder would take settings with it.
func (p places) holdsSettings(dir, name string) bool {
	folder := p.resolve(dir, name)
	return slices.ContainsFunc(p.settings, func(setting string) bool { return within(folder, setting) })
}

// within reports whether path is dir or lies below it. Both are clean.
func within(dir, path string) bool {
	return strings.HasPrefix(path+"/", strings.TrimSuffix(dir, "/")+"/")
}
