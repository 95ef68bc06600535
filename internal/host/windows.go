package host

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/world"
)

// This file knows which shells the hosts use on Windows, where a tool's name does not tell.

const onWindows = runtime.GOOS == "windows"

// The shells of Windows, as [gate.ToolCall] names them.
const (
	GitBash    = "bash"
	PowerShell = "powershell" // 7 or 5.1
	Cmd        = "cmd"
)

// setWindowsShell corrects the shell of a call. Where it is not known, the guard goes by the likeliest and nothing is allowed.
func (h *Host) setWindowsShell(call *gate.ToolCall, env environ.Env) {
	known, remedy := true, ""
	switch name := shellName(call.Shell); {
	case name == PowerShell:
	case h.Agent == &agents.Claude:
		known = call.Tool == "Bash"
	case h.Agent == &agents.Qwen:
		call.Shell = qwenShell(env)
	case h.Agent == &agents.OpenCode && (name == Cmd || name == GitBash && isGitBash(call.Shell)):
	case h.Agent == &agents.OpenCode:
		call.Shell, known, remedy = PowerShell, false, `: set "shell" in opencode.json to pwsh, or to the full path of Git Bash`
	default: // Codex and Copilot call it Bash
		call.Shell, known = PowerShell, h.UsesPowerShell(call.Tool)
	}
	if !known {
		call.DeferReason = cmp.Or(call.DeferReason, "on Windows, "+h.Title+" does not say which shell will run the command"+remedy)
	}
}

// shellName returns the bare name of a shell in any spelling, with one name for both versions of PowerShell.
func shellName(program string) string {
	name := strings.TrimSuffix(strings.ToLower(path.Base(strings.ReplaceAll(program, `\`, "/"))), ".exe")
	if name == "pwsh" {
		return PowerShell
	}
	return name
}

// qwenShell returns the shell in which Qwen Code runs commands and hooks.
func qwenShell(env environ.Env) string {
	switch system := env.Get("MSYSTEM"); {
	case strings.HasPrefix(system, "MINGW"), strings.HasPrefix(system, "MSYS"):
		return GitBash
	case shellName(env.Get("ComSpec")) == PowerShell:
		return PowerShell
	}
	return Cmd
}

// isGitBash tells the bash of Git for Windows from that of WSL, whose files are others.
func isGitBash(program string) bool {
	_, err := os.Stat(filepath.Join(program, "..", "..", "..", "usr", "bin", "msys-2.0.dll"))
	if err != nil { // the one in bin starts the one in usr/bin
		_, err = os.Stat(filepath.Join(program, "..", "..", "usr", "bin", "msys-2.0.dll"))
	}
	return err == nil && filepath.IsAbs(program)
}

// HookShell returns the shell with which the host starts a hook on Windows. It is empty elsewhere, and for a plugin.
func (h *Host) HookShell(env environ.Env) string {
	switch {
	case !onWindows, h.Agent == &agents.OpenCode:
		return ""
	case h.Agent == &agents.Qwen:
		return qwenShell(env)
	case h.Agent == &agents.Droid: // it is not known, and a line that cmd starts is started by all
		return Cmd
	case h.Agent == &agents.Claude && FindGitBash(env) != "":
		return GitBash
	}
	return PowerShell
}

// FindGitBash returns the bash of Git for Windows, or "".
func FindGitBash(env environ.Env) string {
	git := world.LookPath(env, "", "git") // in cmd or in mingw64/bin
	for _, bash := range [...]string{
		env.Get("CLAUDE_CODE_GIT_BASH_PATH"), filepath.Join(git, "..", "..", "bin", "bash.exe"),
		filepath.Join(git, "..", "..", "..", "bin", "bash.exe"), filepath.Join(env.Get("ProgramFiles"), "Git", "bin", "bash.exe"),
	} {
		if _, err := os.Stat(bash); err == nil && filepath.IsAbs(bash) {
			return bash
		}
	}
	return ""
}
