package pwsh

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/text"
	"github.com/rocheck/rocheck/internal/world"
	"github.com/rocheck/rocheck/reason"
)

// A backtick escapes a wildcard, and is then dropped from the name.
const wildcards = "*?[`"

func hasWildcard(name string) bool { return strings.ContainsAny(name, wildcards) }

// mayMatch reports whether a name could match a pattern, which ignores letter case on every system.
func mayMatch(pattern, name string) bool {
	if open := strings.IndexAny(pattern, "[`"); open >= 0 {
		pattern = pattern[:open] + "*" + pattern[max(open, strings.LastIndexAny(pattern, "]`"))+1:]
	}
	pattern = strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf || r == '\\' || r == '[' {
			return '*'
		}
		return r
	}, pattern)
	return world.Match(text.FoldCase(pattern), text.FoldCase(name)) != world.No
}

// mayPassFilter is like mayMatch, for -Filter, which follows the rules of DOS. A dot or a ? may match nothing. On
// Windows a file's short name can match too, and rocheck can predict only the first three letters of its extension.
func (r *runner) mayPassFilter(filter, name string) bool {
	extension := path.Ext(filter)
	plainEnd := len(extension) > 1 && !strings.ContainsAny(extension, "*? ")
	switch {
	case strings.ContainsAny(filter, "?[`<>\"") || strings.HasSuffix(strings.TrimRight(filter, "*"), ".") || filter == "":
		return true
	case !r.windows || plainEnd && len(extension) > len(".txt"):
		return mayMatch(filter, name)
	}
	return !plainEnd || strings.ContainsAny(extension, "_~") || mayMatch("*"+extension+"*", strings.ReplaceAll(name, " ", ""))
}

// isHidden reports whether the cmdlet is certain to skip a name as hidden. On Windows it never is certain,
// since that depends on an attribute.
func (s site) isHidden(name string) bool {
	return !s.windows && name[0] == '.' && (s.call == nil || !s.has("Force", "Hidden", "Attributes"))
}

// expand returns all that a path with wildcards may match. It judges the folders that are listed, and not the matches.
func (s site) expand(word allowlist.Arg, typed string) []string {
	first := max(0, strings.IndexAny(word.Text, wildcards))
	start := word.Text[:strings.LastIndexFunc(word.Text[:first], isSeparator)+1]
	if slices.Contains(strings.FieldsFunc(typed[strings.IndexAny(typed, wildcards):], isSeparator), "..") ||
		s.windows && slices.ContainsFunc(strings.FieldsFunc(word.Text[len(start):], isSeparator), mayBeShortened) {
		s.Report(reason.UnresolvedPath.At(word.Span, "cannot tell where the rest of %s leads after its wildcard", typed))
		s.stopped = true
		return nil
	}
	names := []string{start}
	for part := range strings.FieldsFuncSeq(word.Text[len(start):], isSeparator) {
		var matches []string
		for _, name := range names {
			if part == "." {
				matches = append(matches, name)
			} else {
				matches = append(matches, s.matchesIn(allowlist.Arg{Text: name, Span: word.Span}, part)...)
			}
		}
		if names = matches; len(names) > maxTexts {
			s.tooMany(word)
			return nil
		}
	}
	return names
}

// mayBeShortened reports whether Windows may take a part of a path for a name that it does not match as text.
func mayBeShortened(part string) bool {
	return part != "." && (strings.ContainsAny(part, `:~<>"`) || strings.TrimRight(part, ". ") != part)
}

func isSeparator(r rune) bool { return r == '/' || r == '\\' }

// matchesIn returns the paths of the names in a folder that may match one part of a pattern.
func (s site) matchesIn(folder allowlist.Arg, part string) (matches []string) {
	prefix := folder.Text
	folder.Text = world.Join(prefix, ".")
	target, err := s.Project.Resolve(s.Dir, folder.Text)
	if err == nil && target.Exists && !target.Mode.IsDir() || !s.Advance() {
		return nil
	}
	if !s.CheckPath(folder, s.Dir, effect.Lists) && (err != nil || !s.expandsOutside) {
		s.stopped = true
		return nil
	}
	entries, err := s.Project.List(target.Path)
	if err != nil {
		s.tooMany(folder)
	}
	for _, entry := range entries {
		if mayMatch(part, entry.Name) && (part[0] == '.' || !s.isHidden(entry.Name)) {
			matches = append(matches, world.Join(prefix, entry.Name))
		}
	}
	s.TakeNames(folder, s.Dir, "*", matches)
	return matches
}

func (s site) tooMany(word allowlist.Arg) {
	s.stopped = true
	s.Report(reason.WalkLimit.At(word.Span, "%s covers more files than rocheck checks", s.typed(word.Span)).WithHint("start in a smaller folder"))
}
