package host

import (
	"cmp"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/jsonread"
)

// Gemini could be spared prompts only by allowing the whole shell tool and asking
// for the rest. That runs everything once the hook fails, so it is not offered.
var gemini = Host{
	Agent:       &agents.Gemini,
	Guards:      true,
	ShowsStderr: true,
	tools:       geminiTools,
	read:        readGemini,
	fallback:    geminiReply,
	sample: func(session, dir, command string) map[string]any {
		return toolSample(BeforeTool, "run_shell_command", session, dir, command)
	},
}

var geminiTools = toolList{
	{
		name: "run_shell_command", job: runs, shell: "bash", subject: "command", path: "dir_path",
		harmless: "description is_background delay_ms wait_for_previous",
	},
	{name: "read_file", job: views, path: "file_path", harmless: "start_line end_line wait_for_previous"},
	{name: "list_directory", job: lists, path: "dir_path", harmless: "ignore file_filtering_options wait_for_previous"},
	{
		name: "grep_search", job: searches, subject: "pattern", path: "dir_path", filter: "include_pattern",
		harmless: "exclude_pattern names_only case_sensitive fixed_strings context after before no_ignore " +
			"max_matches_per_file total_max_matches wait_for_previous",
	},
	{
		name: "glob", job: globs, subject: "pattern", path: "dir_path",
		harmless: "case_sensitive respect_git_ignore respect_gemini_ignore wait_for_previous",
	},
	{name: "replace", job: edits, path: "file_path"},
	{name: "write_file", job: overwrites, path: "file_path"},
	{name: "ask_user", job: plans},
	{name: "update_topic", job: plans},
	{name: "write_todos", job: plans},
}

func readGemini(p *jsonread.Object, env environ.Env) Event {
	if name := p.Need("hook_event_name"); name != BeforeTool {
		return skipEvent(name)
	}
	event := toolEvent(p, geminiTools, env, cmp.Or(env.Get(agents.Gemini.RootVariable), p.Text("cwd")))
	event.withhold(geminiReply)
	return event
}

func geminiReply(action gate.Action, reason, notice string) reply {
	if action == gate.Silent {
		return noticeReply(notice)
	}
	if action == gate.Force { // its prompt shows the message, not the reason
		notice = reason
	}
	return append(noticeReply(notice), field{name: "decision", text: actionName(action)}, field{name: "reason", text: reason})
}
