package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/internal/jsonread"
	"github.com/rocheck/rocheck/internal/shell"
)

// equivalent returns a shell command that opens at least what a read, list or
// search tool would, so that the tool meets the same path rules as the shell.
func (t tool) equivalent(args *jsonread.Object, dir, home string) (command, deferReason string) {
	names := args.Texts(t.path)
	if len(names) == 0 {
		if t.job == views {
			args.Need(t.path)
		}
		names = []string{"."}
	}
	var argv []string
	switch t.job {
	case views:
		argv = []string{"cat"}
	case lists:
		argv = []string{"ls"}
	case searches:
		filter := args.Text(t.filter)
		flags := globFlags(filter)
		if t.path == "" && filter != "" {
			names, flags, deferReason = scopeOf(filter)
		}
		argv = append([]string{"rg", "--hidden", "--glob=!.git", "--regexp=" + args.Need(t.subject)}, flags...)
		if args.Enabled("no_ignore") || args.Enabled("includeIgnoredFiles") {
			argv = append(argv, "--no-ignore")
		}
	case globs:
		argv = []string{"find"}
		names, deferReason = globRoots(names, args.NeedTexts(t.subject)...)
	}
	for _, name := range names {
		argv = append(argv, spellings(dir, home, name)...)
		deferReason = cmp.Or(deferReason, unclear(name))
	}
	return shell.Join(argv...), deferReason
}

// globFlags returns a search's filter as ripgrep's flags. Some hosts pass it on
// whole and some split it first, so it is given both ways.
func globFlags(filter string) []string {
	if filter == "" {
		return nil
	}
	flags := []string{"--glob=" + filter}
	for word := range strings.FieldsSeq(filter) {
		for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == ',' && !strings.Contains(word, "{") }) {
			flags = append(flags, "--glob="+part)
		}
	}
	return slices.Compact(flags)
}

// scopeOf returns where a search looks whose tool takes no folder. Its filter may
// then be an absolute path, or match at any depth, a folder as well as a file.
func scopeOf(filter string) (names, flags []string, deferReason string) {
	names, deferReason = globRoots([]string{"."}, filter)
	if isRooted(filter) || strings.HasPrefix(filter, "..") {
		return names, nil, deferReason
	}
	filter = "**/" + strings.TrimSuffix(strings.TrimPrefix(filter, "./"), "/")
	return []string{"."}, []string{"--glob=" + filter, "--glob=" + filter + "/**"}, deferReason
}

// globRoots returns the folders in which the patterns start to match.
func globRoots(dirs []string, patterns ...string) (roots []string, deferReason string) {
	for _, pattern := range patterns {
		found, why := patternRoots(dirs, pattern)
		roots, deferReason = append(roots, found...), cmp.Or(deferReason, why)
	}
	return slices.Compact(roots), deferReason
}

func patternRoots(dirs []string, pattern string) (roots []string, deferReason string) {
	literal := pattern
	if i := strings.IndexAny(pattern, `*?[{(\`); i >= 0 {
		literal = pattern[:strings.LastIndex(pattern[:i], "/")+1]
	}
	for _, escape := range [...]string{"..", "{/", ",/", "{~", ",~", "}/.", `\`} {
		if strings.Contains(pattern[len(literal):], escape) || onWindows && strings.Contains(pattern[len(literal):], ":") {
			deferReason = fmt.Sprintf("the pattern %q may lead out of its folder", pattern)
		}
	}
	if isRooted(literal) || strings.HasPrefix(literal, "~") {
		return []string{literal}, deferReason
	}
	for _, dir := range dirs {
		roots = append(roots, cmp.Or(dir, ".")+"/"+literal)
	}
	return roots, deferReason
}
