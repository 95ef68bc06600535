package policy

// Keys returns the keys that a policy file may have, and those of its tables as TABLE.KEY.
func Keys() []string {
	keys := topLevelKeys()
	for _, table := range topLevelKeys() {
		for _, key := range tableKeys(table) {
			keys = append(keys, table+"."+key)
		}
	}
	return keys
}

func tableKeys(table string) []string {
	switch table {
	case "command":
		return []string{"name", "summary", "style", "flags", "requires", "forbidden", "operands", "bare", "env", "examples"}
	case "always":
		return []string{"program", "forms"}
	case "deny":
		return []string{"command", "message"}
	case "accept":
		return []string{"rule", "reason"}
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
