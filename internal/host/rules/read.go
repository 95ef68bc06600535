package rules

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/rocheck/rocheck/internal/world"
)

// readRuleSecrets turns the pattern of a Read rule, which is in the style of
// .gitignore, into patterns of secrets that cover at least as much.
func readRuleSecrets(pattern, home, root, settingsDir string) []string {
	pattern = cmp.Or(strings.NewReplacer(`\(`, "(", `\)`, ")").Replace(pattern), "*")
	below := func(dir, rest string) string { return path.Join(world.Escape(filepath.ToSlash(dir)), rest) }
	switch {
	case strings.HasPrefix(pattern, "!"):
		return nil
	case strings.HasPrefix(pattern, "//"):
		return []string{path.Clean(pattern)}
	case strings.HasPrefix(pattern, "~/"):
		return []string{below(home, pattern[1:])}
	case strings.HasPrefix(pattern, "/"):
		return []string{below(root, pattern), below(settingsDir, pattern)}
	case strings.HasPrefix(pattern, "../"):
		return []string{below(root, pattern)}
	}
	// It is relative to wherever the agent is. Only the anchored form follows links.
	return []string{path.Join("**", pattern), below(root, pattern)}
}
