package compat_test

import (
	"cmp"
	"strings"
	"testing"
)

// An agent is a host, with its names for events, tools and their arguments.
type agent struct {
	name, rootVariable      string
	events                  []string // those before a tool call
	promptEvent             string
	shell, read, edit, path string
}

var agents = []agent{
	{"claude", "CLAUDE_PROJECT_DIR", []string{"PreToolUse", "PermissionRequest"}, "UserPromptSubmit", "Bash", "Read", "Write", "file_path"},
	{"codex", "", []string{"PermissionRequest", "PreToolUse"}, "UserPromptSubmit", "Bash", "", "", ""},
	{"copilot", "COPILOT_PROJECT_DIR", []string{"preToolUse"}, "userPromptSubmitted", "bash", "view", "create", "path"},
	{"cursor", "CURSOR_PROJECT_DIR", []string{"beforeShellExecution"}, "beforeSubmitPrompt", "", "", "", ""},
	{"gemini", "GEMINI_PROJECT_DIR", []string{"BeforeTool"}, "BeforeAgent", "run_shell_command", "read_file", "write_file", "file_path"},
	{"opencode", "", []string{"PreToolUse"}, "UserPromptSubmit", "bash", "read", "write", "filePath"},
	{"qwen", "QWEN_PROJECT_DIR", []string{"PermissionRequest", "PreToolUse"}, "UserPromptSubmit", "run_shell_command", "read_file", "write_file", "file_path"},
}

var claude = agents[0]

func (a agent) call(event, tool string, input object) object {
	const project = portableHome + "/project"
	switch a.name {
	case "copilot":
		return object{"sessionId": "s", "cwd": project, "toolName": tool, "toolArgs": input}
	case "cursor":
		return object{"conversation_id": "s", "cwd": project, "hook_event_name": event, "command": input["command"]}
	}
	return object{"session_id": "s", "cwd": project, "hook_event_name": event, "permission_mode": "default", "tool_name": tool, "tool_input": input}
}

func (a agent) command(line string) object {
	return a.call(a.events[0], a.shell, object{"command": line})
}

// payloads returns one of each kind that the agent sends, by name.
func (a agent) payloads() map[string]any {
	payloads := map[string]any{
		"malformed":   "no object",
		a.promptEvent: object{"hook_event_name": a.promptEvent, "session_id": "s", "sessionId": "s", "prompt": "Hello"},
		"Stop":        object{"hook_event_name": "Stop", "sessionId": "s"},
	}
	for _, event := range a.events {
		for _, line := range []string{"cat README.md", "cat .env", "touch x"} {
			payloads[event+" "+line] = a.call(event, a.shell, object{"command": line})
		}
		if a.read != "" {
			file := object{a.path: portableHome + "/project/README.md"}
			payloads[event+" "+a.read] = a.call(event, a.read, file)
			payloads[event+" "+a.edit] = a.call(event, a.edit, file)
		}
		if a.name == claude.name {
			planning := a.call(event, a.shell, object{"command": "cat README.md"})
			planning["permission_mode"] = "plan"
			payloads[event+" in plan mode"] = planning
		}
	}
	return payloads
}

func (h *home) startHook(a agent, payload any, flags ...string) *process {
	h.t.Helper()
	if a.rootVariable != "" {
		h = h.with(a.rootVariable + "=" + h.project)
	}
	return h.start(encode(payload), append([]string{"rocheck", "hook", "--host", a.name}, flags...)...)
}

func (h *home) hook(a agent, payload any, flags ...string) object {
	h.t.Helper()
	return h.startHook(a, payload, flags...).wait().answer()
}

func TestHookReplies(t *testing.T) {
	t.Parallel()
	for _, a := range agents {
		t.Run(a.name, func(t *testing.T) {
			t.Parallel()
			g, h := openGolden(t, "answers/hook-"+a.name), newHome(t)
			for _, mode := range []string{"", "--guard", "--desk", "--unattended"} {
				for name, payload := range a.payloads() {
					g.hold(cmp.Or(mode, "plain")+": "+name, h.hook(a, payload, strings.Fields(mode)...))
				}
			}
		})
	}
}
