package host

import (
	"path"
	"strings"
)

// claudeProtected are the files and folders whose changes Claude Code checks by itself. The answer of that
// check replaces a hook's prompt, and is then approved in the bypassPermissions mode, or left to the server in auto.
const claudeProtected = ".git .config/git .claude .vscode .idea .husky .cargo .devcontainer .yarn .mvn " +
	".gitconfig .gitmodules .bashrc .bash_profile .bash_login .bash_aliases .bash_logout .profile " +
	".zshrc .zprofile .zshenv .zlogin .zlogout .envrc .ripgreprc .mcp.json .claude.json .devcontainer.json " +
	".npmrc .yarnrc .yarnrc.yml .pnp.cjs .pnp.loader.mjs .pnpmfile.cjs bunfig.toml .bunfig.toml .bazelrc .bazelversion .bazeliskrc " +
	".pre-commit-config.yaml lefthook.yml lefthook.yaml .lefthook.yml .lefthook.yaml " +
	"gradle-wrapper.properties maven-wrapper.properties pyrightconfig.json"

func isClaudeProtected(file string) bool {
	file = strings.ReplaceAll(strings.ToLower(path.Clean(file))+"/", "/.claude/worktrees/", "/")
	for name := range strings.FieldsSeq(claudeProtected) {
		if strings.Contains(file, "/"+name+"/") {
			return true
		}
	}
	return false
}
