package transcript

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/agents"
)

// enterProject settles the root at the first line of a Claude Code or Qwen session.
// Later lines follow the shell's cd, and so may the first of a subagent's. The
// transcript's own folder is named after the root.
func (s *session) enterProject(line gjson.Result) {
	id := line.Get("sessionId")
	if s.root != "" && id.Str == s.id {
		return
	}
	cwd := kept(line.Get("cwd"))
	if cwd == "" {
		return
	}
	s.id, s.root = kept(id), cwd
	folders := strings.Split(filepath.ToSlash(s.path), "/")
	for dir := cwd; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if slices.Contains(folders, strings.Map(dashed, dir)) {
			s.root = dir
			return
		}
	}
}

func dashed(r rune) rune {
	if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
		return r
	}
	return '-'
}

// claude reads a message. The one with a call's result says who permitted it.
func (s *session) claude(line gjson.Result) outcome {
	result := recognised
	for _, block := range line.Get("message.content").ForEach {
		switch block.Get("type").Str {
		case "tool_use":
			if tool := block.Get("name").Str; tool == "Bash" || tool == "PowerShell" {
				call := Record{Host: agents.Claude.Name, Shell: s.shellOf(&agents.Claude, tool), Dir: kept(line.Get("cwd")), id: kept(block.Get("id")), time: kept(line.Get("timestamp"))}
				result = max(result, s.begin(call, block.Get("input.command")))
			}
		case "tool_result":
			if permission := line.Get("permissionDecision"); permission.Exists() {
				call := s.find(block.Get("tool_use_id"))
				call.Prompt = askedIf(strings.HasPrefix(permission.Get("source").Str, "user_"))
				call.Refused = permission.Get("decision").Str == "reject"
			}
		}
	}
	return result
}

func askedIf(asked bool) Prompt {
	if asked {
		return Asked
	}
	return Unasked
}
