// Package rules reads the permission rules of agents. A [Set] has those of Claude Code that an allow
// from rocheck must not undo. A [File] has every rule in one file, of any of five agents.
package rules

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/shell"
)

// A Set is the deny and ask rules, and the hooks, that an agent applies in one project.
type Set struct {
	agent      *agents.Agent
	home, root string
	rules      []rule
	hooks      []Hook
	plugins    []string // those that a settings file enables
	err        error    // why some could not be read
}

// A rule is written Tool or Tool(pattern).
type rule struct {
	text, file    string
	tool, pattern string
}

// Load reads an agent's rules for the project at root. For an agent whose rules
// rocheck does not know, the set is empty.
func Load(agent *agents.Agent, env environ.Env, root string) *Set {
	s := &Set{agent: agent, home: env.Home(), root: root}
	switch agent {
	case &agents.Claude:
		for _, file := range claudeSettingsFiles(env, root) {
			s.loadClaude(file)
		}
		s.loadClaudePlugins(env)
	case &agents.Droid:
		s.loadDroid(env)
	}
	return s
}

// Apply prepares a call for an allow after which the agent still applies its rules.
// The paths of Read rules become secrets, and a command that the agent's matcher
// would miss is deferred if a rule may match it.
func (s *Set) Apply(call *gate.ToolCall) {
	s.apply(call, call.Kind == gate.Shell && len(s.rules) > 0 && (shell.IsPowerShell(call.Shell) || escapesRules(call.Command)))
}

// ShellCalls returns the calls with which an agent would run each of commands, after its rules. The agent may be nil,
// and the shell's program empty for bash or zsh.
func ShellCalls(agent *agents.Agent, env environ.Env, program, dir, root string, commands []string) []gate.ToolCall {
	rules, calls := Load(agent, env, root), make([]gate.ToolCall, len(commands))
	tool := "Bash"
	if shell.IsPowerShell(program) {
		tool = powerShellTool
	}
	for i, command := range commands {
		calls[i] = gate.ToolCall{Kind: gate.Shell, Tool: tool, Shell: program, Command: command, Dir: dir, Root: root}
		rules.Apply(&calls[i])
	}
	return calls
}

// ApplyAll is Apply for an allow that overrides the rules: any call that one may match is deferred.
func (s *Set) ApplyAll(call *gate.ToolCall) {
	s.apply(call, true)
}

func (s *Set) apply(call *gate.ToolCall, overriding bool) {
	if s.err != nil {
		call.DeferReason = cmp.Or(call.DeferReason, s.agent.Title+"'s permission rules cannot be read: "+s.err.Error())
	}
	for _, r := range s.rules {
		if r.tool == "Read" {
			call.Secrets = append(call.Secrets, readRuleSecrets(r.pattern, s.home, s.root, filepath.Dir(r.file))...)
		}
		if overriding && (r.tool != "Read" && mayMatch(r.tool, r.pattern, call) || r.matchesParameter(call)) {
			call.DeferReason = cmp.Or(call.DeferReason, fmt.Sprintf("the rule %s in %s may apply", r.text, r.file))
		}
	}
}
