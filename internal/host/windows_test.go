package host

import (
	"strings"
	"testing"

	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/testenv"
)

func TestShellOnWindows(t *testing.T) {
	dir := testenv.Tree(t, "Git/bin/bash.exe", "Git/usr/bin/msys-2.0.dll", "Windows/System32/bash.exe")
	for _, c := range []struct {
		host             *Host
		tool, shell, env string
		want             string
		known            bool
	}{
		{&claude, "Bash", "", "", "", true},
		{&claude, "Monitor", "", "", "", false},
		{&codex, "Bash", "", "", PowerShell, true},
		{&copilot, "Bash", "bash", "", PowerShell, true},
		{&copilot, "powershell", PowerShell, "", PowerShell, true},
		{&copilot, "bash", "bash", "", PowerShell, false},
		{&gemini, "run_shell_command", "bash", "", PowerShell, true},
		{&qwen, "run_shell_command", "bash", "", Cmd, true},
		{&qwen, "run_shell_command", "bash", "MSYSTEM=MINGW64", GitBash, true},
		{&qwen, "run_shell_command", "bash", `ComSpec=C:\Tools\PWSH.EXE`, PowerShell, true},
		{&droid, "Execute", "bash", "", PowerShell, false},
		{&cursor, "Shell", "", "", PowerShell, false},
		{&opencode, "bash", "", "", PowerShell, false},
		{&opencode, "bash", "bash", "", PowerShell, false},
		{&opencode, "bash", dir + "/Windows/System32/bash.exe", "", PowerShell, false},
		{&opencode, "bash", dir + "/Git/bin/bash.exe", "", dir + "/Git/bin/bash.exe", true},
		{&opencode, "bash", "pwsh", "", "pwsh", true},
		{&opencode, "bash", "cmd", "", "cmd", true},
	} {
		call := gate.ToolCall{Tool: c.tool, Shell: c.shell}
		if c.host.setWindowsShell(&call, strings.Fields(c.env)); call.Shell != c.want || (call.DeferReason == "") != c.known {
			t.Errorf("%s %s %s %s: got %q, %q", c.host.Name, c.tool, c.shell, c.env, call.Shell, call.DeferReason)
		}
	}
}

func TestShellThatCodexChoosesMustBeOfTheJudgedKind(t *testing.T) {
	for _, c := range []struct {
		judged, chosen string
		want           bool
	}{
		{"", "", true}, {"", "/bin/zsh", true}, {"", "pwsh", false}, {"", "./bash", false},
		{PowerShell, "", true}, {PowerShell, "pwsh.exe", true}, {PowerShell, "bash", false}, {"/usr/bin/pwsh", "bash", false}, {PowerShell, `.\pwsh.exe`, false},
	} {
		if got := isJudgedShell(c.chosen, c.judged); got != c.want {
			t.Errorf("%q, judged as %q: got %v", c.chosen, c.judged, got)
		}
	}
}
