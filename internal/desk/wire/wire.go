// Package wire is the protocol between a hook and the desk, over a Unix socket
// in the state folder.
//
// A connection carries one call. The hook sends a [Request] as JSON, and the
// desk sends a newline at once and a [Reply] when it has one. A hook withdraws
// its call by hanging up. Nothing on the socket lists or answers a card, or
// changes a setting, since the agent can reach it too.
package wire

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/rocheck/rocheck/internal/judge"
	"github.com/rocheck/rocheck/reason"
)

// Wait is the longest that the desk keeps a call before refusing it.
const Wait = 10 * time.Minute

const (
	version     = 1
	maxMessage  = 1 << 20
	stepTimeout = 15 * time.Second // for a step that waits on no person
)

// A Kind is what a tool is for.
type Kind string

// The kinds.
const (
	Shell  Kind = "shell"
	Read   Kind = "read"
	Edit   Kind = "edit"
	Plugin Kind = "plugin"
	Other  Kind = "other"
	Prompt Kind = "prompt" // no tool: the user has sent a message
)

// A Call is what an agent wants to do, and what rocheck found out about it.
type Call struct {
	Host    string `json:"host"`
	Session string `json:"session"`
	Tool    string `json:"tool"`
	Kind    Kind   `json:"kind"`

	Command string   `json:"command,omitempty"` // for a Read, one that would read the same
	Files   []string `json:"files,omitempty"`
	Input   string   `json:"input,omitempty"`  // the tool's arguments, as JSON text
	Intent  string   `json:"intent,omitempty"` // the AI's stated reason
	Dir     string   `json:"dir"`
	Root    string   `json:"root"`

	Findings []reason.Finding `json:"findings,omitempty"`
	Effect   judge.Summary    `json:"effect"`
	Effects  []judge.Row      `json:"effects,omitempty"`
	Stakes   []reason.Finding `json:"stakes,omitempty"` // what the guard would prompt for, whether or not it is on
}

// CutMark ends a string of a call that was too long to keep whole.
const CutMark = "… [cut short by rocheck]"

// IsCut reports whether the end of any of the call's texts is missing.
func (c Call) IsCut() bool {
	return strings.Contains(c.Input, CutMark+`"`) || strings.HasSuffix(c.Command, CutMark)
}

// A Request is a call, with what the hook made of it alone.
type Request struct {
	Call
	AllowedBy   string `json:"passed,omitempty"`     // who allows it, unless the tier is Always ask
	DeferReason string `json:"held,omitempty"`       // why nobody but a person may allow it
	Repeat      bool   `json:"repeat,omitempty"`     // the host may have sent it a moment ago, at an earlier event
	Unattended  bool   `json:"unattended,omitempty"` // nobody would see a card
	Message     string `json:"message,omitempty"`    // for a Prompt

	Missing Missing `json:"missing,omitzero"`
}

// Missing is the one task or grant with which the hook would have allowed a call.
type Missing struct {
	Task       string      `json:"task,omitempty"`
	Grant      judge.Grant `json:"grant,omitempty"`
	UserPolicy string      `json:"user_policy,omitempty"` // the user's own file, if the hook reads it
}

// envelope lets a desk notice a hook from another release.
type envelope struct {
	Version int `json:"version"`
	Request
}

// A Decision is the desk's answer. The zero value settles nothing.
type Decision string

// The decisions.
const (
	Undecided Decision = "" // it needs a card, and the desk showed none
	Allow     Decision = "allow"
	Refuse    Decision = "refuse"
)

// A Reply is the desk's last word on a request.
type Reply struct {
	Decision Decision `json:"decision"`
	By       string   `json:"by"`
	Reason   string   `json:"reason,omitempty"`
}

// socketPath returns where the desk of a state folder listens.
func socketPath(stateDir string) (string, error) {
	const limit = len(syscall.RawSockaddrUnix{}.Path) - 1
	path := filepath.Join(stateDir, "desk.sock")
	switch {
	case stateDir == "":
		return "", errors.New("there is no state folder for the socket: set HOME or XDG_STATE_HOME")
	case len(path) > limit:
		return "", fmt.Errorf("%s is longer than the %d bytes that a socket's path may have: "+
			"set XDG_STATE_HOME to a shorter folder, for the desk and the agent alike", path, limit)
	}
	return path, nil
}
