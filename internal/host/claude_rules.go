package host

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/rocheck/rocheck/internal/environ"
	"github.com/rocheck/rocheck/internal/files"
	"github.com/rocheck/rocheck/internal/gate"
	"github.com/rocheck/rocheck/internal/world"
)

// applyClaudeRules keeps an allow from undoing the user's deny and ask rules.
// The paths of Read rules become secrets. If overriding, the host will not look
// at its other rules again, so a call that one of them may match is held.
func applyClaudeRules(call *gate.ToolCall, env environ.Env, overriding bool) {
	if !filepath.IsAbs(call.Dir) {
		return
	}
	root := call.Root
	if root == "" {
		root = world.FindRoot(call.Dir)
	}
	for _, file := range claudeSettingsFiles(env, root) {
		rules, err := readClaudeRules(file)
		if err != nil {
			call.DeferReason = cmp.Or(call.DeferReason, "Claude Code's permission rules cannot be read: "+err.Error())
		}
		for _, rule := range rules {
			tool, pattern, _ := strings.Cut(strings.TrimSuffix(strings.TrimSpace(rule), ")"), "(")
			switch {
			case tool == "Read":
				call.Secrets = append(call.Secrets, readRuleSecrets(pattern, env.Home(), root, filepath.Dir(file))...)
			case overriding && mayMatch(tool, pattern, call):
				call.DeferReason = cmp.Or(call.DeferReason, fmt.Sprintf("the rule %s in %s may apply", rule, file))
			}
		}
	}
}

// escapesRules reports whether a command may run something that the host's matcher,
// which still applies after PreToolUse, does not see: by way of find, a shell, a
// variable or braces, or after git's own options.
func escapesRules(command string) bool {
	words := strings.Fields(unquoted(command))
	for i, word := range words[:max(0, len(words)-1)] {
		if strings.HasSuffix(word, "git") && strings.HasPrefix(words[i+1], "-") {
			return true
		}
	}
	return strings.ContainsAny(command, "$`{") || slices.ContainsFunc(looseWords(command), func(word string) bool {
		return slices.Contains([]string{"exec", "execdir", "sh", "bash", "zsh"}, word)
	})
}

// claudeSettingsFiles lists the user's, the project's and the administrator's settings.
func claudeSettingsFiles(env environ.Env, root string) []string {
	managed := "/etc/claude-code"
	switch runtime.GOOS {
	case "darwin":
		managed = "/Library/Application Support/ClaudeCode"
	case "windows":
		managed = `C:\Program Files\ClaudeCode`
	}
	list := []string{
		filepath.Join(claudeDir(env), "settings.json"),
		filepath.Join(claudeDir(env), "remote-settings.json"),
		filepath.Join(root, ".claude", "settings.json"),
		filepath.Join(root, ".claude", "settings.local.json"),
		filepath.Join(world.FindRoot(root), ".claude", "settings.local.json"),
		filepath.Join(mainCheckout(world.FindRoot(root)), ".claude", "settings.local.json"),
		filepath.Join(managed, "managed-settings.json"),
	}
	dropIns := filepath.Join(managed, "managed-settings.d")
	entries, _ := os.ReadDir(dropIns) // seldom there
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".json" {
			list = append(list, filepath.Join(dropIns, entry.Name()))
		}
	}
	return slices.Compact(list)
}

// mainCheckout returns the work tree that a linked one was added to, or else tree.
func mainCheckout(tree string) string {
	link, _ := files.Read(filepath.Join(tree, ".git"), maxSettings) // a folder, unless the tree is linked
	gitDir, linked := strings.CutPrefix(strings.TrimSpace(string(link)), "gitdir: ")
	if !linked || filepath.Base(filepath.Dir(gitDir)) != "worktrees" {
		return tree
	}
	return filepath.Join(absolute(tree, gitDir), "..", "..", "..")
}

// readClaudeRules returns the deny and ask rules of a settings file, if it exists.
func readClaudeRules(file string) ([]string, error) {
	data, err := readIfPresent(file)
	if data == nil {
		return nil, err
	}
	if data, err = settingsText(data); err != nil {
		return nil, err
	}
	settings := newObject(file, data, &err)
	if !settings.has("permissions") {
		return nil, err
	}
	permissions := settings.child("permissions")
	rules := slices.Concat(permissions.texts("deny"), permissions.texts("ask"))
	return rules, err
}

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
	return strings.FieldsFunc(unquoted(s), func(r rune) bool { return r != '*' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func unquoted(s string) string {
	return strings.NewReplacer("\\\n", "", `\`, "", `"`, "", `'`, "").Replace(s)
}
