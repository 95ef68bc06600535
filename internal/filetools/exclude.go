package filetools

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/rocheck/rocheck/allowlist"
	"github.com/rocheck/rocheck/internal/effect"
	"github.com/rocheck/rocheck/internal/program"
	"github.com/rocheck/rocheck/internal/world"
)

// maxSifted bounds the entries that are matched against an archiver's patterns. Past it, a folder is read whole.
const maxSifted = 20_000

// A sieve follows an archiver that leaves out what its patterns match.
type sieve struct {
	tool
	excludes func(member string, isFolder bool) bool
	budget   int
}

// patterns returns the known patterns of what to leave out, of the flags that start before a position.
func (t tool) patterns(before int) []string {
	var patterns []string
	for _, use := range t.call.Uses(program.LeavesOut) {
		if value := use.Value; !t.step.Guess && !value.Unknown && !value.Loose && use.Span.Start < before && !strings.ContainsAny(value.Text, `\@^$`) {
			patterns = append(patterns, value.Text)
		}
	}
	return patterns
}

// tarSieve matches as GNU's and BSD's tar both do: from the start of any part of a name. To GNU's only earlier flags count.
func (t tool) tarSieve(operand allowlist.Arg) *sieve {
	patterns := t.patterns(operand.Span.Start)
	return t.sieve(patterns, func(member string, _ bool) bool {
		for more := true; more; _, member, more = strings.Cut(member, "/") {
			if matchesAny(patterns, member) {
				return true
			}
		}
		return false
	})
}

// zipSieve matches whole names. A folder is left out only by a pattern that takes all below it.
func (t tool) zipSieve() *sieve {
	patterns := t.patterns(math.MaxInt)
	open := slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool { return !strings.HasSuffix(pattern, "*") })
	return t.sieve(patterns, func(member string, isFolder bool) bool {
		if member = strings.TrimPrefix(member, "./"); isFolder {
			return matchesAny(open, member+"/")
		}
		return matchesAny(patterns, member)
	})
}

func (t tool) sieve(patterns []string, excludes func(string, bool) bool) *sieve {
	if patterns == nil {
		return nil
	}
	return &sieve{t, excludes, maxSifted}
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return world.Match(pattern, name) == world.Yes })
}

// readSifted is readWhole without what a sieve leaves out. The member is the place's name in the archive.
func (t tool) readSifted(s *sieve, place effect.Place, member string) {
	if s == nil || place.IsFolder() != world.Yes || place.Changed || path.IsAbs(member) || strings.Contains(member, "..") {
		t.readWhole(place)
		return
	}
	kept, narrowed := s.sift(place.Path, strings.TrimRight(member, "/"))
	if !narrowed {
		t.readWhole(place)
		return
	}
	t.step.Read(place, effect.Lists)
	t.step.RelyOnNames(place.Path, "")
	t.step.RelyOnTree(place)
	for _, file := range kept {
		t.readWhole(t.step.Entry(effect.Within(place.Word, file[len(place.Path)+1:])))
	}
}

// sift returns the real paths that are read whole below a folder, and whether anything there is left out.
func (s *sieve) sift(folder, member string) (kept []string, narrowed bool) {
	entries, err := s.step.Line().Project.List(folder)
	if s.budget -= len(entries); err != nil || s.budget < 0 || folder == "/" {
		return nil, false
	}
	for _, entry := range entries {
		file, name := world.Join(folder, entry.Name), member+"/"+entry.Name
		below, narrowedBelow := []string(nil), s.excludes(name, entry.Type.IsDir())
		if !narrowedBelow && entry.Type.IsDir() {
			below, narrowedBelow = s.sift(file, name)
		}
		if !narrowedBelow {
			below = []string{file}
		}
		kept, narrowed = append(kept, below...), narrowed || narrowedBelow
	}
	return kept, narrowed
}
