package lint

import (
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/redact"
)

// holdsCredential looks between the wildcards, since TOKEN=* and "gh auth token:*" hold none.
func holdsCredential(rule *rules.Rule) bool {
	text := strings.TrimSuffix(strings.TrimSuffix(rule.Text, ")"), ":*")
	return slices.ContainsFunc(strings.Split(withoutGoals(text), "*"), func(part string) bool { return redact.Mask(part) != part })
}

// withoutGoals drops the words that are like "secrets:scan", which name a goal and assign nothing.
func withoutGoals(text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		name, _, found := strings.Cut(word, ":")
		isPlain := strings.Trim(word, "abcdefghijklmnopqrstuvwxyz:-") == "" && !strings.HasSuffix(word, ":")
		if afterFlag := i > 0 && strings.HasPrefix(words[i-1], "-"); found && name != "" && isPlain && !afterFlag {
			words[i] = "goal"
		}
	}
	return strings.Join(words, " ")
}

// shown returns the rule as it may be printed.
func (e *entry) shown() string {
	if !holdsCredential(e.Rule) {
		return e.Text
	}
	parts := strings.Split(redact.Mask(e.Text), "*")
	for i, part := range parts {
		parts[i] = redact.Mask(part)
	}
	return strings.Join(parts, "*")
}
