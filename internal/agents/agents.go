// Package agents lists the coding agents that rocheck knows: their names, and
// where they keep their settings, work and transcripts. It reads no file.
package agents

// An Agent is one coding agent. Its relative paths are written with slashes.
type Agent struct {
	Name       string   // as given to --host
	Title      string   // as its makers call it
	ShortTitle string   // for a heading
	Programs   []string // its command, then the names of its packages

	// RootVariable tells a hook the project's root, if the agent sets one.
	RootVariable string

	// HookFile is where its hooks are set up, below [Agent.Dir].
	HookFile string
	// ProjectHookFiles are the same below a project's root. The first is the shared one.
	ProjectHookFiles []string
	// ManagedHookFile is the same below [Agent.ManagedDir], if hooks can be set up there.
	// ManagedDropIns is a pattern for further such files.
	ManagedHookFile, ManagedDropIns string

	// The user's folder is subfolder, inside the folder that variable names or else ~/folder.
	variable, folder, subfolder string

	settings    []string // files and folders in a project or a home
	workFolders []string // those among the settings that hold ordinary work
	transcripts []string // below the user's folder
	managed     managedFolders
}

// managedFolders hold an administrator's settings, on each system.
type managedFolders struct {
	linux, darwin, windows string
}

// All returns every agent that has a hook of its own.
func All() []*Agent {
	return []*Agent{&Claude, &Codex, &Copilot, &Cursor, &Droid, &Gemini, &OpenCode, &Qwen}
}

// Lookup returns the agent with the given name, or nil.
func Lookup(name string) *Agent {
	for _, agent := range append(All(), &VSCode) {
		if agent.Name == name {
			return agent
		}
	}
	return nil
}

// UsesPowerShell reports whether, on Windows, the agent is known to run the commands of a tool in PowerShell, whatever it calls that tool.
func (a *Agent) UsesPowerShell(tool string) bool {
	return a == &Codex || a == &Gemini || a == &Copilot && tool != "bash"
}

// The agents.
var (
	Claude = Agent{
		Name: "claude", Title: "Claude Code", ShortTitle: "Claude Code",
		Programs:         []string{"claude", "claude-code"},
		RootVariable:     "CLAUDE_PROJECT_DIR",
		HookFile:         "settings.json",
		ProjectHookFiles: []string{".claude/settings.json", ".claude/settings.local.json"},
		ManagedHookFile:  "managed-settings.json", ManagedDropIns: "managed-settings.d/*.json",
		variable: "CLAUDE_CONFIG_DIR", folder: ".claude",
		settings:    []string{".claude", ".claude.json", ".mcp.json"},
		workFolders: []string{".claude/worktrees", ".claude/plans", ".claude/projects"},
		transcripts: []string{"projects"},
		managed:     managedFolders{"/etc/claude-code", "/Library/Application Support/ClaudeCode", `C:\Program Files\ClaudeCode`},
	}
	Codex = Agent{
		Name: "codex", Title: "Codex CLI", ShortTitle: "Codex",
		Programs:         []string{"codex"},
		HookFile:         "hooks.json",
		ProjectHookFiles: []string{".codex/hooks.json"},
		ManagedHookFile:  "hooks.json",
		variable:         "CODEX_HOME", folder: ".codex",
		settings:    []string{".codex"},
		workFolders: []string{".codex/worktrees"},
		transcripts: []string{"sessions", "archived_sessions"},
		managed:     managedFolders{linux: "/etc/codex", darwin: "/etc/codex"},
	}
	Copilot = Agent{
		Name: "copilot", Title: "GitHub Copilot CLI", ShortTitle: "Copilot",
		Programs:         []string{"copilot"},
		RootVariable:     "COPILOT_PROJECT_DIR",
		HookFile:         "hooks/rocheck.json",
		ProjectHookFiles: []string{".github/hooks/rocheck.json"},
		ManagedHookFile:  "policy.d/rocheck.json", ManagedDropIns: "policy.d/*.json",
		variable: "COPILOT_HOME", folder: ".copilot",
		settings:    []string{".copilot", ".github/hooks", ".github/copilot"},
		transcripts: []string{"session-state"},
		managed:     managedFolders{"/etc/github-copilot", "/etc/github-copilot", `C:\ProgramData\GitHub\Copilot`},
	}
	Cursor = Agent{
		Name: "cursor", Title: "Cursor", ShortTitle: "Cursor",
		Programs:         []string{"cursor-agent"},
		RootVariable:     "CURSOR_PROJECT_DIR",
		HookFile:         "hooks.json",
		ProjectHookFiles: []string{".cursor/hooks.json"},
		ManagedHookFile:  "hooks.json",
		folder:           ".cursor",
		settings:         []string{".cursor"},
		workFolders:      []string{".cursor/worktrees"},
		managed:          managedFolders{"/etc/cursor", "/Library/Application Support/Cursor", `C:\ProgramData\Cursor`},
	}
	Droid = Agent{
		Name: "droid", Title: "Factory Droid", ShortTitle: "Droid",
		Programs:         []string{"droid"},
		RootVariable:     "FACTORY_PROJECT_DIR",
		HookFile:         "hooks.json",
		ProjectHookFiles: []string{".factory/hooks.json"},
		ManagedHookFile:  "settings.json",
		variable:         "FACTORY_HOME_OVERRIDE", subfolder: ".factory",
		settings: []string{".factory"},
		managed:  managedFolders{"/etc/factory", "/Library/Application Support/Factory", `C:\Program Files\Factory`},
	}
	Gemini = Agent{
		Name: "gemini", Title: "Gemini CLI", ShortTitle: "Gemini",
		Programs:         []string{"gemini", "gemini-cli"},
		RootVariable:     "GEMINI_PROJECT_DIR",
		HookFile:         "settings.json",
		ProjectHookFiles: []string{".gemini/settings.json"},
		ManagedHookFile:  "settings.json",
		variable:         "GEMINI_CLI_HOME", subfolder: ".gemini",
		settings:    []string{".gemini"},
		transcripts: []string{"tmp"},
		managed:     managedFolders{"/etc/gemini-cli", "/Library/Application Support/GeminiCli", `C:\ProgramData\gemini-cli`},
	}
	OpenCode = Agent{
		Name: "opencode", Title: "OpenCode", ShortTitle: "OpenCode",
		Programs:         []string{"opencode", "opencode-ai"},
		HookFile:         "plugins/rocheck.js",
		ProjectHookFiles: []string{".opencode/plugins/rocheck.js"},
		variable:         "XDG_CONFIG_HOME", folder: ".config", subfolder: "opencode",
		settings: []string{".opencode", "opencode.json", "opencode.jsonc", ".config/opencode"},
		managed:  managedFolders{"/etc/opencode", "/Library/Application Support/opencode", `C:\ProgramData\opencode`},
	}
	Qwen = Agent{
		Name: "qwen", Title: "Qwen Code", ShortTitle: "Qwen Code",
		Programs:         []string{"qwen", "qwen-code"},
		RootVariable:     "QWEN_PROJECT_DIR",
		HookFile:         "settings.json",
		ProjectHookFiles: []string{".qwen/settings.json"},
		ManagedHookFile:  "settings.json",
		variable:         "QWEN_HOME", folder: ".qwen",
		settings:    []string{".qwen"},
		transcripts: []string{"projects"},
		managed:     managedFolders{"/etc/qwen-code", "/Library/Application Support/QwenCode", `C:\ProgramData\qwen-code`},
	}

	// VSCode runs the hooks of Claude and Copilot, so it is not among [All].
	VSCode = Agent{Name: "vscode", Title: "VS Code", ShortTitle: "VS Code"}
)
