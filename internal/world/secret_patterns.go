package world

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// This file matches the policy's patterns. A walk tries them on every file, so they are indexed by the literal text
// that a match must contain. Most files then never reach the matcher.

// A secretPattern is one of the policy's patterns, folded.
type secretPattern struct {
	dir  string // where glob starts; empty if it is a name, to be found at any depth
	glob string
	rule string // as the policy gave it

	name, folder string // literal texts that the last two components of a match must contain
}

// A patternSet is a list of patterns, with a cache of those that can still match in each folder. Nil matches nothing.
type patternSet struct {
	keyed   [1 << keyBits][]*secretPattern // by the end of the literal in their name
	unkeyed []*secretPattern               // the patterns whose literal is too short to make a key
	folders map[string]*folderPatterns
	all     []*secretPattern
}

func (p *Project) compileSecrets() *patternSet {
	var set *patternSet
	for _, pattern := range cleanPatterns(p.config.Secrets) {
		if !strings.Contains(pattern, "/") {
			set = set.with("", fold(pattern), pattern)
			continue
		}
		// The fixed start of a pattern may go through links, so add the pattern under both its spelt and its real path.
		dir, glob := p.splitPattern(pattern)
		for _, dir := range slices.Compact([]string{path.Clean(dir), p.real(dir)}) {
			if dir != "" {
				set = set.with(fold(dir), glob, pattern)
			}
			for _, twin := range p.inEachTree(dir) {
				set = set.with(fold(twin), glob, pattern)
			}
		}
	}
	return set
}

// compileNotSecrets compiles the exceptions. It follows no link, and matches a bare name only below the root, so that
// no exception can be made to apply elsewhere.
func (p *Project) compileNotSecrets() *patternSet {
	var set *patternSet
	for _, pattern := range cleanPatterns(p.config.NotSecrets) {
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		dir, glob := p.splitPattern(pattern)
		set = set.with(fold(path.Clean(dir)), glob, pattern)
	}
	return set
}

func cleanPatterns(patterns []string) []string {
	var clean []string
	for _, pattern := range patterns {
		if pattern = strings.TrimRight(pattern, "/"); !doublestar.ValidatePattern(pattern) {
			clean = append(clean, Escape(pattern))
		} else if pattern != "" {
			clean = append(clean, pattern)
		}
	}
	return clean
}

func (p *Project) splitPattern(pattern string) (dir, glob string) {
	dir, glob = doublestar.SplitPattern(pattern + "/")
	return Locate(p.root, p.Spell(dir)), fold(strings.TrimSuffix(glob, "/"))
}

// with adds a pattern. An empty glob stands for dir itself.
func (s *patternSet) with(dir, glob, rule string) *patternSet {
	if s == nil {
		s = &patternSet{folders: map[string]*folderPatterns{}}
	}
	switch {
	case glob == "" && dir == "/":
		glob = "*"
	case glob == "":
		dir, glob = path.Dir(dir), Escape(path.Base(dir))
	}
	for strings.HasSuffix(glob, "/**") { // a folder covers all below it anyway
		glob = strings.TrimSuffix(glob, "/**")
	}
	folder, name := lastComponents(glob)
	for _, choice := range alternatives(name) {
		pattern := &secretPattern{dir: dir, glob: glob, rule: rule, name: literalOf(choice), folder: literalOf(folder)}
		s.all = append(s.all, pattern)
		if start := len(pattern.name) - keyLength; start >= 0 {
			key := keyOf(pattern.name[start:])
			s.keyed[key] = append(s.keyed[key], pattern)
		} else {
			s.unkeyed = append(s.unkeyed, pattern)
		}
	}
	return s
}

// A folderPatterns is what a set says of the entries of one folder. Nil matches nothing.
type folderPatterns struct {
	set            *patternSet
	folded         string
	byPath, byName bool             // a pattern of that kind matches the folder, or one above it
	unkeyed        []*secretPattern // those that may match an entry
}

// matches reports whether a pattern matches a clean absolute path, or a folder above it.
func (p *Project) matches(set *patternSet, name string) bool {
	if set == nil || name == "/" {
		return false
	}
	byPath, byName := p.patternsIn(set, path.Dir(name)).match(fold(path.Base(name)))
	return byPath || byName && p.respell(name) != p.root
}

// SecretRule returns the first of the policy's patterns that makes a clean absolute path a secret, or "".
func (p *Project) SecretRule(file string) string {
	if !p.IsListed(file) {
		return ""
	}
	folded := fold(file) + "/"
	for _, pattern := range p.secrets.all {
		for at := folded[:len(folded)-1]; at != path.Dir(at) && strings.Contains(folded, pattern.name); at = path.Dir(at) {
			if pattern.matches(path.Dir(at), path.Base(at)) {
				return pattern.rule
			}
		}
	}
	return ""
}

func (p *Project) patternsIn(set *patternSet, dir string) *folderPatterns {
	if set == nil {
		return nil
	}
	if known := set.folders[dir]; known != nil {
		return known
	}
	f := &folderPatterns{set: set, folded: fold(dir)}
	name := path.Base(f.folded)
	if parent := path.Dir(dir); parent != dir {
		f.byPath, f.byName = p.patternsIn(set, parent).match(name)
		f.byName = f.byName && p.respell(dir) != p.root // a pattern that is a bare name does not match the root, or a folder above it
	}
	name = "/" + name + "/"
	for _, pattern := range set.unkeyed {
		if pattern.reaches(f.folded) && strings.Contains(name, pattern.folder) {
			f.unkeyed = append(f.unkeyed, pattern)
		}
	}
	set.folders[dir] = f
	return f
}

// has reports whether the entry with a folded name is matched.
func (f *folderPatterns) has(name string) bool {
	if f == nil {
		return false
	}
	byPath, byName := f.match(name)
	return byPath || byName
}

func (f *folderPatterns) match(name string) (byPath, byName bool) {
	byPath, byName = f.byPath, f.byName
	framed := "/" + name + "/"
	try := func(patterns []*secretPattern) {
		for _, pattern := range patterns {
			if strings.Contains(framed, pattern.name) && pattern.matches(f.folded, name) {
				byPath, byName = byPath || pattern.dir != "", byName || pattern.dir == ""
			}
		}
	}
	try(f.unkeyed)
	for i := range len(framed) - keyLength + 1 {
		if patterns := f.set.keyed[keyOf(framed[i:])]; patterns != nil {
			try(patterns)
		}
	}
	return byPath, byName
}

func (s *secretPattern) reaches(dir string) bool { return s.dir == "" || Within(s.dir, dir) }

func (s *secretPattern) matches(dir, name string) bool {
	if s.dir == "" {
		return doublestar.MatchUnvalidated(s.glob, name)
	}
	return s.reaches(dir) && doublestar.MatchUnvalidated(s.glob, Join(strings.TrimPrefix(dir[len(s.dir):], "/"), name))
}
