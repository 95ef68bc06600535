package rules

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/rocheck/rocheck/internal/jsonread"
)

// readOpenCode reads the permissions for all agents, and each one's own.
func (f *File) readOpenCode(root *hujson.Value) {
	f.readOpenCodePermission(jsonread.Member(root, "permission"), "")
	for _, agent := range jsonread.Members(jsonread.Member(root, "agent")) {
		f.readOpenCodePermission(jsonread.Member(&agent.Value, "permission"), "the agent "+jsonread.StringOf(&agent.Name))
	}
}

// readOpenCodePermission reads one decision, or one for each tool, or one for each pattern of a tool's.
func (f *File) readOpenCodePermission(permission *hujson.Value, scope string) {
	if permission == nil {
		return
	}
	// The last rule that matches wins.
	add := func(tool, pattern string, key, value *hujson.Value) {
		decision := slices.Index([]string{"allow", "ask", "deny"}, jsonread.StringOf(value))
		if decision < 0 {
			return
		}
		rule := Rule{
			Decision: Decision(decision), Text: tool + "(" + pattern + ")", Line: f.lines.At(key.StartOffset), Scope: scope,
			Rank: key.StartOffset, start: key.StartOffset, otherTools: tool != "bash",
		}
		if wildcard(tool).Matches("bash") {
			rule.Patterns = []Pattern{wildcard(strings.ReplaceAll(pattern, "?", "*"))}
		}
		if strings.Contains(pattern, "?") && rule.Patterns != nil {
			rule.matches = questionMarks(pattern)
		}
		if key != value {
			f.locate(&rule, key, value)
		}
		f.Rules = append(f.Rules, rule)
	}
	add("*", "*", permission, permission)
	for _, tool := range jsonread.Members(permission) {
		add(jsonread.StringOf(&tool.Name), "*", &tool.Name, &tool.Value)
		for _, pattern := range jsonread.Members(&tool.Value) {
			add(jsonread.StringOf(&tool.Name), jsonread.StringOf(&pattern.Name), &pattern.Name, &pattern.Value)
		}
	}
}
