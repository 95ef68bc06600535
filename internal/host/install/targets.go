package install

import (
	"path/filepath"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/host"
)

// A Target is a host, with how its hooks are set up.
type Target struct {
	*host.Host

	FailsClosed bool   // it can be set to stop a call when the hook crashes, hangs or is gone
	OnlyByName  bool   // install passes it over unless it is named
	Caveat      string // what to know on installing: above all, what an allow overrides

	blocksIfAbsent bool // it stops every call whose hook cannot start

	format        format
	events        func(Options, matchers) []trigger
	hasWindowsKey bool     // its entries hold one line for Windows and one for the rest
	stopEvents    []string // those that come before every call, and can stop it
}

// All returns a target for every host.
func All() []*Target {
	var targets []*Target
	for _, h := range host.All() {
		targets = append(targets, For(h))
	}
	return targets
}

// For returns a host's target.
func For(h *host.Host) *Target {
	t := &Target{Host: h, stopEvents: []string{host.PreToolUse}}
	switch h.Agent {
	case &agents.Claude:
		t.format, t.events, t.FailsClosed = hooksFile{entry: claudeEntry}, claudeEvents, true
	case &agents.Codex:
		t.format, t.events, t.OnlyByName = hooksFile{entry: codexEntry}, codexEvents, true
		t.hasWindowsKey = true
		t.Caveat = "An allow overrides your prompt rules, and runs the read outside the sandbox if the model asked for that. " +
			"Codex runs the hook only once you have trusted it, at its next start."
	case &agents.Copilot:
		t.format, t.events = hooksFile{flat: true, own: true, entry: copilotEntry}, copilotEvents
		t.stopEvents, t.blocksIfAbsent = append(t.stopEvents, copilotEvent), true
		t.hasWindowsKey = true
		t.Caveat = "An allow overrides your deny rules, such as --deny-tool. To keep rocheck from approving a read, add it to ask in rocheck's policy."
	case &agents.Cursor:
		t.format, t.events = hooksFile{flat: true, entry: cursorEntry}, cursorEvents
		t.stopEvents = []string{host.BeforeShellExecution}
		t.Caveat = "Cursor ignores an allow, so the hook can only guard it."
	case &agents.Droid:
		t.format, t.events = hooksFile{comments: true, entry: commandEntry}, droidEvents
		t.Caveat = "An allow overrides the commands that you have Droid confirm. To keep rocheck from approving a read, add it to ask in rocheck's policy."
	case &agents.Gemini:
		t.format, t.events = hooksFile{comments: true, entry: geminiEntry}, geminiEvents
		t.stopEvents, t.blocksIfAbsent = []string{host.BeforeTool}, true
		t.Caveat = "Gemini ignores an allow, so the hook can only guard it."
	case &agents.OpenCode:
		t.format, t.events, t.FailsClosed = pluginFile{}, opencodeEvents, true
		t.Caveat = `An allow answers the prompts of your ask rules; deny rules win. OpenCode prompts for commands ` +
			`only with "permission": {"bash": "ask"} in opencode.json, which rocheck does not set.`
	case &agents.Qwen:
		t.format, t.events = hooksFile{comments: true, entry: commandEntry}, qwenEvents
		t.Caveat = "An allow overrides your ask rules, but not your deny rules. To keep rocheck from approving a read, add it to ask in rocheck's policy."
	}
	return t
}

// formatOf returns the format of one of the host's files. Only Droid has two.
func (t *Target) formatOf(file string) format {
	if t.Agent == &agents.Droid && filepath.Base(file) == t.HookFile {
		return hooksFile{bare: true, comments: true, entry: commandEntry}
	}
	return t.format
}

// claudeEntry has a hook that crashes, hangs or is gone stop the call, if it is there to stop calls.
func claudeEntry(r registration, event string) fields {
	if r.everyTool && event == host.PreToolUse {
		return append(commandEntry(r, event), field{"onFailure", "block"})
	}
	return commandEntry(r, event)
}

func claudeEvents(o Options, tools matchers) []trigger {
	// In plan mode only PermissionRequest can spare the prompt.
	return o.withPrompts(host.UserPromptSubmit, trigger{host.PreToolUse, o.matcher(tools.guarded)}, trigger{host.PermissionRequest, tools.reads})
}

func codexEntry(r registration, _ string) fields {
	return r.withWindowsKey(fields{{"type", "command"}, {"command", r.posixLine()}, {"timeout", r.seconds}}, "commandWindows")
}

func codexEvents(o Options, tools matchers) []trigger {
	triggers := []trigger{{host.PermissionRequest, o.matcher(tools.reads)}}
	if o.Stops || o.everyTool() {
		triggers = append(triggers, trigger{host.PreToolUse, o.matcher(tools.reads)}) // most calls raise no prompt
	}
	return o.withPrompts(host.UserPromptSubmit, triggers...)
}

const copilotEvent = "preToolUse"

func copilotEntry(r registration, _ string) fields {
	return r.withWindowsKey(fields{{"type", "command"}, {"bash", r.posixLine()}, {"timeoutSec", r.seconds}}, "powershell")
}

func copilotEvents(o Options, tools matchers) []trigger {
	return o.withPrompts("userPromptSubmitted", trigger{copilotEvent, o.matcher(tools.guarded)})
}

func cursorEntry(r registration, _ string) fields {
	return fields{{"command", r.line()}, {"timeout", r.seconds}}
}

func cursorEvents(Options, matchers) []trigger {
	return []trigger{{event: host.BeforeShellExecution}}
}

func droidEvents(o Options, tools matchers) []trigger {
	return o.withPrompts(host.UserPromptSubmit, trigger{host.PreToolUse, o.matcher(tools.guarded)})
}

func geminiEntry(r registration, _ string) fields {
	return fields{{"type", "command"}, {"command", r.line()}, {"timeout", r.seconds * 1000}} // it counts milliseconds
}

func geminiEvents(_ Options, tools matchers) []trigger {
	return []trigger{{host.BeforeTool, tools.guarded}}
}

func opencodeEvents(o Options, tools matchers) []trigger {
	return []trigger{{host.PreToolUse, o.matcher(tools.reads)}}
}

func qwenEvents(o Options, tools matchers) []trigger {
	triggers := []trigger{{host.PermissionRequest, o.matcher(tools.reads)}}
	if o.Guard || o.Stops || o.everyTool() {
		triggers = append(triggers, trigger{host.PreToolUse, o.matcher(tools.guarded)}) // for the calls that raise no prompt
	}
	return o.withPrompts(host.UserPromptSubmit, triggers...)
}
