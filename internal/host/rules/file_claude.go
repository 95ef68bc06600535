package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/shell"
	"github.com/rocheck/rocheck/internal/text"
)

// powerShellTool is Claude Code's other tool for commands. Its rules have the forms of Bash's.
const powerShellTool = "PowerShell"

// IsForPowerShell reports whether the rule's patterns are lines of PowerShell.
func (r *Rule) IsForPowerShell() bool {
	tool, _ := cutCall(r.Text)
	return tool == powerShellTool
}

// claudePatterns reads Bash, Bash(command), Bash(words:*) and Bash(text with stars).
func claudePatterns(text string) []Pattern {
	tool, argument := cutCall(text)
	argument = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`).Replace(argument)
	words, isPrefix := strings.CutSuffix(argument, ":*")
	switch {
	case tool != "Bash" && tool != powerShellTool:
		return nil
	case text == tool:
		return everything()
	case isPrefix:
		return []Pattern{prefix(words)}
	}
	const literalStar = "\x00"
	if strings.Contains(argument, "*") {
		argument = strings.TrimSpace(argument)
	}
	pattern := wildcard(strings.ReplaceAll(argument, `\*`, literalStar))
	if last := len(pattern.Parts) - 1; pattern.Open && last > 0 { // "ls *" also matches a bare "ls", but only if it has no other star
		pattern = Pattern{Parts: append(pattern.Parts[:last], pattern.Parts[last]+" ", "")}
	}
	for i, part := range pattern.Parts {
		pattern.Parts[i] = strings.ReplaceAll(part, literalStar, "*")
	}
	return []Pattern{pattern}
}

// StillAsks reports whether the agent prompts for a command though a rule of the file allows it.
// Only Claude Code is known to, and all of this was seen in version 2.1.358.
func (f *File) StillAsks(rule *Rule, command string) bool {
	words := strings.Fields(shell.WithoutQuotes(command))
	if f.Agent != &agents.Claude || rule.IsForPowerShell() || len(words) == 0 {
		return false
	}
	program, args := path.Base(words[0]), words[1:]
	ruleHas := func(names string) bool {
		return slices.ContainsFunc(strings.Fields(rule.Text), func(word string) bool { return text.IsOneOf(word, names) })
	}
	switch {
	case ruleHas("|") && strings.Contains(command, " | "): // it matches each command of a pipe by itself
		return true
	case text.IsOneOf(program, "rm rmdir mv cp tee"):
		return slices.ContainsFunc(args, isGuardedPath)
	case !slices.ContainsFunc(rule.Patterns, func(p Pattern) bool { return !p.IsExact() }):
		return false
	case program == "find":
		return slices.ContainsFunc(args, func(arg string) bool { return text.IsOneOf(arg, "-delete -exec -execdir -ok -okdir") })
	}
	return text.IsOneOf(program, claudeUnchecked) || ruleHas("&& ||") // only an exact rule matches a list
}

// claudeUnchecked are the programs that no rule with a wildcard lets start another.
const claudeUnchecked = ". alias eval exec flock ionice setsid source strace trap watch"

// isGuardedPath reports whether a path is the whole project, is git's folder or may lie outside.
func isGuardedPath(name string) bool {
	first, _, _ := strings.Cut(path.Clean(name), "/")
	return slices.Contains([]string{"", "~", "$HOME", ".", "..", "*", ".git"}, first)
}
