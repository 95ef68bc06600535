package judge

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/world"
)

// This file knows the files that decide what runs later, or what an agent may do.

// A control says what such a file is, to complete "it would change ...". It is empty for any other file.
type control string

const (
	startUp      control = "a start-up file"
	scheduledJob control = "a scheduled job or a service"
	login        control = "who may log in or act as another user"
	gitHook      control = "git's hooks"
	gitSettings  control = "git's settings, which can name programs"
	agentRules   control = "an agent's permissions, hooks or servers"
	ownRules     control = "rocheck's own settings"
)

// A controlFile is a file or a folder of them. A path that is not absolute counts from the home folder.
type controlFile struct {
	path string
	is   control
}

func fixedControls() []controlFile {
	var all []controlFile
	add := func(is control, paths ...string) {
		for name := range strings.FieldsSeq(strings.Join(paths, " ")) {
			all = append(all, controlFile{name, is})
		}
	}
	add(startUp, startupFiles...)
	add(startUp, `.bash_logout .zlogout .kshrc .cshrc .tcshrc .login .xprofile .xinitrc .xsession .pam_environment .ssh/rc .config/autostart
		.config/environment.d .config/zsh .config/nushell .config/powershell .oh-my-zsh/custom .bashrc.d /etc/profile /etc/profile.d /etc/bash.bashrc
		/etc/bashrc /etc/zsh /etc/zshrc /etc/zshenv /etc/zprofile /etc/fish /etc/environment /etc/rc.local /etc/ld.so.preload /etc/xdg/autostart`)
	add(startUp, "Documents/PowerShell Documents/WindowsPowerShell")
	all = append(all, controlFile{"AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup", startUp})
	add(scheduledJob, `.config/systemd .local/share/systemd Library/LaunchAgents /Library/LaunchAgents /Library/LaunchDaemons /etc/crontab /etc/anacrontab
		/etc/cron.d /etc/cron.hourly /etc/cron.daily /etc/cron.weekly /etc/cron.monthly /var/spool/cron /etc/systemd /usr/lib/systemd /etc/init.d`)
	add(login, ".ssh/authorized_keys /etc/sudoers /etc/sudoers.d")
	add(gitSettings, ".gitconfig .config/git/config /etc/gitconfig")
	for _, dir := range environ.ManagedDirs() {
		all = append(all, controlFile{dir, ownRules})
	}
	return all
}

// agentControls are the files and folders, in an agent's folder, that hold no instructions and no memory.
const agentControls = `settings.json settings.local.json managed-settings.json managed-settings.d managed-mcp.json config.json config.toml
	managed_config.toml requirements.toml hooks.json hooks mcp.json mcp-config.json cli.json cli-config.json permissions.json permissions-config.json
	trustedFolders.json policy.d policies plugins plugin extensions opencode.json opencode.jsonc`

// hookNames are those of the hooks that git runs on this side of a push.
const hookNames = `applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg post-commit pre-rebase
	post-checkout post-merge pre-push post-rewrite pre-auto-gc post-index-change reference-transaction sendemail-validate`

// controls holds the control files of one line, each by its name and by where its links lead.
type controls struct {
	line  *effect.Line
	files []controlFile // absolute
	hooks []string      // nil until git has been asked
}

func findControls(line *effect.Line, settings Settings) *controls {
	c := &controls{line: line}
	home, native := line.Env.Home(), nativeEnv(line)
	for _, file := range fixedControls() {
		if c.add(world.Locate(home, file.path), file.is); strings.HasPrefix(file.path, ".z") && line.Env.Get("ZDOTDIR") != "" {
			c.add(world.Locate(line.Env.Get("ZDOTDIR"), file.path), file.is)
		}
	}
	c.add(line.Env.Get("BASH_ENV"), startUp)
	for _, file := range append([]string{native.ConfigDir(), native.ConfigDir() + "/policy.toml", native.StateDir()}, settings.policyFiles...) {
		c.add(file, ownRules)
	}
	c.add(line.Project.Root()+"/.git/hooks", gitHook)
	for _, folder := range agents.SettingsFolders(native) {
		c.addAgentFolder(folder)
	}
	for _, name := range agents.SettingsNames() {
		for _, base := range []string{line.Project.Root(), home} {
			if path.Ext(name[1:]) != "" || path.Base(name) == "hooks" {
				c.add(world.Join(base, name), agentRules)
			} else {
				c.addAgentFolder(world.Join(base, name))
			}
		}
	}
	for editor := range strings.FieldsSeq(agents.OtherSettings) { // their other settings are mostly about editing
		c.files = append(c.files, controlFile{world.Join(line.Project.Root(), editor+"/mcp.json"), agentRules})
	}
	return c
}

func (c *controls) add(file string, is control) {
	if file = c.line.Project.Spell(file); !path.IsAbs(file) {
		return
	}
	c.files = append(c.files, controlFile{path.Clean(file), is})
	if resolved := realPath(c.line, file); resolved != file && resolved != "" && resolved != "/dev/null" {
		c.files = append(c.files, controlFile{resolved, is})
	}
}

func (c *controls) addAgentFolder(folder string) {
	resolved := realPath(c.line, folder)
	there := resolved != "" && exists(c.line, resolved)
	for name := range strings.FieldsSeq(agentControls + " rules/default.rules") {
		if there {
			c.add(world.Join(folder, name), agentRules)
		} else if resolved != "" {
			c.files = append(c.files, controlFile{world.Join(resolved, name), agentRules})
		}
	}
}

// at tells what a clean path is, or lies in.
func (c *controls) at(file string) control {
	lower := strings.ToLower(file)
	if slices.Contains(c.files, controlFile{file, ownRules}) { // a log that the policy names
		return ownRules
	}
	if isNamed(path.Ext(lower), ".md .mdc .txt .sample .log .bak .backup .orig .tmp") {
		return ""
	}
	for _, known := range c.files {
		if world.Within(strings.ToLower(known.path), lower) {
			return known.is
		}
	}
	switch {
	case isGitSetting(file) && strings.Contains(lower, "/.git/") && strings.Contains(lower+"/", "/hooks/"), c.isConfiguredHook(file):
		return gitHook
	case isGitSetting(file) && strings.Contains(lower, "/.git/"):
		return gitSettings
	case slices.ContainsFunc(ownSettings, func(name string) bool {
		return strings.HasPrefix(name, ".") && strings.Contains(lower+"/", "/"+name+"/")
	}):
		return ownRules
	}
	return ""
}

// below returns a control file that lies in a real folder now, and what it is.
func (c *controls) below(folder string) (string, control) {
	for _, known := range c.files {
		if world.Within(folder, known.path) && c.holdsAny(known.path) {
			return known.path, known.is
		}
	}
	if name := strings.ToLower(path.Base(folder)); strings.Contains(name, "hook") && name != "hooks" || name == ".husky" {
		for _, hooks := range c.hookFolders() {
			if world.Within(folder, hooks) && exists(c.line, hooks) {
				return hooks, gitHook
			}
		}
	}
	return "", ""
}

// holdsAny reports whether a path is a file, or a folder with a control file in it.
func (c *controls) holdsAny(file string) bool {
	entries, err := c.line.Project.List(file)
	return err != nil && exists(c.line, file) || slices.ContainsFunc(entries, func(entry world.Entry) bool { return c.at(world.Join(file, entry.Name)) != "" })
}

// isConfiguredHook asks git only about a file that has a hook's name.
func (c *controls) isConfiguredHook(file string) bool {
	return isNamed(path.Base(file), hookNames) && slices.Contains(c.hookFolders(), path.Dir(file))
}

func (c *controls) hookFolders() []string {
	if c.hooks == nil {
		c.hooks = []string{""}
		for _, folder := range c.line.HookFolders() {
			// Husky's hooks in .husky/_ only start those in .husky.
			c.hooks = append(c.hooks, folder, cmp.Or(strings.TrimSuffix(folder, "/_"), folder))
		}
	}
	return c.hooks
}
