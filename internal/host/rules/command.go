package rules

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/lang/pwsh"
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
	if named := names(tool, call); call.Kind != gate.Shell || !named {
		return named
	}
	if strings.ContainsFunc(pattern, func(r rune) bool {
		return strings.ContainsRune(";&|<>()", r) && !strings.ContainsRune(call.Command, r)
	}) {
		return false
	}
	words := looseWords(call.Command)
	if shell.IsPowerShell(call.Shell) {
		words, pattern = powerShellWords(call.Command), plainPowerShell(pattern)
	}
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

// powerShellWords is looseWords for a shell that ignores letter case, and in which a cmdlet has several names.
func powerShellWords(command string) []string {
	command = plainPowerShell(command)
	words := looseWords(command)
	spaced := strings.NewReplacer("%", " % ", "?", " ? ").Replace(command) // these two are aliases as well
	for name := range strings.FieldsFuncSeq(spaced, func(r rune) bool { return !strings.ContainsRune("-%?", r) && !unicode.IsLetter(r) }) {
		words = append(words, looseWords(strings.ToLower(strings.Join(pwsh.Synonyms(name), " ")))...)
	}
	return words
}

func plainPowerShell(s string) string {
	return strings.NewReplacer("`", "", `\`, "/").Replace(strings.ToLower(s))
}

// names reports whether a rule's tool is that of a call. Rules for Bash cover every tool that runs commands.
func names(tool string, call *gate.ToolCall) bool {
	named, _ := path.Match(tool, call.Tool)
	return named || tool == "Bash" && call.Kind == gate.Shell
}

// matchesParameter reports whether a rule such as Bash(run_in_background:true) applies to a call.
func (r rule) matchesParameter(call *gate.ToolCall) bool {
	name, want, ok := strings.Cut(r.pattern, ":")
	if !ok || !names(r.tool, call) {
		return false
	}
	value, given := gjson.ParseBytes(call.Input).Map()[strings.TrimSpace(name)]
	// Only a star is special, and the literal parts need only come in order.
	rest := strings.ToLower(value.String())
	for part := range strings.SplitSeq(strings.ToLower(strings.TrimSpace(want)), "*") {
		if _, rest, ok = strings.Cut(rest, part); !ok {
			return false
		}
	}
	return given
}

// looseWords drops quotes, and splits at all that is no letter, digit or star.
func looseWords(s string) []string {
	return strings.FieldsFunc(shell.WithoutQuotes(s), func(r rune) bool { return r != '*' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
