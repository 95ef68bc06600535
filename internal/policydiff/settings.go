package policydiff

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/agents"
	"github.com/rocheck/rocheck/internal/host/rules"
	"github.com/rocheck/rocheck/internal/revision"
	"github.com/rocheck/rocheck/internal/text"
)

// The keys of an agent's settings that are read in a way of their own, as patterns. Any change of another loosens.
const (
	// These have no say in what runs, while their values are of the right type.
	idleTexts    = "model model.name small_model model_reasoning_effort theme ui.theme outputStyle language attribution.commit attribution.pr keybinds.*"
	idleSwitches = "alwaysThinkingEnabled includeCoAuthoredBy spinnerTipsEnabled"
	idleIfEmpty  = "permissions hooks env tools mcpServers enabledPlugins"
	knownSchemas = `"https://json.schemastore.org/claude-code-settings.json" "https://opencode.ai/config.json"`
	// These are compared as rules.
	ruleKeys = "permissions.allow permissions.ask permissions.deny tools.allowed tools.exclude tools.confirmationRequired " +
		"terminalAllowlist permission permission.* agent.*.permission agent.*.permission.*"
	modeKey      = "permissions.defaultMode"
	foldersKey   = "permissions.additionalDirectories"
	noBypassKey  = "permissions.disableBypassPermissionsMode"
	rankedModes  = "default acceptEdits auto bypassPermissions" // each lets more pass than the one before
	tighterModes = "plan dontAsk"                               // than all of those

	// settingsFolders hold an agent's hooks and rules, whatever their files are named.
	settingsFolders = "hooks plugin plugins policies"
)

// cutSettingsName returns the end of a path, from the name of an agent's settings on, in lower case.
func cutSettingsName(name string) (end string, found bool) {
	name = "/" + text.FoldCase(name) + "/"
	start := -1
	for _, settings := range agents.SettingsNames() {
		start = max(start, strings.LastIndex(name, "/"+settings+"/"))
	}
	return strings.Trim(name[max(start, 0):], "/"), start >= 0
}

// isSettings tells the files that decide what an agent runs from its instructions and its work.
func isSettings(name string) bool {
	end, found := cutSettingsName(name)
	_, rest, _ := strings.Cut(end, "/")
	first, _, _ := strings.Cut(rest, "/")
	return found && (rest == "" || strings.HasPrefix(end, ".github/") || end == ".codex/rules" || rest == "mcp.json" ||
		hasFrontMatter(name) || rules.IsProjectFile(end) || slices.Contains(agents.SettingsFiles(), rest) || text.IsOneOf(first, settingsFolders))
}

// Settings compares two versions of a file of an agent's.
func Settings(old, now revision.File) []Difference {
	c := &change{old: old, now: now}
	if c.isNone() {
		return nil
	}
	before, oldErr := readSettings(old)
	after, nowErr := readSettings(now)
	if c.faults(oldErr, nowErr) {
		c.compareRules(before.rules, after.rules)
		c.compareValues(before.values, after.values)
	}
	return c.inOrder()
}

// settings are what a file of an agent's says.
type settings struct {
	rules  []rules.Rule
	values map[string]value // the rest, by their dotted keys
}

func readSettings(file revision.File) (s settings, err error) {
	if !file.Exists || file.Fault != nil {
		return s, nil
	}
	if bytes.HasPrefix(file.Content, []byte("\xff\xfe")) || bytes.HasPrefix(file.Content, []byte("\xfe\xff")) {
		return s, errors.New("it is saved as UTF-16, which an agent may not read: save it as UTF-8")
	}
	s.values, err = readValues(file)
	maps.DeleteFunc(s.values, isIdle)
	if !rules.IsProjectFile(text.FoldCase(file.Name)) {
		return s, err
	}
	parsed, parseErr := rules.Parse(text.FoldCase(file.Name), file.Content)
	if parseErr == nil && parsed.Rejected != nil {
		parseErr = parsed.Rejected
	}
	// The list of Gemini's core tools also takes tools away, so it stays among the values.
	s.rules = slices.DeleteFunc(parsed.Rules, func(r rules.Rule) bool { return r.Scope == "tools.core" })
	maps.DeleteFunc(s.values, func(key string, v value) bool { return matchesAny(key, ruleKeys) && holdsRules(key, v, parsed.Agent) })
	if parsed.Agent == &agents.Codex && !hasOtherCalls(file.Content) {
		s.values = nil
	}
	return s, cmp.Or(parseErr, err)
}

// isIdle looks at the value too, since an agent may drop the whole file, deny rules and all, for one of a wrong type.
func isIdle(key string, v value) bool {
	switch {
	case key == `$schema`:
		return text.IsOneOf(v.text, knownSchemas)
	case v.text == "true" || v.text == "false":
		return matchesAny(key, idleSwitches)
	case v.text == "{}":
		return matchesAny(key, idleIfEmpty)
	}
	return strings.HasPrefix(v.text, `"`) && matchesAny(key, idleTexts)
}

// holdsRules reports whether a key of rules is one that this agent has, with a value of the right type.
func holdsRules(key string, v value, agent *agents.Agent) bool {
	if agent != &agents.OpenCode && (v.text == "null" || json.Unmarshal([]byte(v.text), new([]string)) != nil) {
		return false
	}
	switch first, _, _ := strings.Cut(key, "."); first {
	case "permissions":
		return agent == &agents.Claude || agent == &agents.Cursor
	case "terminalAllowlist":
		return agent == &agents.Cursor
	case "tools":
		return agent == &agents.Gemini
	}
	return agent == &agents.OpenCode
}

// hasOtherCalls reports whether Codex's rules may say more than their prefix rules do.
func hasOtherCalls(content []byte) bool {
	return strings.Contains(string(content), "network_rule") || strings.Contains(string(content), "host_executable")
}

func matchesAny(key, patterns string) bool {
	key = strings.ReplaceAll(key, "/", " ") // a star in a pattern would not match a slash
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
		matches, _ := path.Match(pattern, key) // the patterns are valid
		return matches
	})
}

// compareValues prints no value that it does not know, since that may be a credential.
func (c *change) compareValues(old, now map[string]value) {
	for _, key := range distinct(slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(now))) {
		was, had := old[key]
		is, has := now[key]
		line := is.line
		if !c.now.Exists {
			line = was.line
		}
		verb := "changes"
		if !had {
			verb = "adds"
		} else if !has {
			verb = "removes"
		}
		switch {
		case had == has && was.text == is.text:
		case key == wholeFile:
			c.add(line, "file", Loosening, "%s this file, which has a say in what the agent runs", verb)
		case key == toolsKey && hasFrontMatter(c.now.Name):
			c.add(line, key, loosensIf(has), "%s %s, which lets tools run unasked", verb, key)
		case key == modeKey:
			c.compareModes(line, was.text, is.text)
		case key == foldersKey:
			c.compare(folders(was), folders(is), nil)
		case key == noBypassKey:
			c.add(line, key, loosensIf(is.text != `"disable"`), "%s %s", verb, key)
		case strings.HasPrefix(key, "hooks."):
			c.add(line, key, Loosening, "%s the hooks for %s, which can run, approve and refuse anything", verb, strings.TrimPrefix(key, "hooks."))
		default:
			c.add(line, key, Loosening, "%s the setting %s, whose effect rocheck cannot tell", verb, key)
		}
	}
}

func (c *change) compareModes(line int, old, now string) {
	old, now = cmp.Or(strings.Trim(old, `"`), "default"), cmp.Or(strings.Trim(now, `"`), "default")
	ranked := strings.Fields(rankedModes)
	was, is := slices.Index(ranked, old), slices.Index(ranked, now)
	tightens := was >= 0 && (is >= 0 && is < was || text.IsOneOf(now, tighterModes))
	if old != now {
		c.add(line, modeKey, loosensIf(!tightens), "changes the permission mode from %s to %s", old, now)
	}
}

func folders(v value) []statement {
	var names []string
	if v.text != "" && json.Unmarshal([]byte(v.text), &names) != nil {
		names = []string{v.text}
	}
	var all []statement
	for _, name := range names {
		all = append(all, list{permits, "lets the agent work in %s", path.Clean, holdsFolder}.statement(foldersKey, name, v.line))
	}
	return all
}
