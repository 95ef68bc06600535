package host

import (
	"cmp"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/jsonread"
)

// Droid's documentation has an ask that forces a prompt, but version 0.215 takes that
// for silence. So the guard sends it, and nothing relies on it.
var droid = Host{
	Agent:    &agents.Droid,
	Grants:   true,
	tools:    droidTools,
	read:     readDroid,
	fallback: preToolUseReply,
	sample: func(session, dir, command string) map[string]any {
		return toolSample(PreToolUse, "Execute", session, dir, command)
	},
}

var droidTools = toolList{
	{name: "Execute", job: runs, shell: "bash", subject: "command", harmless: "summary timeout riskLevel riskLevelReason fireAndForget"},
	{name: "Read", job: views, path: "file_path", harmless: "offset limit image_quality"},
	{name: "LS", job: lists, path: "directory_path", harmless: "ignorePatterns"},
	{
		name: "Grep", job: searches, subject: "pattern", path: "path", filter: "glob_pattern",
		harmless: "output_mode type head_limit multiline context context_before context_after case_insensitive line_numbers fixed_string",
	},
	{name: "Glob", job: globs, subject: "patterns", path: "folder", harmless: "excludePatterns"},
	{name: "Edit", job: edits, path: "file_path"},
	{name: "Create", job: overwrites, path: "file_path"},
	{name: "ApplyPatch", job: patches, subject: "input"},
	{name: "FetchUrl", job: fetches, subject: "url"},
	{name: "AskUser", job: plans},
	{name: "ExitSpecMode", job: plans},
	{name: "TodoWrite", job: plans},
}

func readDroid(p *jsonread.Object, env environ.Env) Event {
	switch name := p.Need("hook_event_name"); name {
	case UserPromptSubmit:
		return promptEvent(p.Text("session_id"), p.Text("prompt"))
	case PreToolUse:
	default:
		return skipEvent(name)
	}
	event := toolEvent(p, droidTools, env, env.Get(agents.Droid.RootVariable))
	if event.Skipped != "" {
		return event
	}
	call := &event.Call
	call.Planning, call.Intent = p.Text("permission_mode") == "spec", p.Child("tool_input").Label("summary")
	// Droid takes the first hook's decision and any hook's new input, so an
	// allow could cancel another hook's refusal, or approve what that wrote.
	if len(OtherHooks(rules.Load(&agents.Droid, env, cmp.Or(call.Root, call.Dir)), call.Tool)) > 0 {
		call.Unforceable = true
		event.withhold(preToolUseReply)
	} else {
		call.MayPrompt = true
	}
	return event
}
