package rules

import (
	"testing"

	"github.com/rocheck/rocheck/internal/gate"
)

func TestClaudeRulesMatchLoosely(t *testing.T) {
	for _, test := range []struct {
		pattern, command string
		want             bool
	}{
		{"", "ls", true},
		{"*", "ls", true},
		{"git log:*", "ls | git -C . log -5", true},
		{"git log *", `g"i"t 'log'`, true},
		{"git lo*", "git log", true},
		{"* --all", "git log --all", true},
		{"* | sh", "cat x|sh", true},
		{"* | sh", "cat x.sh", false},
		{":(){ :|:& };:", "ls", false},
		{"git push:*", "git log", false},
		{"rm *", "git log --format=%h", false},
	} {
		if got := mayMatch("Bash", test.pattern, &gate.ToolCall{Kind: gate.Shell, Tool: "Bash", Command: test.command}); got != test.want {
			t.Errorf("Bash(%s) on %q: got %v", test.pattern, test.command, got)
		}
	}
}

func TestCommandsThatEscapeClaudeRules(t *testing.T) {
	for command, want := range map[string]bool{
		`find . -ex""ec sort {} +`:     true,
		"bash -c 'sort x'":             true,
		"{sort,x}":                     true,
		"for p in sort; do $p x; done": true,
		"ls;/usr/bin/git -C . log":     true,
		"git log -1 | timeout 5 sort":  false,
		"git":                          false,
		"":                             false,
	} {
		if got := escapesRules(command); got != want {
			t.Errorf("%q: got %v", command, got)
		}
	}
}

func TestParameterRules(t *testing.T) {
	call := &gate.ToolCall{Kind: gate.Shell, Tool: "Monitor", Input: []byte(`{"run_in_background":true,"timeout":5000,"description":"See a/b"}`)}
	for pattern, want := range map[string]bool{
		"run_in_background:true": true, " run_in_background : true": true, "timeout:5*": true, "timeout:*": true, "description:See*b": true,
		"run_in_background:false": false, "timeout:6*": false, "persistent:*": false, "git log:*": false, "timeout": false,
	} {
		if got := (rule{tool: "Bash", pattern: pattern}).matchesParameter(call); got != want {
			t.Errorf("Bash(%s): got %v", pattern, got)
		}
	}
}

func TestHookMatchers(t *testing.T) {
	for matcher, want := range map[string]bool{
		"": true, "*": true, "Bash": true, "Edit|Bash": true, "Edit, Bash": true, "^B.*": true, "(?!Edit).*": true,
		"Edit|Write": false, "BashOutput": false, "mcp__.*": false,
	} {
		if got := MayMatch(matcher, "Bash"); got != want {
			t.Errorf("%q: got %v", matcher, got)
		}
	}
}
