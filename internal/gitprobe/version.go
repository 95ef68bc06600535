package gitprobe

import (
	"context"
	"fmt"
	"strings"
)

// VersionAtLeast reports whether git is 2.minor or newer, and returns its version.
func (p Prober) VersionAtLeast(ctx context.Context, minor int) (version string, ok bool) {
	out := p.build(ctx)
	var gotMajor, gotMinor int
	if _, err := fmt.Sscanf(out, "git version %d.%d", &gotMajor, &gotMinor); err != nil {
		return "", false
	}
	return fmt.Sprintf("%d.%d", gotMajor, gotMinor), gotMajor > 2 || gotMajor == 2 && gotMinor >= minor
}

// HasMonitor reports whether this git can start a file system monitor of its own, as far as is known.
func (p Prober) HasMonitor(ctx context.Context) bool {
	build := p.build(ctx)
	return build == "" || strings.Contains(build, "fsmonitor--daemon")
}

// build returns what git says of itself, which is the same in every folder.
func (p Prober) build(ctx context.Context) string {
	out, _ := p.cache.prober(Site{Git: p.Git, Dir: p.top()}).Output(ctx, "", "version", "--build-options")
	return out
}

// top returns the top of the filesystem, or on Windows that of the drive.
func (p Prober) top() string {
	if p.Disk.OnWindows() {
		return p.Dir[:min(len(p.Dir), len("/c"))]
	}
	return "/"
}
