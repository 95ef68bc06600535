package rules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/world"
)

// readRuleSecrets turns the pattern of a Read rule, which is in the style of
// .gitignore, into patterns of secrets that cover at least as much.
func readRuleSecrets(pattern, home, root, settingsDir string) []string {
	if strings.HasPrefix(pattern, "!") {
		return nil
	}
	// A rule may escape a backslash once for itself, and once more for .gitignore.
	unescaped := strings.NewReplacer(`\\`, `\`, `\(`, "(", `\)`, ")").Replace(pattern)
	var secrets []string
	for _, reading := range slices.Compact([]string{pattern, unescaped}) {
		secrets = append(secrets, anchor(cmp.Or(globOf(reading), "*"), home, root, settingsDir)...)
	}
	return secrets
}

// anchor puts a pattern below each folder that it may start from.
func anchor(pattern, home, root, settingsDir string) []string {
	below := func(dir, rest string) string { return path.Join(world.EscapePath(dir), rest) }
	switch {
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

// globOf rewrites a pattern of .gitignore for the matcher of secrets, where braces are special and classes are not.
func globOf(pattern string) string {
	var glob strings.Builder
	for strings.TrimRight(pattern, " ") != "" { // trailing spaces count only if escaped
		part, size := world.Escape(pattern[:1]), 1
		switch pattern[0] {
		case '\\':
			size = min(len(`\x`), len(pattern))
			part = world.Escape(pattern[1:size])
		case '?':
			part = "?"
		case '*':
			size = len(pattern) - len(strings.TrimLeft(pattern, "*"))
			part = pattern[:min(size, len("**"))]
		case '[':
			if end := bracketEnd(pattern); end > 0 {
				part, size = plainSet(pattern[1:end]), end+1
			}
		}
		glob.WriteString(part)
		pattern = pattern[size:]
	}
	return glob.String()
}

// bracketEnd returns where the set that a pattern starts with closes, or 0.
func bracketEnd(pattern string) int {
	first := 1
	if strings.HasPrefix(pattern, "[!") || strings.HasPrefix(pattern, "[^") {
		first++
	}
	for i := first; i < len(pattern); i++ {
		switch rest := pattern[i:]; {
		case rest[0] == ']' && i > first:
			return i
		case rest[0] == '\\':
			i++
		case strings.HasPrefix(rest, "[:"):
			if end := strings.IndexByte(rest, ']'); end > len("[:") && rest[end-1] == ':' {
				i += end
			}
		}
	}
	return 0
}

// plainSet keeps a set of letters and digits. Any other becomes "any character",
// since secrets are matched without regard to case, and that would change its meaning.
func plainSet(set string) string {
	set = strings.NewReplacer("[:digit:]", "0-9", "[:alpha:]", "a-z", "[:lower:]", "a-z", "[:upper:]", "a-z",
		"[:alnum:]", "a-z0-9", "[:xdigit:]", "a-f0-9").Replace(set)
	for rest := set; rest != ""; rest = rest[1:] {
		low, high := rest[0], rest[0]
		if len(rest) >= len("a-z") && rest[1] == '-' {
			high, rest = rest[2], rest[2:]
		}
		spans := func(first, last byte) bool { return first <= low && low <= high && high <= last }
		if !spans('0', '9') && !spans('a', 'z') && !spans('A', 'Z') {
			return "?"
		}
	}
	return "[" + set + "]"
}
