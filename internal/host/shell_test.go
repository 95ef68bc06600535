package host

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestShellOfEachHost(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the fallbacks differ by system")
	}
	bin := t.TempDir()
	if err := os.WriteFile(filepath.Join(bin, "bash"), nil, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		host            *Host
		variables, want string
	}{
		{&claude, "SHELL=/usr/bin/fish CLAUDE_CODE_SHELL=/bin/dash", ""},
		{&claude, "SHELL=/opt/bin/zsh-5.9", ""},
		{&claude, "SHELL=" + bin + "/bash", bin + "/bash"},
		{&claude, "SHELL=/usr/bin/fish CLAUDE_CODE_SHELL=" + bin + "/bash", bin + "/bash"},
		{&claude, "SHELL=" + bin + "/bash CLAUDE_CODE_SHELL=/opt/bin/zsh-5.9", ""},
		{&claude, "SHELL=/gone/zsh", ""},
		{&claude, "SHELL=/home/bashir/bin/fish", "/home/bashir/bin/fish"},
		{&copilot, "SHELL=/usr/bin/fish", "bash"},
		{&gemini, "SHELL=/bin/sh", "bash"},
		{&qwen, "SHELL=/bin/sh", "bash"},
		{&opencode, "", "bash"},
		{&opencode, "SHELL=/usr/bin/fish", "bash"},
		{&opencode, "SHELL=/usr/bin/fish PATH=", "/bin/sh"},
		{&opencode, "SHELL=/gone/zsh PATH=", "/bin/sh"},
		{&opencode, "SHELL=/bin/tcsh", "/bin/tcsh"},
		{&opencode, `SHELL=bash OPENCODE_CONFIG_CONTENT={"shell":"pwsh",}`, "pwsh"},
		{&opencode, `SHELL=/bin/sh OPENCODE_CONFIG_CONTENT={"shell":"nu"}`, "bash"},
	} {
		env := append([]string{"PATH=" + bin, "HOME=" + bin}, strings.Fields(test.variables)...)
		event, err := test.host.Read(bytes.NewReader(test.host.Payload("s", bin, "ls")), env)
		if call := event.Call; err != nil || call.Shell != test.want || call.DeferReason != "" {
			t.Errorf("%s with %s: got %q (%s, %v), want %q", test.host.Name, test.variables, call.Shell, call.DeferReason, err, test.want)
		}
	}
	for login, want := range map[string]string{"/bin/sh": "/bin/sh", "/usr/bin/pwsh": "/usr/bin/pwsh", "/usr/bin/fish": "", "/bin/zsh": ""} {
		if got := codexShell(login, []string{"PATH=" + bin}); got != want {
			t.Errorf("codex with %s: got %q, want %q", login, got, want)
		}
	}
}
