package discover

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
)

// A makefile is read without its conditions: every rule counts, and a variable has both its first value and its last.
type makefile struct {
	*Project
	manifest    *manifest
	first, last variables
	included    []string
	patterns    int // of includes with a wildcard, so far
	rules       []*makeRule

	rule     *makeRule // that the next line of a recipe belongs to
	defining string    // the variable whose define is open
}

type makeRule struct {
	targets, prerequisites string
	recipe                 []string
}

func parseMakefile(p *Project, m *manifest, content string) error {
	if strings.Contains(content, "\r") && !strings.Contains(content, "\n") {
		return errors.New("its lines end in a carriage return alone, which make does not accept")
	}
	m.runner = "make"
	f := &makefile{Project: p, manifest: m, first: makeDefaults(m.dir), last: makeDefaults(m.dir)}
	f.readLines(content)
	for _, rule := range f.rules {
		for target := range strings.FieldsSeq(f.expand(f.last, rule.targets)) {
			f.addRule(target, rule)
		}
	}
	for _, s := range m.scripts {
		s.needs, s.commands = distinct(s.needs), distinct(s.commands)
	}
	if goal := strings.TrimSpace(f.expand(f.last, "$(.DEFAULT_GOAL)")); m.byName[goal] != nil {
		m.first = goal
	}
	return nil
}

func (f *makefile) addRule(target string, rule *makeRule) {
	if !f.manifest.spend(len(target)) || text.IsOneOf(target, ".PHONY .SILENT .PRECIOUS .SECONDARY .INTERMEDIATE .NOTPARALLEL") {
		return
	}
	s := f.manifest.script(target)
	s.hidden = strings.ContainsAny(target, "./")
	if f.manifest.first == "" && target[0] != '.' && !strings.Contains(target, "%") {
		f.manifest.first = target
	}
	for _, values := range [...]variables{f.last, f.first} {
		needs := strings.Fields(strings.NewReplacer("|", " ", "%", "*").Replace(f.expand(values, rule.prerequisites)))
		values["@"], values["^"], values["<"] = target, strings.Join(needs, " "), strings.Join(needs[:min(1, len(needs))], "")
		s.needs = append(s.needs, needs...)
		for _, line := range rule.recipe {
			s.commands = append(s.commands, withoutPrefixes(f.expand(values, line)))
		}
	}
}

// withoutPrefixes takes the signs that silence a command, or ignore its failure, off each line.
func withoutPrefixes(recipe string) string {
	lines := strings.Split(recipe, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimLeft(line, "@-+ \t")
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// distinct drops the texts that are empty or have come before.
func distinct(texts []string) []string {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(texts, func(text string) bool {
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}

func (f *makefile) readLines(content string) {
	for line := range strings.SplitSeq(strings.ReplaceAll(content, "\\\n", " "), "\n") {
		switch {
		case f.defining != "" && strings.TrimSpace(line) == "endef":
			f.defining = ""
		case f.defining != "":
			f.assign(f.defining, "+=", "\n"+line)
		case f.rule != nil && strings.HasPrefix(line, "\t"):
			f.rule.recipe = append(f.rule.recipe, line)
		default:
			line, _, _ = strings.Cut(line, "#")
			f.readStatement(strings.TrimSpace(line))
		}
	}
}

func (f *makefile) readStatement(line string) {
	words := strings.Fields(line)
	for len(words) > 1 && text.IsOneOf(words[0], "export override private") {
		line, words = strings.TrimSpace(strings.TrimPrefix(line, words[0])), words[1:]
	}
	at := indexOutsideBrackets(line, ":=")
	switch {
	case line == "", text.IsOneOf(words[0], "ifeq ifneq ifdef ifndef else endif"):
	case words[0] == "define" && len(words) > 1:
		f.defining = words[1]
	case text.IsOneOf(words[0], "include -include sinclude"):
		f.include(strings.Fields(f.expand(f.last, line))[1:])
	case at < 0:
		f.runsWhenRead(line)
	case strings.HasPrefix(strings.TrimLeft(line[at:], ":"), "="):
		name, value, _ := strings.Cut(line, "=")
		bare := strings.TrimRight(name, ":?+!")
		f.assign(strings.TrimSpace(bare), name[len(bare):]+"=", strings.TrimSpace(value))
		f.rule = nil
	default:
		prerequisites, recipe, _ := strings.Cut(strings.TrimLeft(line[at:], ":"), ";")
		if indexOutsideBrackets(prerequisites, "=") >= 0 { // a variable for these targets
			f.readStatement(strings.TrimSpace(prerequisites))
			return
		}
		f.rule = &makeRule{targets: line[:at], prerequisites: prerequisites, recipe: []string{recipe}}
		f.rules = append(f.rules, f.rule)
	}
}

func (f *makefile) assign(name, operator, value string) {
	if operator == "!=" {
		value = "$(shell " + value + ")"
	}
	if strings.ContainsAny(operator, ":!") {
		f.runsWhenRead(value)
	}
	_, known := f.last[name]
	switch {
	case operator == "+=":
		f.first.extend(name, value)
		f.last.extend(name, value)
	case !known:
		f.first[name], f.last[name] = value, value
	default:
		f.last[name] = value
	}
}

// runsWhenRead keeps the commands of a text that make expands whatever the goal.
func (f *makefile) runsWhenRead(text string) {
	if strings.Contains(text, "(shell ") || strings.Contains(text, "{shell ") {
		f.manifest.always.commands = append(f.manifest.always.commands, ": "+f.expand(f.last, text))
	}
}

// filesOf returns the files that a pattern of an include names. It lists no folder outside the project.
func (f *makefile) filesOf(pattern string) []string {
	pattern = world.LocalPath(f.manifest.dir, pattern)
	levels := 0
	for name := range strings.SplitSeq(filepath.ToSlash(pattern), "/") {
		if strings.ContainsAny(name, "*?[") {
			levels++
		}
	}
	if levels > 0 {
		if f.patterns++; f.patterns > mostIncluded || levels > mostWildLevels || !world.Holds(f.root, pattern) {
			return nil
		}
	}
	paths, _ := filepath.Glob(pattern) // a bad pattern names no file
	return paths
}

func (f *makefile) include(patterns []string) {
	for _, pattern := range patterns {
		for _, path := range f.filesOf(pattern) {
			if len(f.included) == mostIncluded || slices.Contains(f.included, path) || strings.HasPrefix(filepath.Base(path), ".env") {
				continue // the values of a .env file must not be shown
			}
			f.included = append(f.included, path)
			if content, err := f.read(path); err == nil {
				f.readLines(content)
			}
		}
	}
}
