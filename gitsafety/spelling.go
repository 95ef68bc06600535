package gitsafety

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// tracedNames returns each text that may be the file in -L START,END:FILE or -L :FUNCTION:FILE. A pattern may hold
// colons too, so it returns what follows each colon.
func tracedNames(value string) []string {
	var names []string
	for rest, found := strings.TrimPrefix(strings.TrimPrefix(value, "^"), ":"), true; found; {
		if _, rest, found = strings.Cut(rest, ":"); found && rest != "" {
			names = append(names, rest)
		}
	}
	return names
}

// A pathspec is a pattern of paths, without the magic that gitglossary(7) describes.
type pathspec struct {
	name         string
	top, exclude bool
}

func parsePathspec(text string) pathspec {
	if long, ok := strings.CutPrefix(text, ":("); ok {
		magic, name, _ := strings.Cut(long, ")")
		words := strings.Split(magic, ",")
		// A backslash can hide a comma in an attribute's value.
		exclude := slices.Contains(words, "exclude") && !strings.Contains(magic, `\`)
		return pathspec{name: name, top: slices.Contains(words, "top"), exclude: exclude}
	}
	if short, ok := strings.CutPrefix(text, ":"); ok {
		name := strings.TrimLeft(short, "/!^")
		magic := short[:len(short)-len(name)]
		return pathspec{name: strings.TrimPrefix(name, ":"), top: strings.Contains(magic, "/"), exclude: strings.ContainsAny(magic, "!^")}
	}
	return pathspec{name: text}
}

// revisionNames returns each name that git may look up for an operand: the whole, and both ends of a range.
func revisionNames(operand string) []string {
	names := []string{strings.TrimPrefix(operand, "^")}
	if from, to, isRange := strings.Cut(operand, ".."); isRange {
		names = append(names, cmp.Or(from, "HEAD"), cmp.Or(strings.TrimPrefix(to, "."), "HEAD"))
	}
	return names
}

// revisionPaths returns the paths, from the top, in an operand such as HEAD:src/main.go.
func (v *visit) revisionPaths(operand string) []string {
	var paths []string
	for _, name := range revisionNames(operand) {
		file, ok := cutPath(name)
		if strings.HasPrefix(file, "./") || strings.HasPrefix(file, "../") {
			file = path.Join(strings.TrimPrefix(v.site.Dir, v.repo.Base()), file)
		}
		if file = strings.Trim(file, "/"); ok && file != "" {
			paths = append(paths, file)
		}
	}
	return paths
}

// cutPath returns the path in REVISION:PATH, :PATH or :STAGE:PATH, as gitrevisions(7) reads them.
func cutPath(name string) (path string, found bool) {
	if path, found = strings.CutPrefix(name, ":"); found {
		if len(path) > 1 && path[1] == ':' && '0' <= path[0] && path[0] <= '3' {
			return path[2:], true
		}
		return path, !strings.HasPrefix(path, "/") // :/TEXT searches the commit messages, and names no file
	}
	depth := 0
	for i := range len(name) {
		switch {
		case name[i] == '{':
			depth++
		case name[i] == '}' && depth > 0:
			depth--
		case name[i] == ':' && depth == 0:
			return name[i+1:], true
		}
	}
	return "", false
}
