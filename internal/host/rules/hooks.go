package rules

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/shell"
)

// A Hook is a program that the agent runs before a tool call, and whose answer it waits for.
type Hook struct {
	File string
	Line string // the command line, or the URL or other kind of a hook that has none

	matcher string
}

// Hooks returns the hooks that may run before a call of a tool.
func (s *Set) Hooks(tool string) []Hook {
	return slices.DeleteFunc(slices.Clone(s.hooks), func(hook Hook) bool { return !MayMatch(hook.matcher, tool) })
}

// MayMatch applies a hook's matcher, which is a list of names or else a regular expression.
func MayMatch(matcher, tool string) bool {
	if matcher == "" || matcher == "*" {
		return true
	}
	if !strings.ContainsAny(matcher, `\.*+?^$()[]{}`) {
		return slices.Contains(strings.FieldsFunc(matcher, func(r rune) bool { return strings.ContainsRune("|, ", r) }), tool)
	}
	matched, err := regexp.MatchString(matcher, tool)
	return matched || err != nil // JavaScript has forms that Go lacks
}

// A hookTable is the "hooks" of Claude Code's settings, or of a plugin.
type hookTable struct {
	PreToolUse []struct {
		Matcher string
		Hooks   []struct {
			Type, Command, URL string
			Args               []string
			Async              bool
		}
	}
}

// addHooksIn takes JSON that is a table of hooks, or has one under "hooks".
func (s *Set) addHooksIn(file string, data []byte) {
	var table struct {
		hookTable
		Hooks hookTable
	}
	_ = json.Unmarshal(data, &table) // The agent, too, passes over what it cannot parse.
	s.addHooks(file, table.hookTable)
	s.addHooks(file, table.Hooks)
}

func (s *Set) addHooks(file string, table hookTable) {
	for _, group := range table.PreToolUse {
		for _, entry := range group.Hooks {
			line := cmp.Or(entry.Command, entry.URL, entry.Type)
			if entry.Args != nil { // no shell is involved
				line = shell.Join(append([]string{entry.Command}, entry.Args...)...)
			}
			// A model's answer is yes or no, and nobody waits for a hook in the background.
			if entry.Type != "prompt" && entry.Type != "agent" && !entry.Async {
				s.hooks = append(s.hooks, Hook{File: file, Line: line, matcher: group.Matcher})
			}
		}
	}
}
