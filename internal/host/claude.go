package host

import (
	"cmp"
	"path/filepath"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/internal/world"
)

var claude = Host{
	Agent:    &agents.Claude,
	Grants:   true,
	Guards:   true,
	tools:    claudeTools,
	read:     readClaude,
	fallback: preToolUseReply,
	sample: func(session, dir, command string) map[string]any {
		return toolSample(PreToolUse, "Bash", session, dir, command)
	},
}

var claudeTools = toolList{
	{name: "Bash", job: runs, subject: "command", harmless: "description timeout run_in_background"},
	{name: "PowerShell", job: runs, subject: "command", shell: "pwsh", harmless: "description timeout run_in_background"},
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
	{name: "Write", job: overwrites, path: "file_path"},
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

func readClaude(p *jsonread.Object, env environ.Env) Event {
	if p.Has("cursor_version") { // Cursor can load Claude Code's hooks
		return Event{Skipped: "the call is Cursor's, whose hook is --host cursor", dialect: cursorReply}
	}
	name := p.Need("hook_event_name")
	switch name {
	case UserPromptSubmit:
		return promptEvent(p.Text("session_id"), p.Text("prompt"))
	case PreToolUse, PermissionRequest:
	default:
		return skipEvent(name)
	}
	event := toolEvent(p, claudeTools, env, env.Get(agents.Claude.RootVariable))
	call := &event.Call
	if call.Planning && call.DeferReason == "" && len(call.Files) == 1 && filepath.Dir(call.Files[0]) == filepath.Join(agents.Claude.Dir(env), "plans") {
		return skip("%s writes the plan", call.Tool)
	}
	if p.Child("tool_input").Enabled("dangerouslyDisableSandbox") {
		call.DeferReason = "the call asks to leave the sandbox"
	}
	if call.Kind == gate.Shell {
		claudeShell(call, env)
	}
	settings := new(rules.Set)
	if (call.Kind == gate.Shell || call.Kind == gate.Read) && filepath.IsAbs(call.Dir) {
		settings = rules.Load(&agents.Claude, env, cmp.Or(call.Root, world.FindRoot(call.Dir)))
	}
	// Hooks run side by side, and the last to finish may replace the input that
	// another has allowed. PermissionRequest comes later, and has the final input.
	rewritable := len(OtherHooks(settings, call.Tool)) > 0
	if name == PermissionRequest {
		settings.ApplyAll(call)
		event.dialect, call.Repeat = permissionRequestReply, true
		// A prompt that a hook has forced is the one kind that comes without this field.
		forced := !p.Has("permission_suggestions")
		if !call.Planning && (!rewritable || forced) {
			call.DeferReason = cmp.Or(call.DeferReason, "outside plan mode, a prompt that is still due is the host's to show")
		}
		return event
	}
	settings.Apply(call)
	call.AllowHasNoEffect = call.Planning
	if mode := p.Text("permission_mode"); mode == "bypassPermissions" || mode == "auto" {
		call.SkipsPrompt = isClaudeProtected
	}
	// Copilot runs a project's Claude hooks too. There an allow would beat
	// deny rules that its user never agreed to give up.
	if rewritable || env.Get("COPILOT_CLI") != "" && !p.Has("permission_mode") {
		event.withhold(preToolUseReply)
	}
	return event
}

// PromptPayload returns what Claude Code would send when it is about to prompt for a shell command.
func PromptPayload(session, dir, command string) []byte {
	sample := toolSample(PermissionRequest, "Bash", session, dir, command)
	sample["permission_suggestions"] = []string{}
	return encodeObject(sample)
}
