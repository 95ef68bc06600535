package lint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/redact"
	"github.com/rocheck/rocheck/internal/text"
)

// holdsCredential looks between the wildcards, since TOKEN=* and "gh auth token:*" hold none.
func holdsCredential(rule *rules.Rule) bool {
	text := strings.TrimSuffix(strings.TrimSuffix(rule.Text, ")"), ":*")
	return slices.ContainsFunc(strings.Split(withoutLookAlikes(text), "*"), func(part string) bool { return redact.Mask(part) != part })
}

// withoutLookAlikes drops the words that assign no credential: a goal such as "secrets:scan",
// prose such as "fix token: refresh it", a search for "API_KEY=", and a value such as "dummy".
func withoutLookAlikes(rule string) string {
	words := strings.Split(rule, " ")
	for i, word := range words {
		name, _, found := strings.Cut(word, ":")
		isPlain := text.ConsistsOf(word, text.Lowercase+":-") && !strings.HasSuffix(word, ":")
		if afterFlag := i > 0 && strings.HasPrefix(words[i-1], "-"); found && name != "" && isPlain && !afterFlag {
			words[i] = "goal"
		}
		if _, value, assigns := strings.Cut(word, "="); assigns && (value == word[:1] || isStandIn(value)) {
			words[i] = "setting"
		}
		isHeader := i > 0 && (words[i-1] == "-H" || words[i-1] == "--header")
		if strings.HasSuffix(word, ":") && !isHeader && i+2 < len(words) && isProse(words[i+1]) && isProse(words[i+2]) {
			words[i] = "topic"
		}
	}
	return strings.Join(words, " ")
}

func isStandIn(value string) bool {
	value = strings.ToLower(strings.Trim(value, `"'`))
	return slices.Contains([]string{"test", "dummy", "fake", "placeholder", "xxx"}, value) || strings.HasPrefix(value, "your-") || strings.HasPrefix(value, "your_")
}

func isProse(word string) bool {
	const longestWord = 14
	word, _, _ = strings.Cut(word, "\n")
	word = strings.TrimRight(word, `.,"'`)
	return word != "" && len(word) <= longestWord && word != "Bearer" && word != "Basic" &&
		!strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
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
