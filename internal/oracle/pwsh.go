package oracle

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/shell"
)

// This file has what differs for a case whose shell is PowerShell.

const (
	powerShell      = "pwsh"
	powerShellState = "/dev/shm/pwsh"  // its caches, settings and pipes
	powerShellLimit = 60 * time.Second // it is slow to start under strace
)

// shellsFor returns the shells that execute a trial. There are none for PowerShell if it is not installed.
func (o *Oracle) shellsFor(t *trial) []string {
	switch {
	case !shell.IsPowerShell(t.request.Shell):
		return shells[:]
	case o.tools[powerShell] == "":
		return nil
	}
	return []string{powerShell}
}

func (t *trial) timeLimit() time.Duration {
	if shell.IsPowerShell(t.request.Shell) {
		return powerShellLimit
	}
	return timeLimit
}

// powerShellEnvironment keeps PowerShell's own files out of the home folder, and stops it from calling home.
func powerShellEnvironment() []string {
	return []string{
		"XDG_CACHE_HOME=" + powerShellState, "XDG_DATA_HOME=" + powerShellState, "XDG_CONFIG_HOME=" + powerShellState,
		"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off", "POWERSHELL_DIAGNOSTICS_OPTOUT=1", "DOTNET_EnableDiagnostics=0",
		"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
		"DOTNET_EnableWriteXorExecute=0", // it would need a file past the sandbox's limit
	}
}

// withoutRuntime drops the calls with which .NET and PowerShell load themselves. PowerShell
// also lists each folder on the way to a path, to learn the letter case of its name.
func (o *Oracle) withoutRuntime(t *trial, calls []call) []call {
	folders := append(strings.Fields("/proc /sys /usr /lib /lib64 /bin /sbin /etc/ssl /dev"), path.Dir(o.tools[powerShell]))
	tasks := newFamily(calls)
	return slices.DeleteFunc(slices.Clone(calls), func(c call) bool {
		if c.executes() {
			tasks.running[c.pid] = process{path: c.argument()}
			return false
		}
		file := c.path()
		if c.is(listCalls) {
			file = c.dir
		}
		onTheWay := func(target string) bool { return c.is(listCalls) && target != file && within(file, target) }
		own := slices.ContainsFunc(folders, func(folder string) bool { return within(folder, file) }) || c.has("AF_UNIX", "AF_NETLINK") ||
			onTheWay(t.request.Dir) || slices.ContainsFunc(t.line.Effects, func(e effect.Effect) bool { return onTheWay(e.Target) })
		return own && tasks.of(c).name() == powerShell && (c.writes() || c.is(listCalls) || c.is(openCalls) || c.is(netCalls))
	})
}

// ConfinePowerShell is [Oracle.Confine] for pwsh with some arguments.
func (o *Oracle) ConfinePowerShell(ctx context.Context, dir string, args ...string) error {
	program := o.tools[powerShell]
	if program == "" {
		return errors.New("pwsh is not on PATH: install conda-forge's package powershell")
	}
	start := []string{o.tools["env"], "HOME=" + powerShellState, "PATH=/usr/bin:/bin"}
	return o.Confine(ctx, dir, []string{path.Dir(program)}, slices.Concat(start, powerShellEnvironment(), []string{program}, args)...)
}
