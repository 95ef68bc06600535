package judge

import (
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/world"
)

// This file finds the files that a Makefile or a justfile includes, which may have any name.

const (
	includingNames = "makefile gnumakefile bsdmakefile justfile .justfile"
	includeWords   = "include -include sinclude .include .-include .sinclude .dinclude import import? mod mod?"

	// Past these limits any file may be included.
	maxIncluding     = 64
	maxIncludingSize = 1 << 20
)

// included describes those files by their base names, in lower case, since runners differ on where a path starts.
type included struct {
	patterns []string
	// variable says that a name is wholly a variable's, so that any which the texts mention may be one.
	variable bool
	texts    []string
}

func (in *included) has(file string) bool {
	name := strings.ToLower(path.Base(file))
	ending := path.Ext(name)
	matches := func(pattern string) bool {
		matched, err := path.Match(pattern, name)
		return matched || err != nil
	}
	mentions := func(text string) bool {
		inFolder := strings.ToLower(path.Base(path.Dir(file))) + "/*"
		return strings.Contains(text, name) || strings.Contains(text, inFolder) || ending != "" && strings.Contains(text, "*"+ending)
	}
	return slices.ContainsFunc(in.patterns, matches) || in.variable && (ending == ".d" || slices.ContainsFunc(in.texts, mentions))
}

// findIncluded reads the files in the step's folders. It does so for every task, since a script often calls make.
func (s *taskSite) findIncluded() *included {
	in := &included{}
	var files []string
	for _, dir := range s.dirs {
		files = append(files, s.filesIn(dir, func(name string) bool { return isNamed(strings.ToLower(name), includingNames) })...)
	}
	for _, file := range s.named { // as in make -f ci.mk
		if isNamed(strings.ToLower(path.Base(file)), "*.mk *.make makefile.* *.just") && exists(s.line, file) {
			files = union(files, []string{file})
		}
	}
	for i := 0; i < len(files); i++ {
		content, err := s.line.Project.System().ReadFile(files[i], maxIncludingSize)
		if err != nil || i == maxIncluding {
			return &included{patterns: []string{"*"}}
		}
		in.texts = append(in.texts, strings.ToLower(string(content)))
		for _, pattern := range includePatterns(string(content)) {
			folder, name := path.Split(pattern)
			if name == unknownPart {
				in.variable = true
				continue
			}
			name = strings.ReplaceAll(name, unknownPart, "*")
			in.patterns = append(in.patterns, strings.ToLower(name))
			for _, dir := range union(s.dirs, []string{path.Dir(files[i])}) {
				folder := world.Locate(dir, strings.ReplaceAll(folder, unknownPart, ".")+".")
				for _, file := range s.filesIn(folder, func(entry string) bool { matched, _ := path.Match(name, entry); return matched }) {
					files, in.patterns = union(files, []string{file}), union(in.patterns, []string{strings.ToLower(path.Base(file))})
				}
			}
		}
	}
	return in
}

// filesIn returns the real paths of a folder's files that have a wanted name, lie in the project and are no secrets.
func (s *taskSite) filesIn(dir string, wanted func(name string) bool) (files []string) {
	project := s.line.Project
	entries, _ := project.List(realPath(s.line, dir)) // a missing folder has none
	for _, entry := range entries {
		if !wanted(entry.Name) {
			continue
		}
		if file := realPath(s.line, world.Join(dir, entry.Name)); project.InRoot(file) && exists(s.line, file) && !isFolder(s.line, file) && !project.IsSecretFile(file) {
			files = append(files, file)
		}
	}
	return files
}

// unknownPart stands in a pattern for a variable or a function.
const unknownPart = "$"

func includePatterns(content string) (patterns []string) {
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ", "\ufeff", "").Replace(content)) {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(withoutVariables(line)); len(words) > 1 && isNamed(words[0], includeWords) {
			for _, word := range words[1:] {
				patterns = append(patterns, strings.Trim(word, `'"<>`))
			}
		}
	}
	return patterns
}

// withoutVariables shortens each $(...) and ${...} to its dollar sign.
func withoutVariables(line string) string {
	var short strings.Builder
	depth := 0
	for i, r := range line {
		switch {
		case (r == '(' || r == '{') && (depth > 0 || strings.HasSuffix(line[:i], unknownPart)):
			depth++
		case depth == 0:
			short.WriteRune(r)
		case r == ')' || r == '}':
			depth--
		}
	}
	return short.String()
}
