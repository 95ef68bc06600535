package oracle

import "context"

// Confine runs a command in the sandbox, untraced. Besides the system it sees
// programDirs, and dir, which it may change.
func (o *Oracle) Confine(ctx context.Context, dir string, programDirs []string, command ...string) error {
	mounts := []string{"--bind", dir, dir, "--chdir", dir}
	return o.sandbox(ctx, programDirs, mounts, command...)
}
