package world

import (
	"context"
	"os/exec"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/proc"
)

// ResolveOn is like [Project.Resolve], for a caller that has no project. It caches nothing, so any goroutine may call it.
func ResolveOn(system System, dir, name string) (Target, error) {
	disk := Project{config: Config{System: system}, windows: system.OS() == "windows", root: "/", nodes: map[string]node{}}
	return disk.Resolve(dir, name)
}

// Command is [proc.Command] for a folder, a program and a shell's environment in rocheck's form.
// On Windows it also converts the arguments that are paths on the folder's drive.
func Command(ctx context.Context, system System, dir string, env environ.Env, program string, args ...string) *exec.Cmd {
	if drive := driveOf(dir); system.OS() == "windows" && drive != "" {
		args = slices.Clone(args)
		for i, arg := range args {
			if strings.EqualFold(driveOf(arg), drive) {
				args[i] = system.Native(arg)
			}
		}
	}
	return proc.Command(ctx, system.Native(dir), NativeEnvironment(system, env), system.Native(program), args...)
}

type systemKey struct{}

// WithSystem returns a context in which lines are judged on another system than the local one.
// It lets a test reach through the public packages, which know nothing of systems.
func WithSystem(ctx context.Context, system System) context.Context {
	return context.WithValue(ctx, systemKey{}, system)
}

// SystemOf returns the system that lines are judged on in a context.
func SystemOf(ctx context.Context) System {
	if system, ok := ctx.Value(systemKey{}).(System); ok {
		return system
	}
	return Local()
}
