package host

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/internal/world"
)

// This file finds the shell that a host will run a command in. Each host has its
// own way, and none simply takes $SHELL. Copilot, Droid, Gemini and Qwen always run bash,
// except on Windows.

// claudeShell sets a call's shell. Claude Code takes a variable's value if "bash"
// or "zsh" stands anywhere in it, and otherwise looks for one of those two itself.
func claudeShell(call *gate.ToolCall, env environ.Env) {
	mentionsShell := func(s string) bool { return strings.Contains(s, "bash") || strings.Contains(s, "zsh") }
	for _, variable := range [...]string{"SHELL", "CLAUDE_CODE_SHELL"} {
		switch program, name := env.Get(variable), filepath.Base(env.Get(variable)); {
		case call.Shell == "pwsh", !mentionsShell(program):
		case !mentionsShell(name): // such as /home/bashir/bin/fish
			call.Shell = program
		case (name == "bash" || name == "zsh") && filepath.IsAbs(program) && world.LookPath(env, "", program) != "":
			call.Shell = program
		case mentionsShell(filepath.Base(call.Shell)): // it may or may not take this one over the last
			call.Shell = ""
		}
	}
	if env.Get("CLAUDE_CODE_SHELL_PREFIX") != "" {
		call.DeferReason = cmp.Or(call.DeferReason, "CLAUDE_CODE_SHELL_PREFIX hands the command to a program that rocheck cannot see into")
	}
	if script := env.Get("CLAUDE_ENV_FILE"); script != "" && !isEmptyFile(script) {
		call.DeferReason = cmp.Or(call.DeferReason, "CLAUDE_ENV_FILE names a script that runs before the command, and may change what it does")
	}
}

// isEmptyFile reports whether a file certainly holds nothing, wherever the host was started.
func isEmptyFile(name string) bool {
	info, err := os.Stat(name)
	return filepath.IsAbs(name) && (files.Missing(err) || err == nil && info.Size() == 0)
}

// codexShell returns the shell that Codex uses when the model names none: the
// account's login shell, if that is of a kind that Codex knows.
func codexShell(login string, env environ.Env) string {
	if onWindows {
		return PowerShell
	}
	switch name := filepath.Base(login); strings.TrimSuffix(name, filepath.Ext(name)) {
	case "sh", "pwsh", "powershell", "cmd":
		return login
	}
	if world.LookPath(env, "", "bash") != "" || world.LookPath(env, "", "zsh") != "" || world.LookPath(env, "", "/bin/bash") != "" {
		return ""
	}
	return "/bin/sh"
}

// loginShell returns the account's shell. For an account that is not in
// /etc/passwd, as on macOS, it goes by the variable that is set from it at login.
func loginShell(env environ.Env) string {
	const uidField, shellField = 2, 6
	accounts, _ := files.Read("/etc/passwd", jsonread.MaxSettings) // without it, the variable decides
	uid := strconv.Itoa(os.Getuid())
	for line := range strings.Lines(string(accounts)) {
		if fields := strings.Split(strings.TrimSpace(line), ":"); len(fields) > shellField && fields[uidField] == uid {
			return fields[shellField]
		}
	}
	return env.Get("SHELL")
}

// opencodeShell returns the shell that OpenCode uses with the given setting, which may be empty.
func opencodeShell(setting string, env environ.Env) string {
	program := cmp.Or(setting, env.Get("SHELL"))
	if onWindows {
		return program // its choice without one differs between versions
	}
	switch strings.ToLower(filepath.Base(program)) {
	case ".", "fish", "nu": // none, or one that it refuses
	case "bash", "zsh", "dash":
		if world.LookPath(env, "", program) != "" {
			return program
		}
	default:
		return program
	}
	switch {
	case runtime.GOOS == "darwin":
		return "/bin/zsh"
	case world.LookPath(env, "", "bash") != "":
		return "bash"
	}
	return "/bin/sh"
}
