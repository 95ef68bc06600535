package policy

import "github.com/rocheck/rocheck/allowlist"

// A Setting is one value that is in effect, with the key and the file that it comes from.
type Setting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	File  string `json:"file"`
	Layer Origin `json:"layer"`
}

// Settings lists what the policy adds to the built-in rules, layer by layer.
func (p *Policy) Settings() []Setting {
	settings := []Setting{}
	for _, l := range p.Layers {
		add := func(key string, values ...string) {
			for _, value := range values {
				settings = append(settings, Setting{key, value, l.Path, l.Origin})
			}
		}
		granted := p.granted[l]
		add("packs", each(granted.packs, packName)...)
		for _, e := range granted.entries {
			if p.uses(e) {
				add("command", e.name())
			}
		}
		add("tasks", each(granted.permits.Tasks, taskText)...)
		add("grants", each(granted.permits.Grants, grantName)...)
		add("always", spellOut(granted.always)...)
		add("ask", each(l.ask, spelling.String)...)
		add("deny", each(l.deny, denyEntry.String)...)
		add("guard", each(l.guard, className)...)
		add("secrets", each(l.secrets, spelling.String)...)
		add("not-secrets", each(granted.notSecrets, spelling.String)...)
		add("read-roots", granted.readRoots...)
		add("read-tools", granted.readTools...)
		add("scratch", granted.scratch...)
		add("accept", each(granted.accepted, acceptedRule)...)
		add("log", l.logSettings()...)
		add("limit", each(l.Limits, limit.String)...)
	}
	return settings
}

// uses reports whether the entry is the one in effect under its name.
func (p *Policy) uses(e *entry) bool {
	found := &allowlist.Command{Subcommands: p.Rules.Commands}
	for _, word := range e.words {
		if found = allowlist.Find(found.Subcommands, word); found == nil {
			return false
		}
	}
	return found == &e.command
}
