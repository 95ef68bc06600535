package doctor

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/host/install"
	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/internal/policy"
)

// A protection is what a hook is meant to stop.
type protection struct {
	classes []judge.Class
	denies  bool
}

func (d protection) none() bool { return d.classes == nil && !d.denies }

// tools returns those of a host's that the hook has to see.
func (d protection) tools(agent *install.Target, prompts bool) []string {
	has := func(classes ...judge.Class) bool {
		return prompts && slices.ContainsFunc(d.classes, func(c judge.Class) bool { return slices.Contains(classes, c) })
	}
	var tools []string
	switch {
	case has(judge.Hidden, judge.Secrets):
		tools = agent.ReadTools()
	case has(judge.Classes()...), d.denies:
		tools = agent.ShellTools()
	}
	if has(judge.Secrets, judge.Irreversible, judge.System) {
		tools = append(tools, agent.EditTools()...)
	}
	return tools
}

// protectionOf goes by the hook's own flags, and by the policy that it would load here.
func (d *Doctor) protectionOf(hook install.Hook) protection {
	rules := d.rules
	if files := policyFiles(hook.Argv); files != nil {
		rules, _ = policy.Load(policy.Sources{Env: d.Env, Root: d.Root, Dir: d.Dir, Files: files}) // a fault leaves the restrictions
	}
	classes := rules.Guard
	if slices.Contains(hook.Argv, "--guard") && !slices.Contains(classes, judge.Hidden) {
		classes = append([]judge.Class{judge.Hidden}, classes...)
	}
	return protection{classes, rules.Deny != nil}
}

func policyFiles(argv []string) []string {
	var files []string
	for i, arg := range argv {
		if file, attached := strings.CutPrefix(arg, "--policy="); attached {
			files = append(files, file)
		} else if arg == "--policy" && i+1 < len(argv) {
			files = append(files, argv[i+1])
		}
	}
	return files
}

// checkGuard reports what an agent's hooks should stop and cannot.
func (d *Doctor) checkGuard(agent *install.Target, hooks []install.Hook) {
	for _, hook := range hooks {
		protection := d.protectionOf(hook)
		if protection.none() {
			continue
		}
		prompts := agent.Guards || slices.Contains(hook.Argv, "--desk") || slices.Contains(hook.Argv, "--unattended")
		tools := protection.tools(agent, prompts)
		if runtime.GOOS != "windows" && d.Env.Get("CLAUDE_CODE_USE_POWERSHELL_TOOL") == "" { // so the agent has no such tool
			tools = slices.DeleteFunc(tools, func(tool string) bool { return tool == "PowerShell" })
		}
		switch unseen := agent.Unseen(hooks, tools); {
		case len(unseen) > 0:
			d.report(Problem, "guard", fmt.Sprintf("%s: the hook in %s is not run before calls of %s, so it cannot stop them",
				agent.Title, hook.File, strings.Join(unseen, ", ")), d.installLine(agent, hook))
		case tools != nil:
			d.report(OK, "guard", agent.Title+": the hook can stop calls of "+strings.Join(tools, ", "), "")
		}
		switch {
		case protection.classes == nil:
		case !prompts:
			d.report(Note, "guard", agent.Title+" cannot be made to prompt, so the guard does nothing there",
				"refuse the worst with [[deny]] in your policy, or install the hook with --desk")
		case agent.EditTools() == nil:
			d.report(Note, "guard", agent.Title+": only shell commands are guarded, not its tools that read and edit files", "")
		}
	}
}
