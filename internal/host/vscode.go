package host

import (
	"os"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/jsonread"
)

// VS Code has no hook of its own. It runs those of Claude Code and of Copilot, for every tool whatever
// their matchers say. It gets no allow, since it does not tell its terminal's folder or shell.
var vscode = Host{
	Agent:    &agents.VSCode,
	Guards:   true,
	tools:    vscodeTools,
	read:     readVSCode,
	fallback: preToolUseReply,
}

var vscodeTools = toolList{
	{name: "run_in_terminal", job: runs, subject: "command", harmless: "explanation goal isBackground mode timeout"},
	{name: "send_to_terminal", job: runs, subject: "command"},
	{name: "read_file", job: views, path: "filePath", harmless: "startLine endLine offset limit"},
	{name: "view_image", job: views, path: "filePath"},
	{name: "list_dir", job: lists, path: "path"},
	{name: "grep_search", job: searches, subject: "query", filter: "includePattern", harmless: "isRegexp maxResults includeIgnoredFiles"},
	{name: "file_search", job: globs, subject: "query", harmless: "maxResults"},
	{name: "create_directory", job: edits, path: "dirPath"},
	{name: "edit_notebook_file", job: edits, path: "filePath"},
	{name: "insert_edit_into_file", job: edits, path: "filePath"},
	{name: "multi_replace_string_in_file", job: edits, each: "replacements", path: "filePath"},
	{name: "replace_string_in_file", job: edits, path: "filePath"},
	{name: "create_file", job: overwrites, path: "filePath"},
	{name: "apply_patch", job: patches, subject: "input"},
	{name: "fetch_webpage", job: fetches, subject: "urls"},
	{name: "runSubagent", job: delegates, harmless: "description prompt agentName model"},
	{name: "get_errors", job: plans},
	{name: "get_terminal_output", job: plans},
	{name: "manage_todo_list", job: plans},
	{name: "tool_search", job: plans},
	{name: "vscode_askQuestions", job: plans},
}

// isFromVSCode reports whether VS Code sent a tool call to another host's hook. Claude Code
// sends a permission mode, and Copilot, when it imitates that, sends no id and uses its tools' names.
func (h *Host) isFromVSCode(p *jsonread.Object) bool {
	if h != &claude && h != &copilot || p.Has("permission_mode") || p.Has("cursor_version") || p.Label("hook_event_name") != PreToolUse {
		return false
	}
	tool := p.Label("tool_name")
	return p.Has("timestamp") && p.Has("tool_use_id") && !claudeTools.has(tool) || vscodeTools.has(tool) && !copilotTools.has(tool)
}

func readVSCode(p *jsonread.Object, env environ.Env) Event {
	call := toolCall(p, p.Text("cwd"), "")
	if call.Dir == "" { // no folder is open
		call.Dir, _ = os.Getwd() // without one the payload is refused
	}
	input := p.Child("tool_input")
	event := vscodeTools.event(call, input, env.Home())
	event.Call.Intent = input.Label("explanation")
	event.withhold(preToolUseReply)
	return event
}
