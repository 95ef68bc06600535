package install

import (
	"slices"
	"testing"

	"github.com/rocheck/rocheck/internal/host"
)

func TestLineOnWindows(t *testing.T) {
	for _, c := range []struct {
		shell, program string
		optional       bool
		want           string // or "" if it is refused
	}{
		{host.GitBash, `C:\bin\rocheck.exe`, false, "C:/bin/rocheck.exe hook"},
		{host.Cmd, `C:\Users\José\rocheck.exe`, true, "C:/Users/José/rocheck.exe hook"},
		{host.Cmd, `C:\Program Files\rocheck.exe`, false, ""},
		{host.Cmd, `C:\a&b\rocheck.exe`, false, ""},
		{host.PowerShell, `C:\Program Files\$x\rocheck.exe`, false, "& 'C:/Program Files/$x/rocheck.exe' hook"},
		{host.PowerShell, `C:\O'Neil\rocheck.exe`, false, `& "C:/O'Neil/rocheck.exe" hook`},
		{host.PowerShell, `C:\O'Neil\$x\rocheck.exe`, false, ""},
		{host.PowerShell, `C:\O’Neil\rocheck.exe`, false, ""},
		{host.PowerShell, `C:\a b\rocheck.exe`, true, "if (-not (Test-Path -LiteralPath 'C:/a b/rocheck.exe')) { exit 0 }; & 'C:/a b/rocheck.exe' hook"},
		{host.PowerShell, "rocheck", true, "if (-not (Get-Command -ErrorAction Ignore rocheck)) { exit 0 }; rocheck hook"},
	} {
		r := registration{argv: []string{c.program, "hook"}, optional: c.optional, shell: c.shell, ownKey: true}
		if err := r.checkSpelling(); err != nil || c.want == "" {
			if (err != nil) != (c.want == "") {
				t.Errorf("%s in %s: got the error %v", c.program, c.shell, err)
			}
			continue
		}
		hook := Hook{Line: r.line(), Argv: host.HookArgv(r.line(), "")}
		if hook.Line != c.want || !slices.Equal(hook.Argv, withSlashes(r.argv)) || !hook.IsPlain(c.shell) {
			t.Errorf("%s in %s: got %s, read back as %q", c.program, c.shell, hook.Line, hook.Argv)
		}
	}
}

func TestLineThatWouldRunMoreIsNotPlain(t *testing.T) {
	for _, line := range []string{`rocheck hook '&calc'`, `rocheck hook \;calc`} {
		hook := Hook{Line: line, Argv: host.HookArgv(line, "")}
		if hook.Argv == nil || hook.IsPlain(host.Cmd) || line != `rocheck hook '&calc'` && hook.IsPlain(host.PowerShell) {
			t.Errorf("%s, read as %q, is taken for plain", line, hook.Argv)
		}
	}
}
