package host

import (
	"cmp"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/jsonread"
)

var qwen = Host{
	Agent:    &agents.Qwen,
	Grants:   true,
	Guards:   true,
	tools:    qwenTools,
	read:     readQwen,
	fallback: preToolUseReply,
	sample: func(session, dir, command string) map[string]any {
		return toolSample(PermissionRequest, "run_shell_command", session, dir, command)
	},
}

var qwenTools = toolList{
	{name: "run_shell_command", job: runs, shell: "bash", subject: "command", path: "directory", harmless: "description is_background timeout"},
	{name: "read_file", job: views, path: "file_path", harmless: "offset limit pages"},
	{name: "list_directory", job: lists, path: "path", harmless: "ignore file_filtering_options"},
	{name: "grep_search", job: searches, subject: "pattern", path: "path", filter: "glob", harmless: "limit"},
	{name: "glob", job: globs, subject: "pattern", path: "path"},
	{name: "edit", job: edits, path: "file_path"},
	{name: "notebook_edit", job: edits, path: "notebook_path"},
	{name: "write_file", job: overwrites, path: "file_path"},
	{name: "web_fetch", job: fetches, subject: "url"},
	{name: "ask_user_question", job: plans},
	{name: "enter_plan_mode", job: plans},
	{name: "exit_plan_mode", job: plans},
	{name: "todo_write", job: plans},
	{name: "tool_search", job: plans},
}

func readQwen(p *jsonread.Object, env environ.Env) Event {
	name := p.Need("hook_event_name")
	switch name {
	case UserPromptSubmit:
		// The event also follows each tool result, but then without this field.
		return promptEvent(p.Text("session_id"), p.Text("submitted_prompt"))
	case PreToolUse, PermissionRequest:
	default:
		return skipEvent(name)
	}
	event := toolEvent(p, qwenTools, env, cmp.Or(env.Get(agents.Qwen.RootVariable), p.Text("cwd")))
	if name == PreToolUse { // which comes after the prompt
		event.Call.Repeat = true
		event.withhold(preToolUseReply)
	} else {
		event.dialect = permissionRequestReply
	}
	return event
}
