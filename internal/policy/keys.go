package policy

// Keys returns the keys that a policy file may have, and those of its tables as TABLE.KEY.
func Keys() []string {
	keys := topLevelKeys()
	for i := 0; i < len(keys); i++ {
		for _, key := range tableKeys(keys[i]) {
			keys = append(keys, keys[i]+"."+key)
		}
	}
	return keys
}

// tableKeys is where the keys of every table are listed, so that a test can hold `rocheck diff` to them.
func tableKeys(table string) []string {
	switch table {
	case "command":
		return []string{"name", "summary", "style", "flags", "requires", "forbidden", "operands", "bare", "env", "examples"}
	case "command.examples":
		return []string{"allow", "ask"}
	case "command.forbidden":
		return []string{"names", "effect", "does", "hint"}
	case "always":
		return []string{"program", "forms"}
	case "deny":
		return []string{"command", "message"}
	case "accept":
		return []string{"rule", "reason"}
	case "limit":
		return []string{
			"packs", "grants", "tasks", "read-roots", "read-tools", "scratch", "commands", "always", "not-secrets", "accept",
			"projects", "tier", "reviewer",
		}
	}
	return nil
}

// Content returns the file as it was read.
func (l *Layer) Content() []byte {
	return l.content
}

// ProjectFault returns what would be wrong with content as a project's policy, or nil.
func ProjectFault(name string, content []byte) error {
	l := &Layer{Origin: Project, Path: name}
	l.decode(content, Sources{})
	return l.Fault
}
