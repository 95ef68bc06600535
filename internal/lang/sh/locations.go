package sh

import (
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/shell"
)

// locationsIn finds the words that are "$(which NAME)" or "$(command -v NAME)". For each, it returns NAME with the word's span.
func locationsIn(words []shell.Word) []allowlist.Arg {
	var locations []allowlist.Arg
	for i, word := range words {
		if len(word.Parts) != 1 || isBraced(words, i) {
			continue
		}
		if substitution, ok := word.Parts[0].(shell.Substitution); ok && substitution.Quoted && located(substitution.Body) != "" {
			locations = append(locations, allowlist.Arg{Text: located(substitution.Body), Span: word.Span})
		}
	}
	return locations
}

// located returns the program that a command looks up, or "".
func located(body shell.Node) string {
	command, _ := body.(shell.Simple)
	if len(command.Words) < 2 || command.Assigns != nil {
		return ""
	}
	var words []string
	for _, word := range command.Words {
		words = append(words, word.Literal())
	}
	finder, name := strings.Join(words[:len(words)-1], " "), words[len(words)-1]
	if finder != "which" && finder != "command -v" || !shell.IsName(strings.NewReplacer("-", "_", "+", "_", ".", "_").Replace(name)) || name[0] == '-' || name[0] == '.' {
		return ""
	}
	return name
}
