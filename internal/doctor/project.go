package doctor

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/proc"
	"github.com/rocheck/rocheck/reason"
)

func (d *Doctor) checkGitVersion(ctx context.Context) {
	git, err := d.lookPath("git")
	if err != nil {
		d.report(Note, "git", "git is not on PATH", "")
		return
	}
	if d.inProject(git) {
		d.report(Problem, "git", git+" is in the project, and was not run", "take its folder off PATH")
		return
	}
	ctx, cancel := context.WithTimeout(ctx, hookTimeout)
	defer cancel()
	// Without configuration, since even `git version` writes to a trace2 target.
	env := []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "PATH=" + d.Env.Get("PATH")}
	version, err := proc.Command(ctx, os.TempDir(), env, git, "version").Output()
	if err != nil {
		d.report(Problem, "git", fmt.Sprintf("%s does not run: %v", git, err), "reinstall git")
		return
	}
	d.report(OK, "git", fmt.Sprintf("%s, at %s", strings.TrimSpace(string(version)), git), "")
}

// checkProject judges reads so plain that only the circumstances can make them ask.
func (d *Doctor) checkProject(ctx context.Context) {
	if d.project == nil {
		d.report(Note, "project", d.Root+" is not a project, so every command there asks", "run rocheck doctor in a project to check its git settings")
		return
	}
	d.checkReads(ctx, "git", "git log -1", "git status")
	d.checkReads(ctx, "project", "ls", "cat", "grep x -", "rg x -")
	d.checkSubfolder(ctx, "git status", "git log -1")
}

// checkSubfolder tells of the commands that ask only for an agent that starts here, whose project is this folder.
func (d *Doctor) checkSubfolder(ctx context.Context, commands ...string) {
	if d.Dir == d.Root {
		return
	}
	told := d.obstacles(ctx, d.Root, commands)
	for _, o := range d.obstacles(ctx, d.Dir, commands) {
		if !slices.ContainsFunc(told, func(known obstacle) bool { return known.Code == o.Code }) {
			d.report(Note, "git", fmt.Sprintf("for an agent started in %s, %s", d.Dir, o.message()), o.fix())
			told = append(told, o)
		}
	}
}

// An obstacle is one cause, with the commands that it makes ask.
type obstacle struct {
	reason.Finding
	commands []string
	hints    []string // one for each command
}

// obstacles returns why the hook would not allow commands here, in a project with the given root.
func (d *Doctor) obstacles(ctx context.Context, root string, commands []string) []obstacle {
	var obstacles []obstacle
	g := gate.Gate{Env: d.Env, Profile: d.Profile, Policy: d.rules}
	for i, outcome := range g.PreviewAll(ctx, rules.ShellCalls(&agents.Claude, d.Env, "", d.Dir, root, commands)) {
		// A broken policy has been reported, and is no fault of the project's.
		findings := slices.DeleteFunc(outcome.Verdict.Findings, func(f reason.Finding) bool { return f.Code == reason.PolicyBroken })
		switch {
		case outcome.Action == gate.Allow:
			continue
		case outcome.By == gate.ByHost:
			findings = []reason.Finding{reason.PolicyAsk.At(reason.Span{}, "%s", outcome.Reason)}
		}
		command := "`" + commands[i] + "`"
		for _, f := range findings {
			at := slices.IndexFunc(obstacles, func(o obstacle) bool { return o.Message == f.Message })
			if at < 0 {
				at, obstacles = len(obstacles), append(obstacles, obstacle{Finding: f})
			}
			o := &obstacles[at]
			o.commands, o.hints = append(o.commands, command), append(o.hints, f.Hint)
		}
	}
	return obstacles
}

func (d *Doctor) checkReads(ctx context.Context, topic string, commands ...string) {
	obstacles := d.obstacles(ctx, d.Root, commands)
	if len(obstacles) == 0 {
		d.report(OK, topic, fmt.Sprintf("plain reads are allowed in %s: %s", d.Root, strings.Join(commands, ", ")), "")
	}
	for _, o := range obstacles {
		if o.Code == reason.PolicyAsk {
			d.report(Note, topic, o.message(), "")
		} else {
			d.report(Problem, topic, o.message(), o.fix())
		}
	}
}

func (o obstacle) message() string {
	return fmt.Sprintf("%s would ask: %s [%s]", strings.Join(o.commands, ", "), o.Message, o.Code)
}

// fix puts the removal of the cause before the hints, which may only get one command past it.
func (o obstacle) fix() string {
	var fixes []string
	switch o.Code {
	case reason.GitConfigRuns, reason.GitConfigWrites, reason.GitSignature:
		fixes = []string{"remove that setting, if you can do without it (git config --unset)"}
	case reason.GitPartialClone:
		fixes = []string{"clone again without --filter"}
	}
	hints := o.hints
	if len(slices.Compact(slices.Clone(hints))) == 1 {
		hints = hints[:1]
	}
	for i, hint := range hints {
		if hint != "" && len(hints) > 1 {
			hint = "for " + o.commands[i] + ", " + hint
		}
		if hint != "" {
			fixes = append(fixes, hint)
		}
	}
	return cmp.Or(strings.Join(fixes, "; "), "see 'rocheck explain "+string(o.Code)+"'")
}
