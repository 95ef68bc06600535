package policy

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rocheck/rocheck/internal/tomldoc"
	"github.com/rocheck/rocheck/internal/world"
)

// secret reads an entry of secrets. Each reading is a pattern as the analyzer takes it.
func (d *decoder) secret(v *tomldoc.Value, loosely bool) spelling {
	s, home := spelling{written: v.Text}, world.EscapePath(d.sources.Env.Home())
	if strings.HasPrefix(v.Text, "!") {
		d.fail(v.Line, "%q would make an exception, and a policy can only add secrets", v.Text)
		return s
	}
	if !doublestar.ValidatePattern(v.Text) {
		d.fail(v.Line, "%q is not a valid pattern: close its brackets, or put a backslash before them", v.Text)
	}
	if s.add(d.expandHome(v, home)); !loosely {
		return s
	}
	for _, meant := range patternsIn(v.Text) {
		pattern, problem := d.withHome(meant, home)
		if problem = cmp.Or(problem, foreignSyntax(meant)); problem != "" {
			d.warn(v.Line, "the secret %.80q may match nothing, since it %s", meant, problem)
		}
		s.add(pattern)
		if strings.HasPrefix(meant, "/") && !strings.HasPrefix(meant, "//") {
			s.add("." + meant) // as in .gitignore
		}
		if strings.ContainsAny(meant, "[{") && !strings.Contains(pattern, `\`) {
			s.add(strings.NewReplacer("[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(pattern)) // app/[id]/keys
		}
		if dir, name, ok := strings.Cut(pattern, "/**."); ok {
			s.add(dir + "/**/*." + name)
		}
	}
	return s
}

// patternsIn returns the patterns that an entry holds once it is rid of the habits of other tools.
func patternsIn(entry string) []string {
	if !strings.ContainsFunc(entry, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(",;|(\\'\"`:", r) }) {
		return []string{entry}
	}
	var patterns []string
	// In TOML's double quotes, the backslash of deploy\tokens has made a control character.
	unescaped := strings.NewReplacer("\b", "/b", "\t", "/t", "\n", "/n", "\f", "/f", "\r", "/r", "\x1b", "/e").Replace(strings.TrimSpace(entry))
	for _, list := range slices.Compact([]string{entry, unescaped}) {
		for _, item := range splitList(list, func(i int) bool { return strings.IndexByte(",;|", list[i]) >= 0 }) {
			for _, pattern := range splitPaths(unwrap(item)) {
				patterns = append(patterns, strings.ReplaceAll(withSlashes(unwrap(pattern)), ", ", ","))
			}
		}
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// unwrap takes a pattern out of quotes, a file URL, or an agent's rule such as Read(...).
func unwrap(item string) string {
	tool, rest, found := strings.Cut(item, "(")
	isTool := func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(tool)) }
	if found && strings.HasSuffix(rest, ")") && slices.ContainsFunc([]string{"Read", "Edit", "Write", "Grep", "Glob", "ReadFile", "read_file"}, isTool) {
		item = strings.TrimSpace(strings.TrimSuffix(rest, ")"))
	}
	return strings.TrimPrefix(strings.Trim(item, "'\"`‘’“”"), "file://")
}

// splitPaths also cuts an item at its blanks, if every word of it looks like a pattern of its own.
func splitPaths(item string) []string {
	words := strings.Fields(item)
	if strings.Contains(item, "{") || slices.ContainsFunc(words, func(word string) bool {
		return !strings.ContainsAny(word, "*./") || strings.Trim(word, "*./") == "" || strings.HasSuffix(word, `\`)
	}) {
		return []string{item}
	}
	return append(words, item)
}

// withSlashes takes backslashes for those of a Windows path, unless they escape something.
func withSlashes(pattern string) string {
	for _, after := range strings.Split(pattern, `\`)[1:] {
		if strings.IndexAny(after, "[]{}()? $") == 0 {
			return pattern
		}
	}
	if isRegexp(pattern) {
		return pattern
	}
	return strings.ReplaceAll(strings.ReplaceAll(pattern, `\\`, "/"), `\`, "/")
}

func isRegexp(pattern string) bool {
	holds := func(part string) bool { return strings.Contains(pattern, part) }
	return strings.HasPrefix(pattern, "^") || strings.HasSuffix(pattern, "$") || holds("(") && holds("|") ||
		slices.ContainsFunc([]string{`.*\.`, ".+", "]+", "(?", "/.*/"}, holds)
}

// foreignSyntax says why a pattern is unlikely to match what its writer meant, if so.
func foreignSyntax(pattern string) string {
	_, variable, _ := strings.Cut(pattern, "$")
	prefix, _, hasColon := strings.Cut(pattern, ":")
	tool, _, _ := strings.Cut(pattern, "(")
	switch {
	case isRegexp(pattern):
		return "looks like a regular expression: write a pattern such as *.{pem,key}"
	case strings.Contains(pattern, "[[:"):
		return "has a character class: write a range such as [0-9]"
	case strings.IndexFunc(variable, func(r rune) bool { return r == '{' || unicode.IsUpper(r) }) == 0, strings.Count(pattern, "%") > 1:
		return "has a variable, which is not expanded: write the path, or start it with ~/"
	case hasColon && !strings.Contains(prefix, "/") && !filepath.IsAbs(pattern), strings.HasSuffix(pattern, ")") && isName(tool),
		strings.IndexAny(pattern, "!#") == 0, strings.HasPrefix(pattern, "- "):
		return "is written for another tool: write only the name or the path"
	case path.Clean(pattern) == ".", pattern == "/", pattern == "..":
		return "names no file: write * for all of them"
	}
	return ""
}

// secretPatterns returns the layer's secrets for the analyzer, which starts relative paths from root.
func (l *Layer) secretPatterns(root string) []string {
	var patterns []string
	for _, secret := range l.secrets {
		patterns = append(patterns, secret.readings...)
	}
	if l.Dir == "" || l.Dir == root {
		written := patterns
		for _, dir := range l.anchors {
			patterns = append(patterns, startAt(dir, written)...)
		}
		return patterns
	}
	anchored := startAt(l.Dir, patterns)
	// The names of a file above the root also hold in the read roots, as those of the root's own do.
	encloses := world.MayHold(l.Dir, world.RealPath(root))
	staysAsWritten := func(pattern string) bool { return path.IsAbs(pattern) || encloses && isBareName(pattern) }
	return append(slices.DeleteFunc(patterns, func(pattern string) bool { return !staysAsWritten(pattern) }), anchored...)
}

// startAt returns the relative patterns, made to start at dir.
func startAt(dir string, patterns []string) []string {
	var absolute []string
	for _, pattern := range patterns {
		if isBareName(pattern) {
			pattern = "**/" + pattern
		}
		if !path.IsAbs(pattern) {
			absolute = append(absolute, world.Join(world.EscapePath(dir), pattern))
		}
	}
	return absolute
}

// isBareName reports whether a pattern is one that matches at any depth.
func isBareName(pattern string) bool {
	return !strings.Contains(strings.TrimRight(pattern, "/"), "/")
}
