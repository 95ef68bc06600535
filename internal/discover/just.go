package discover

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/rocheck/rocheck/internal/world"
)

// A justfile is one that is being read, with those that it imports.
type justfile struct {
	*Project
	manifest *manifest
	values   map[string]string // of the variables that are plain strings
	bodies   map[*script][]string
	imported []string

	recipe  *script // that the next indented line belongs to
	private bool    // an attribute hides the next recipe
}

func parseJustfile(p *Project, m *manifest, content string) error {
	m.runner = "just"
	f := &justfile{Project: p, manifest: m, values: map[string]string{"just_executable()": "just"}, bodies: map[*script][]string{}}
	f.readLines(m.dir, content)
	m.always.commands = distinct(m.always.commands)
	for s, lines := range f.bodies {
		if strings.HasPrefix(lines[0], "#!") { // the whole body is one script, in that language
			if body := f.interpolate(strings.Join(lines, "\n")); isShellSource(body) {
				s.commands = []string{body}
			}
			continue
		}
		for _, line := range lines {
			if !strings.HasPrefix(line, "#") {
				s.commands = append(s.commands, withoutPrefixes(f.interpolate(line)))
			}
		}
	}
	return nil
}

func (f *justfile) readLines(dir, content string) {
	for line := range strings.SplitSeq(strings.ReplaceAll(content, "\\\n", " "), "\n") {
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "", line[0] == '#':
		case line[0] == ' ' || line[0] == '\t':
			if f.recipe != nil {
				f.bodies[f.recipe] = append(f.bodies[f.recipe], trimmed)
			}
		case line[0] == '[':
			f.private = f.private || strings.Contains(line, "private") || strings.Contains(line, "confirm")
		default:
			f.recipe = nil
			f.readItem(dir, trimmed)
			f.private = false
		}
	}
}

func (f *justfile) readItem(dir, line string) {
	header, rest, found := strings.Cut(withoutStrings(line), ":")
	words := identifiers(header)
	switch {
	case len(words) == 0:
	case !found && words[0] == "import":
		f.include(world.LocalPath(dir, strings.Trim(strings.TrimLeft(strings.TrimPrefix(line, "import"), "? "), `'"`)))
	case !found:
	case !strings.HasPrefix(rest, "="):
		f.recipe = f.manifest.script(words[0])
		f.recipe.needs, f.recipe.hidden = append(f.recipe.needs, identifiers(rest)...), f.private
		if f.manifest.first == "" {
			f.manifest.first = words[0]
		}
	case words[0] == "alias" && len(words) == 2:
		alias := f.manifest.script(words[1])
		alias.needs, alias.hidden = identifiers(rest), true
	default:
		_, value, _ := strings.Cut(line, ":=")
		f.assign(words[len(words)-1], strings.TrimSpace(value))
	}
}

func (f *justfile) assign(name, value string) {
	for i, part := range strings.Split(value, "`") {
		if i%2 == 1 { // it runs whatever the recipe
			f.manifest.always.commands = append(f.manifest.always.commands, part)
		}
	}
	if len(value) > 1 && strings.TrimSpace(withoutStrings(value)) == "" && value[0] != '`' {
		f.values[name], _, _ = strings.Cut(value[1:], value[:1])
	}
}

func (f *justfile) include(path string) {
	if !slices.Contains(f.imported, path) && len(f.imported) < mostIncluded {
		f.imported = append(f.imported, path)
		if content, err := f.read(path); err == nil {
			f.readLines(filepath.Dir(path), content)
		}
	}
}

// interpolate puts the values of variables in place of {{...}}.
func (f *justfile) interpolate(line string) string {
	var b strings.Builder
	for b.Len() < largestFile {
		before, rest, found := strings.Cut(line, "{{")
		if b.WriteString(before); !found {
			break
		}
		expression, after, _ := strings.Cut(rest, "}}")
		value, known := f.values[strings.TrimSpace(expression)]
		if !known {
			value = unknownValue
		}
		if !f.manifest.spend(len(value)) {
			break
		}
		b.WriteString(value)
		line = after
	}
	return b.String()
}

// withoutStrings blanks out what stands in quotes, and drops a comment.
func withoutStrings(line string) string {
	var b strings.Builder
	var quote rune
	for _, r := range line {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote != 0:
		case r == '#':
			return b.String()
		case strings.ContainsRune("'\"`", r):
			quote = r
			b.WriteByte(' ')
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func identifiers(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' })
}
