// Package host speaks the hook protocol of each coding agent, one file per
// agent: what it sends, and what it may be told.
package host

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/internal/text"
)

// A Host is a coding agent, as its hook meets it.
type Host struct {
	*agents.Agent

	Grants      bool // it obeys an allow; otherwise the hook can only guard it
	Guards      bool // it can be made to prompt
	ShowsStderr bool // it shows the hook's standard error as a message

	tools    toolList
	read     func(p *jsonread.Object, env environ.Env) Event
	fallback dialect // for a payload whose event is not known
	sample   func(session, dir, command string) map[string]any
}

// All returns every host that --host can name. The first is the default.
func All() []*Host {
	return []*Host{&claude, &codex, &copilot, &cursor, &droid, &gemini, &opencode, &qwen}
}

// Lookup returns the host with the given name.
func Lookup(name string) (*Host, error) {
	var names []string
	for _, h := range All() {
		if h.Name == name {
			return h, nil
		}
		names = append(names, h.Name)
	}
	return nil, fmt.Errorf("unknown host %q (the hosts are %s)%s", name, strings.Join(names, ", "), text.Suggest(name, names))
}

// Payload returns what the host would send for a shell command.
func (h *Host) Payload(session, dir, command string) []byte {
	return encodeObject(h.sample(session, dir, command))
}

func encodeObject(fields map[string]any) []byte {
	payload, _ := json.Marshal(fields) // strings always encode
	return payload
}
