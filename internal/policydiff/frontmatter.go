package policydiff

import (
	"path"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
)

const (
	// promptFolders hold an agent's skills, commands and subagents, as Markdown that starts with settings in YAML.
	promptFolders = "agent agents command commands mode modes skill skills"
	toolsKey      = "allowed-tools"
	decidingKeys  = toolsKey + " disallowed-tools disallowedTools tools permission permissionMode hooks mcpServers"
	otherYAML     = "front-matter" // the key of what is not plainly under a key
)

func hasFrontMatter(name string) bool {
	end, found := cutSettingsName(name)
	parts := strings.Split(end, "/")
	return found && path.Ext(end) == ".md" && len(parts) > 2 && text.IsOneOf(parts[1], promptFolders)
}

// addFrontMatter takes each deciding key with the lines below it as one value, so it needs no parser of YAML.
func addFrontMatter(values map[string]value, content string) {
	lines := strings.Split(text.UnixLines(content), "\n")
	if strings.TrimSpace(lines[0]) != "---" {
		return
	}
	key, kept := otherYAML, map[string][]string{}
	for i, line := range lines[1:] {
		if line = strings.TrimRight(line, " \t"); line == "---" {
			break
		}
		if line == "" || line[0] == '#' {
			continue
		}
		if !strings.ContainsAny(line[:1], " \t-") {
			key = keyOfLine(line)
		}
		if key != otherYAML && !text.IsOneOf(key, decidingKeys) {
			continue
		}
		if kept[key] = append(kept[key], line); len(kept[key]) == 1 {
			values[key] = value{line: i + 2}
		}
	}
	for key, lines := range kept {
		values[key] = value{strings.Join(lines, "\n"), values[key].line}
	}
}

func keyOfLine(line string) string {
	key, rest, found := strings.Cut(line, ":")
	isAnchor := strings.HasPrefix(strings.TrimSpace(rest), "&") // which another key may refer to
	if !found || isAnchor || !text.ConsistsOf(strings.ToLower(key), text.Lowercase+text.Digits+"_-") {
		return otherYAML
	}
	return key
}
