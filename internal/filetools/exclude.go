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

// maxMatched bounds the entries that are matched against an archiver's patterns. Past it, a folder is read whole.
const maxMatched = 20_000

// An exclusion follows an archiver that leaves out what its patterns match.
type exclusion struct {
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

// tarExclusion matches as GNU's and BSD's tar both do: from the start of any part of a name. To GNU's only earlier flags count.
func (t tool) tarExclusion(operand allowlist.Arg) *exclusion {
	patterns := t.patterns(operand.Span.Start)
	return t.exclusion(patterns, func(member string, _ bool) bool {
		for more := true; more; _, member, more = strings.Cut(member, "/") {
			if matchesAny(patterns, member) {
				return true
			}
		}
		return false
	})
}

// zipExclusion matches whole names. A folder is left out only by a pattern that takes all below it.
func (t tool) zipExclusion() *exclusion {
	patterns := t.patterns(math.MaxInt)
	open := slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool { return !strings.HasSuffix(pattern, "*") })
	return t.exclusion(patterns, func(member string, isFolder bool) bool {
		if member = strings.TrimPrefix(member, "./"); isFolder {
			return matchesAny(open, member+"/")
		}
		return matchesAny(patterns, member)
	})
}

func (t tool) exclusion(patterns []string, excludes func(string, bool) bool) *exclusion {
	if patterns == nil {
		return nil
	}
	return &exclusion{t, excludes, maxMatched}
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return world.Match(pattern, name) == world.Yes })
}

// readExcept is readWhole without what an exclusion leaves out. The member is the place's name in the archive.
func (t tool) readExcept(x *exclusion, place effect.Place, member string) {
	if x == nil || place.IsFolder() != world.Yes || place.Changed || path.IsAbs(member) || strings.Contains(member, "..") {
		t.readWhole(place)
		return
	}
	kept, narrowed := x.keptBelow(place.Path, strings.TrimRight(member, "/"))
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

// keptBelow returns the real paths that are read whole below a folder, and whether anything there is left out.
func (x *exclusion) keptBelow(folder, member string) (kept []string, narrowed bool) {
	entries, err := x.step.Line().Project.List(folder)
	if x.budget -= len(entries); err != nil || x.budget < 0 || folder == "/" {
		return nil, false
	}
	for _, entry := range entries {
		file, name := world.Join(folder, entry.Name), member+"/"+entry.Name
		below, narrowedBelow := []string(nil), x.excludes(name, entry.Type.IsDir())
		if !narrowedBelow && entry.Type.IsDir() {
			below, narrowedBelow = x.keptBelow(file, name)
		}
		if !narrowedBelow {
			below = []string{file}
		}
		kept, narrowed = append(kept, below...), narrowed || narrowedBelow
	}
	return kept, narrowed
}
