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
