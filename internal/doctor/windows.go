package doctor

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/rocheck/rocheck/internal/host"
	"github.com/rocheck/rocheck/internal/host/install"
	"github.com/rocheck/rocheck/internal/world"
)

// starter returns the program and the arguments that start a hook. On Windows that is
// the host's shell with the whole line, since a line that suits one shell fails in another.
func (d *Doctor) starter(agent *install.Target, hook install.Hook, program string) (string, []string, error) {
	shell := agent.HookShell(d.Env)
	if shell == "" {
		return program, hook.Argv[1:], nil
	}
	if hook.Project && !hook.IsPlain(shell) {
		return "", nil, fmt.Errorf("its line is not one that rocheck writes for %s, so it was not run", shell)
	}
	if d.project != nil {
		env := world.ShellEnvironment(d.project.System(), d.Env)
		if file, supplied := d.project.FindNativeProgram(env, d.project.Root(), "rocheck"); supplied && hook.Argv[0] == "rocheck" {
			return "", nil, fmt.Errorf("PATH finds %s in the project, so it was not run", world.ToWindows(file))
		}
	}
	var args []string
	switch shell {
	case host.GitBash:
		program, args = host.FindGitBash(d.Env), []string{"-c"}
	case host.Cmd:
		program, args = world.LookPath(d.Env, "", "cmd"), []string{"/d", "/c"}
	default:
		program = cmp.Or(world.LookPath(d.Env, "", "pwsh"), world.LookPath(d.Env, "", "powershell"))
		args = []string{"-NoProfile", "-NonInteractive", "-Command"}
	}
	if program == "" || d.inProject(program) {
		return "", nil, fmt.Errorf("%s starts it with %s, and there is none outside the project", agent.Title, shell)
	}
	return program, append(args, hook.Line), nil
}

// checkStart is for a hook from which no sample command is sure to get an answer. It complains of an empty payload if it starts at all.
func (d *Doctor) checkStart(ctx context.Context, agent *install.Target, hook install.Hook, program string, args []string) (_ Status, what, fix string) {
	switch _, complaint, err := d.probe(ctx, agent, program, args, func(string) []byte { return nil }); {
	case err != nil:
		return Problem, "fails: " + err.Error(), d.installLine(agent, hook)
	case !strings.Contains(complaint, "payload"):
		return Problem, "was not started by " + program, d.installLine(agent, hook)
	case agent.Grants:
		return Note, "runs, but every shell command asks, since the agent may run it in cmd", ""
	}
	return OK, "runs", ""
}
