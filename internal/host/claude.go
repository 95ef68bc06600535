package host

import (
	"cmp"
	"path/filepath"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gate"
)

var claude = Host{
	Name:        "claude",
	Title:       "Claude Code",
	Grants:      true,
	Guards:      true,
	FailsClosed: true,
	read:        readClaude,
	fallback:    preToolUseReply,
	sample: func(session, dir, command string) fields {
		return toolSample(preToolUse, "Bash", session, dir, command)
	},
	setup: setup{
		program: "claude", dir: claudeDir, file: "settings.json",
		projectFiles: []string{".claude/settings.json", ".claude/settings.local.json"},
		format:       hooksFile{entry: claudeEntry},
		events:       claudeEvents,
	},
}

func claudeDir(env environ.Env) string {
	return configDir(env, "CLAUDE_CONFIG_DIR", ".claude")
}

// claudeEntry has a hook that crashes, hangs or is gone stop the call, if it is there to stop calls.
func claudeEntry(r registration, event string) fields {
	if r.everyTool && event == preToolUse {
		return append(commandEntry(r, event), field{"onFailure", "block"})
	}
	return commandEntry(r, event)
}

func claudeEvents(o Options) []trigger {
	// In plan mode only PermissionRequest can spare the prompt.
	return o.withPrompts(userPromptSubmit,
		trigger{preToolUse, o.matcher(claudeTools)}, trigger{permissionRequest, claudeTools.matcher()})
}

var claudeTools = toolbox{
	{name: "Bash", job: runs, subject: "command", harmless: "description timeout run_in_background"},
	{name: "Monitor", job: runs, subject: "command", harmless: "description timeout_ms persistent"},
	{name: "Read", job: views, path: "file_path", harmless: "offset limit pages allow_large"},
	{
		name: "Grep", job: searches, subject: "pattern", path: "path", filter: "glob",
		harmless: "output_mode type head_limit offset multiline context -A -B -C -i -n -o",
	},
	{name: "Glob", job: globs, subject: "pattern", path: "path"},
	{name: "Edit", job: edits, path: "file_path"},
	{name: "MultiEdit", job: edits, path: "file_path"},
	{name: "NotebookEdit", job: edits, path: "notebook_path"},
	{name: "Write", job: edits, path: "file_path"},
	{name: "WebFetch", job: fetches, subject: "url"},
	{name: "Agent", job: delegates, harmless: "description prompt subagent_type model effort name run_in_background"},
	{name: "Task", job: delegates, harmless: "description prompt subagent_type model run_in_background"},
	{name: "AskUserQuestion", job: plans},
	{name: "EnterPlanMode", job: plans},
	{name: "ExitPlanMode", job: plans},
	{name: "TaskCreate", job: plans},
	{name: "TaskGet", job: plans},
	{name: "TaskList", job: plans},
	{name: "TaskUpdate", job: plans},
	{name: "TodoWrite", job: plans},
	{name: "ToolSearch", job: plans},
}

func readClaude(p *object, env environ.Env) Event {
	if p.has("cursor_version") { // Cursor can load Claude Code's hooks
		return Event{Skipped: "the call is Cursor's, whose hook is --host cursor", dialect: cursorReply}
	}
	name := p.need("hook_event_name")
	switch name {
	case userPromptSubmit:
		return promptEvent(p.text("session_id"), p.text("prompt"))
	case preToolUse, permissionRequest:
	default:
		return skipEvent(name)
	}
	event := toolEvent(p, claudeTools, env, env.Get("CLAUDE_PROJECT_DIR"))
	call := &event.Call
	if call.Planning && call.DeferReason == "" && len(call.Files) == 1 && filepath.Dir(call.Files[0]) == filepath.Join(claudeDir(env), "plans") {
		return skip("%s writes the plan", call.Tool)
	}
	if p.child("tool_input").enabled("dangerouslyDisableSandbox") {
		call.DeferReason = "the call asks to leave the sandbox"
	}
	if call.Kind == gate.Shell || call.Kind == gate.Read {
		applyClaudeRules(call, env, name == permissionRequest || call.Kind == gate.Shell && escapesRules(call.Command))
	}
	if name == permissionRequest {
		event.dialect, call.Repeat = permissionRequestReply, true
		if !call.Planning {
			call.DeferReason = cmp.Or(call.DeferReason, "outside plan mode, a prompt that is still due is the host's to show")
		}
		return event
	}
	call.AllowHasNoEffect = call.Planning
	if env.Get("COPILOT_CLI") != "" && !p.has("permission_mode") {
		// Copilot runs a project's Claude hooks too. There an allow would beat
		// deny rules that its user never agreed to give up.
		event.withhold(preToolUseReply)
	}
	return event
}
