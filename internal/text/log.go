package text

import "strings"

// LogLine is [Visible] for a whole line that a CI system may read. GitHub obeys a line
// that starts with :: or has ##[ anywhere, and Azure Pipelines one that has ##vso[.
func LogLine(line string) string {
	line = strings.NewReplacer("##[", `##\x5b`, "##vso[", `##vso\x5b`).Replace(Visible(line))
	if strings.HasPrefix(strings.TrimLeft(line, " "), "::") {
		return strings.Replace(line, ":", `\x3a`, 1)
	}
	return line
}
