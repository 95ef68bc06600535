package gate

import "encoding/json"

// A Kind is what a tool is for. The zero value is a tool that rocheck does not know.
type Kind uint8

// The kinds.
const (
	Other  Kind = iota
	Shell       // runs Command
	Read        // reads, searches or lists, as Command would
	Edit        // changes Files
	Plugin      // an MCP tool
	Prompt      // no tool: the user has sent Message
)

// A ToolCall is one thing that an agent wants to do, in terms common to all hosts.
type ToolCall struct {
	Host    string
	Session string
	ID      string // the host's for this call, if it sends one
	Mode    string // the host's permission mode, if it tells
	Tool    string // the host's name for it
	Kind    Kind

	Command string // for a tool that is no shell, a command with the same reach, if there is one
	Shell   string // the name or path of the shell that will run Command; empty for bash or zsh
	Files   []string
	Deletes []string // those of Files that an edit removes
	Message string
	Input   json.RawMessage // the tool's arguments, for a card; cut short if huge
	Intent  string          // the AI's stated reason

	Dir  string // where it will really start
	Root string

	Secrets     []string // paths that the host's own deny rules protect
	DeferReason string   // why the host must decide, if so: it leaves the sandbox, or the user has an ask rule

	// SkipsPrompt, if set, reports whether the host would drop a forced prompt for a call that changes a file.
	SkipsPrompt func(file string) bool

	Overwrites       bool // an edit replaces the whole of Files
	Planning         bool // the user has told the agent to change nothing yet
	AllowHasNoEffect bool // an allow spares no prompt at this event, so none is counted
	Repeat           bool // the host may have sent the same call a moment ago, at an earlier event
	Unforceable      bool // the host cannot be made to prompt at this event
	MayPrompt        bool // with Unforceable: it might all the same, so it is still asked to
}
