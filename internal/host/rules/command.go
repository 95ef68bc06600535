package rules

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/shell"
)

// escapesRules reports whether a command may run something that the host's matcher,
// which still applies after PreToolUse, does not see: by way of find, a shell, a
// variable or braces, or after git's own options.
func escapesRules(command string) bool {
	words := strings.Fields(shell.WithoutQuotes(command))
	for i, word := range words[:max(0, len(words)-1)] {
		if strings.HasSuffix(word, "git") && strings.HasPrefix(words[i+1], "-") {
			return true
		}
	}
	return strings.ContainsAny(command, "$`{") || slices.ContainsFunc(looseWords(command), func(word string) bool {
		return slices.Contains([]string{"exec", "execdir", "sh", "bash", "zsh"}, word)
	})
}

// mayMatch reports whether a rule could apply to a call. The host's matcher is
// not public, so this errs towards yes: it is enough that each word of the
// rule, and each of its operators, stands somewhere in the command.
func mayMatch(tool, pattern string, call *gate.ToolCall) bool {
	named, _ := path.Match(tool, call.Tool)
	if call.Kind != gate.Shell || !named && tool != "Bash" {
		return named
	}
	if strings.ContainsFunc(pattern, func(r rune) bool {
		return strings.ContainsRune(";&|<>()", r) && !strings.ContainsRune(call.Command, r)
	}) {
		return false
	}
	words := looseWords(call.Command)
	for _, want := range looseWords(strings.Replace(pattern, ":*", "*", 1)) {
		if !slices.ContainsFunc(words, func(word string) bool {
			matched, _ := path.Match(want, word)
			return matched
		}) {
			return false
		}
	}
	return true
}

// looseWords drops quotes, and splits at all that is no letter, digit or star.
func looseWords(s string) []string {
	return strings.FieldsFunc(shell.WithoutQuotes(s), func(r rune) bool { return r != '*' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
